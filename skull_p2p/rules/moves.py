"""What a seat can do. `str(move)` is the command that a player types for it."""

from dataclasses import dataclass
from enum import IntEnum


class Face(IntEnum):
    FLOWER = 0
    SKULL = 1

    def __str__(self) -> str:
        return self.name.lower()


@dataclass(frozen=True, slots=True)
class Place:
    """Put a disc on your mat. Everyone but its owner sees the move with no face."""

    face: Face | None = None

    def __str__(self) -> str:
        return "place" if self.face is None else f"place {self.face}"


@dataclass(frozen=True, slots=True)
class Bid:
    count: int

    def __str__(self) -> str:
        return f"bid {self.count}"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Flip:
    """The challenger points at another seat's stack."""

    seat: int

    def __str__(self) -> str:
        return f"flip {self.seat}"


@dataclass(frozen=True, slots=True)
class Show:
    """The owner turns over the disc that is due. It is no decision, so nobody is asked."""

    face: Face

    def __str__(self) -> str:
        return f"show {self.face}"


@dataclass(frozen=True, slots=True)
class Pick:
    """Take one of the challenger's discs, blind. They are numbered from 1."""

    number: int

    def __str__(self) -> str:
        return f"pick {self.number}"


@dataclass(frozen=True, slots=True)
class Discard:
    """Give up a disc after turning over your own skull. Everyone else sees the move with no face."""

    face: Face | None = None

    def __str__(self) -> str:
        return "discard" if self.face is None else f"discard {self.face}"


@dataclass(frozen=True, slots=True)
class Lead:
    """A seat that its own skull put out names the next leader."""

    seat: int

    def __str__(self) -> str:
        return f"lead {self.seat}"


Move = Place | Bid | Pass | Flip | Show | Pick | Discard | Lead
