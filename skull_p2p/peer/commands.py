"""What a player can ask of their peer, besides a move."""

from dataclasses import dataclass

from skull_p2p.errors import SkullError
from skull_p2p.rules.moves import Move


class Rejected(SkullError):
    """A command that is wrong or early. It has changed nothing."""

    code = "not-now"


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class AddBot:
    level: str | None = None


@dataclass(frozen=True)
class Start:
    pass


@dataclass(frozen=True)
class Kick:
    seat: int


@dataclass(frozen=True)
class Drop:
    seat: int


@dataclass(frozen=True)
class Keep:
    pass


@dataclass(frozen=True)
class Rematch:
    pass


@dataclass(frozen=True)
class GiveUp:
    """`leave`: the seat is gone for good."""


@dataclass(frozen=True)
class StepAway:
    """Ctrl-C and its kin: the seat is kept for `resume`."""


Command = Move | Say | AddBot | Start | Kick | Drop | Keep | Rematch | GiveUp | StepAway
