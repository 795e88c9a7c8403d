"""What a person keeps of one game: their seat while it runs, and their discs afterwards."""

from dataclasses import dataclass, field

from skull_p2p.rules.moves import Face
from skull_p2p.wire.frames import Settings


@dataclass(frozen=True)
class OwnBot:
    """A seat that this computer runs besides its own. The roster calls them all bots."""

    name: str
    secret: bytes = field(repr=False)
    level: str  # `PERSON` for someone who shares the computer


@dataclass(frozen=True)
class OwnSeat:
    """A seat's secrets, and the table's settings. It reaches the disk once, before the toss."""

    game: bytes
    secret: bytes = field(repr=False)  # the person's signing key
    seed: bytes = field(repr=False)
    bots: tuple[OwnBot, ...]
    settings: Settings
    password: str = field(repr=False)
    quiet: bool = False  # onlookers may not talk


@dataclass(frozen=True)
class KnownDiscs:
    """What we know of one seat's discs, beyond the transcript."""

    seat: int
    mats: dict[int, tuple[Face, ...]]  # by round, bottom first
    lost: tuple[Face, ...] = ()  # in order; only our own are known
    is_revealed: bool = False


@dataclass(frozen=True)
class PrivateRecord:
    """What is kept of a game for `replay` and `stats`, and is not in its transcript."""

    game: bytes
    shared: tuple[int, ...] = ()  # the seats that the roster calls bots, and that people played
    discs: tuple[KnownDiscs, ...] = ()
    own: int = 0  # the seat whose player keeps this record; 0 on a shared computer
