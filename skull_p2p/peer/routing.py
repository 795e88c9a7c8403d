"""Who may send what, and when.

A participant is in one phase, and each of its links has one role. `ROUTES` says which frames are
acted on; every other frame is ignored. `HEARS` says what each role is sent. `protocol/SPEC.md`
prints both, and a test holds the two together.
"""

from collections.abc import Collection
from enum import StrEnum, auto
from itertools import product
from typing import NamedTuple

from skull_p2p.ledger.records import Leave, Message, Result, Vote
from skull_p2p.wire import frames


class EveningPhase(StrEnum):
    """Where a participant is in the evening."""

    JOINING = auto()  # has asked for a place, and has not been let in yet
    LOBBY = auto()  # waits for the next game
    TOSS = auto()  # has a seat in a game whose toss is not done
    PLAYING = auto()  # has a seat in a running game
    WATCHING = auto()  # follows a running game, with no seat in it
    FINISHED = auto()  # looks at a result, and has not asked for the next game
    LEAVING = auto()  # waits until another player has its last signature
    CLOSED = auto()


class Role(StrEnum):
    """What the other end of a link is to us. The first that fits counts."""

    SHUT_OUT = "shut-out"  # a member with no seat in our running game, which allows no watchers
    HOST = auto()  # the host, while we have no seat in a running game
    MEMBER = auto()  # on our list, or a person of the running game in which we have a seat
    PLAYER = auto()  # a person of our game who is not on our list
    STRANGER = auto()


class Route(NamedTuple):
    """One row of the table."""

    frames: tuple[type, ...]
    roles: Collection[Role]
    phases: Collection[EveningPhase]


RECORDS = (Message, Vote, Leave, Result)
PLAYERS_NOTES = (frames.Poll, frames.NudgeNote, frames.PointNote)
_OF_THE_GAME = (*RECORDS, frames.Sent, frames.ShownDiscs, *PLAYERS_NOTES)
_FOR_MEMBERS = (frames.Begin, frames.Chat, frames.PlayedBy)
_ANYONE = tuple(Role)
_INSIDE = (Role.HOST, Role.MEMBER)
_OPEN = tuple(phase for phase in EveningPhase if phase is not EveningPhase.CLOSED)
_AT_A_TABLE = tuple(phase for phase in _OPEN if phase is not EveningPhase.JOINING)
# Only in these phases do we ask the host for anything. So only in these does its answer count.
WITHOUT_A_SEAT = (EveningPhase.JOINING, EveningPhase.LOBBY, EveningPhase.WATCHING)

ROUTES = (
    # The two notes are signed, and count by their author, so it does not matter who brings them.
    Route((frames.Beat, frames.Me, frames.TableNote, frames.Contact), _ANYONE, _OPEN),
    Route((frames.Refused,), (Role.HOST,), WITHOUT_A_SEAT),
    Route(_FOR_MEMBERS, _INSIDE, _AT_A_TABLE),
    Route(_OF_THE_GAME, (*_INSIDE, Role.PLAYER), _AT_A_TABLE),
    Route((frames.Want,), (*_INSIDE, Role.PLAYER, Role.SHUT_OUT), _AT_A_TABLE),
)

_AT_THE_DOOR = {frames.Beat, frames.Me, frames.Refused, frames.Contact}
_EVERYTHING = {*_AT_THE_DOOR, *_OF_THE_GAME, *_FOR_MEMBERS, frames.Want, frames.TableNote}
HEARS: dict[Role, set[type]] = {
    Role.SHUT_OUT: {*_AT_THE_DOOR, frames.TableNote},
    Role.HOST: _EVERYTHING,
    Role.MEMBER: _EVERYTHING,
    Role.PLAYER: {*_AT_THE_DOOR, *_OF_THE_GAME, frames.Want},
    Role.STRANGER: _AT_THE_DOOR,
}

ACTED_ON = {case for route in ROUTES for case in product(*route)}
