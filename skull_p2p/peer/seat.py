"""What a person needs to play their seat of one game, and to take it again after a crash."""

from dataclasses import dataclass, field

from skull_p2p.wire.frames import Settings


@dataclass(frozen=True)
class OwnBot:
    """A bot that this computer plays."""

    name: str
    secret: bytes = field(repr=False)
    level: str


@dataclass(frozen=True)
class OwnSeat:
    """A seat's secrets, and the table's settings. It reaches the disk once, before the toss."""

    game: bytes
    secret: bytes = field(repr=False)  # the person's signing key
    seed: bytes = field(repr=False)
    bots: tuple[OwnBot, ...]
    settings: Settings
    password: str = field(repr=False)
