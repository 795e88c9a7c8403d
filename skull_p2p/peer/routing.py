"""Who may send what, and when.

A participant is in one phase, and each of its links has one role. `ROUTES` says which frames are
acted on and which close their link; every other frame is ignored. `HEARS` says what each role is
sent. `protocol/SPEC.md` prints both, and a test holds the two together.
"""

from collections.abc import Collection
from enum import StrEnum, auto
from itertools import product
from typing import NamedTuple

from skull_p2p.ledger.records import Leave, Message, Result, Vote
from skull_p2p.wire.frames import (
    Askers,
    Beat,
    Begin,
    Called,
    Chat,
    Contact,
    Details,
    Discs,
    Hands,
    Heir,
    Lobby,
    News,
    Password,
    Poll,
    Refused,
    Score,
    Sent,
    Sit,
    Want,
    Watch,
)


class Phase(StrEnum):
    """Where a participant is in the evening."""

    JOINING = auto()  # has asked for a place, and has been shown no table yet
    LOBBY = auto()  # waits for the next game
    TOSS = auto()  # has a seat in a game whose toss is not done
    PLAYING = auto()  # has a seat in a running game
    WATCHING = auto()  # follows a running game, with no seat in it
    FINISHED = auto()  # looks at a result, and has not asked for the next game
    LEAVING = auto()  # waits until another player has its last signature
    CLOSED = auto()


class Role(StrEnum):
    """What the other end of a link is to us. The first that fits counts."""

    HOST = auto()  # whom we ask for a place; no link is this while we play or ask for nothing
    PLAYER = auto()  # a person of our game
    APPLICANT = auto()  # has asked us for a seat, and was not refused
    WATCHER = auto()  # has asked us to watch, and was not refused
    COMPANY = auto()  # has sat at this table tonight
    STRANGER = auto()


class Verdict(StrEnum):
    """What becomes of a frame."""

    ACT = auto()
    IGNORE = auto()
    CLOSE = auto()


class Route(NamedTuple):
    """One row of the table."""

    frames: tuple[type, ...]
    roles: Collection[Role]
    phases: Collection[Phase]
    verdict: Verdict = Verdict.ACT


RECORDS = (Message, Vote, Leave, Result)

_ANYONE = tuple(Role)
_ADMITTED = (Role.HOST, Role.PLAYER, Role.APPLICANT, Role.WATCHER, Role.COMPANY)
_IN_OUR_GAME = (Role.HOST, Role.PLAYER)
_OPEN = tuple(phase for phase in Phase if phase is not Phase.CLOSED)
_AT_A_TABLE = tuple(phase for phase in _OPEN if phase is not Phase.JOINING)
_IN_A_GAME = (Phase.TOSS, Phase.PLAYING, Phase.WATCHING, Phase.LEAVING)
# A seat in a game is out of the host's reach, and so is someone who has asked for nothing.
WITHOUT_A_SEAT = (Phase.JOINING, Phase.LOBBY, Phase.WATCHING)

ROUTES = (
    Route((Beat, News), _ANYONE, _OPEN),
    Route((Sit, Called, Watch), _ANYONE, _AT_A_TABLE),
    Route((Details, Score, Lobby, Begin, Refused), (Role.HOST,), WITHOUT_A_SEAT),
    Route((Password, Heir), (Role.HOST,), (Phase.LOBBY,)),
    Route((Password,), (Role.PLAYER,), (Phase.FINISHED,)),
    Route((Details, Lobby, Begin), (Role.WATCHER, Role.STRANGER), _OPEN, Verdict.CLOSE),
    Route((*RECORDS, Sent, Discs), _IN_OUR_GAME, _AT_A_TABLE),
    Route((Askers,), _IN_OUR_GAME, _OPEN),
    Route((Want,), _ADMITTED, _AT_A_TABLE),
    Route((Contact,), _ADMITTED, _OPEN),
    Route((Chat,), (*_IN_OUR_GAME, Role.APPLICANT, Role.WATCHER), _AT_A_TABLE),
    Route((Hands,), (*_IN_OUR_GAME, Role.APPLICANT), _AT_A_TABLE),
    Route((Poll,), _IN_OUR_GAME, _IN_A_GAME),
)

_EVENING = {Beat, News, Contact, Refused}
_TABLE = {*_EVENING, *RECORDS, Sent, Chat, Poll, Hands, Askers, Discs}
_LOBBY = {Details, Score, Lobby, Begin, Heir}

HEARS: dict[Role, set[type]] = {
    Role.HOST: {*_TABLE, Want, Sit, Called, Watch},
    Role.PLAYER: {*_TABLE, *_LOBBY, Password, Want},
    Role.APPLICANT: {*_TABLE, *_LOBBY, Password},
    Role.WATCHER: {*_TABLE, *_LOBBY},
    Role.COMPANY: _EVENING,
    Role.STRANGER: {Beat, Refused},
}

_VERDICTS = {
    case: route.verdict
    for route in ROUTES
    for case in product(route.frames, route.roles, route.phases)
}


def verdict_on(frame: type, role: Role, phase: Phase) -> Verdict:
    return _VERDICTS.get((frame, role, phase), Verdict.IGNORE)
