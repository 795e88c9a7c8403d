"""What happened, as every player, watcher and audit sees it, in one order."""

from dataclasses import dataclass
from typing import Literal

from skull_p2p.rules.moves import Face


@dataclass(frozen=True, slots=True)
class Round:
    round: int
    leader: int


@dataclass(frozen=True, slots=True)
class Placed:
    seat: int


@dataclass(frozen=True, slots=True)
class BidMade:
    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class Passed:
    seat: int


@dataclass(frozen=True, slots=True)
class Challenger:
    seat: int
    count: int


@dataclass(frozen=True, slots=True)
class Flipped:
    """`seat` owns the disc. A dropped seat's disc is a forfeit: it counts as a flower, unseen."""

    seat: int
    face: Face
    forfeit: bool = False


@dataclass(frozen=True, slots=True)
class Scored:
    seat: int


@dataclass(frozen=True, slots=True)
class Lost:
    """The rules never know `face`; the loser's own client fills it in for the loser alone."""

    seat: int
    face: Face | None = None


@dataclass(frozen=True, slots=True)
class Eliminated:
    seat: int


@dataclass(frozen=True, slots=True)
class Dropped:
    seat: int


@dataclass(frozen=True, slots=True)
class Void:
    pass


@dataclass(frozen=True, slots=True)
class Over:
    winner: int
    reason: Literal["challenges", "last-standing"]


Event = Round | Placed | BidMade | Passed | Challenger | Flipped | Scored | Lost | Eliminated | Dropped | Void | Over
