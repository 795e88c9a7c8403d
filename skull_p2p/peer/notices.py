"""What a peer tells its player, besides the game's own events."""

from dataclasses import dataclass

from skull_p2p.ledger.position import Stage
from skull_p2p.ledger.roster import Player, Roster
from skull_p2p.peer.frames import Settings
from skull_p2p.rules.events import Event
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Move
from skull_p2p.rules.table import Phase


@dataclass(frozen=True)
class Listening:
    port: int
    addresses: tuple[str, ...]


@dataclass(frozen=True)
class InLobby:
    settings: Settings
    players: tuple[Player, ...]
    seat: int  # 0 for a spectator
    hosting: bool
    waiting_for: str = ""  # the host, while they have not asked for the rematch


@dataclass(frozen=True)
class Tossing:
    """The toss is taking long enough to say who has not answered."""

    missing: tuple[str, ...]


@dataclass(frozen=True)
class Started:
    """A game's history follows from its beginning. `catching_up` says that `CaughtUp` will end it."""

    roster: Roster
    settings: Settings
    seat: int
    leader: int
    words: str
    catching_up: bool = False
    transcript: str = ""


@dataclass(frozen=True)
class Status:
    stage: Stage
    phase: Phase
    waiting: tuple[int, ...]  # the seats that the game waits for
    hand: Hand | None
    checked: int  # signed records that have passed the referee
    voting: bool  # a vote or its confirm step is under way
    linked: tuple[int, ...]  # the people whom we reach with nobody in between
    majority: bool  # those who are here are enough to go on without the rest


@dataclass(frozen=True)
class Prompt:
    moves: tuple[Move, ...]
    hand: Hand


@dataclass(frozen=True)
class Cancelled:
    out_of_time: bool = False  # and so the move is made for the player


@dataclass(frozen=True)
class Answered:
    """The standing prompt has had its move."""


@dataclass(frozen=True)
class CaughtUp:
    pass


@dataclass(frozen=True)
class Away:
    seat: int


@dataclass(frozen=True)
class Back:
    seat: int


@dataclass(frozen=True)
class Left:
    """Comes just before the seat's `Dropped`, if it went of its own accord."""

    seat: int


@dataclass(frozen=True)
class Voted:
    """`by` would drop `seats`; with none, they no longer would drop anyone."""

    seats: tuple[int, ...]
    by: int
    connected: tuple[int, ...] = ()
    only_through_host: tuple[int, ...] = ()


@dataclass(frozen=True)
class Kept:
    seats: tuple[int, ...]
    by: int


@dataclass(frozen=True)
class Said:
    seat: int
    name: str
    text: str


@dataclass(frozen=True)
class Cheat:
    seat: int
    name: str
    reason: str


@dataclass(frozen=True)
class Problem:
    code: str
    message: str


Notice = (
    Event
    | Listening
    | InLobby
    | Tossing
    | Started
    | Status
    | Prompt
    | Cancelled
    | Answered
    | CaughtUp
    | Away
    | Back
    | Left
    | Voted
    | Kept
    | Said
    | Cheat
    | Problem
)
