"""What a peer asks of the world. Effects are carried out in order, and none after one that fails.

That order is the whole of crash safety: a signed record is followed by `Flush`, and only then by `Send`.
"""

from dataclasses import dataclass, field

from skull_p2p.errors import SkullError
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.notices import Notice, Problem
from skull_p2p.peer.seat import SavedSeat
from skull_p2p.wire import limits
from skull_p2p.wire.frames import FRAMES, Beat, Contact, Frame


@dataclass(frozen=True, slots=True)
class Send:
    to: bytes
    data: bytes


@dataclass(frozen=True)
class Close:
    link: bytes


@dataclass(frozen=True)
class Learn:
    """Where a person can be dialled."""

    contact: Contact


@dataclass(frozen=True)
class OpenGame:
    """Start a transcript, and put the seat's secrets safely on disk. A spectator has seat 0 and none."""

    roster: Roster
    seat: int
    saved: SavedSeat | None


@dataclass(frozen=True, slots=True)
class Append:
    data: bytes


@dataclass(frozen=True, slots=True)
class Flush:
    pass


@dataclass(frozen=True)
class ForgetSecrets:
    pass


@dataclass(frozen=True)
class DiscardGame:
    """The toss broke off, so there is no game to keep."""


@dataclass(frozen=True, slots=True)
class Show:
    notice: Notice


@dataclass(frozen=True)
class Exit:
    error: SkullError | None = None


Effect = (
    Send | Close | Learn | OpenGame | Append | Flush | ForgetSecrets | DiscardGame | Show | Exit
)


@dataclass
class Link:
    """What a peer knows of one authenticated link."""

    address: str  # empty for this machine
    opened: float
    heard: float
    beat: Beat | None = None
    introduced: bool = False
    requests: limits.Allowance = field(default_factory=limits.request_allowance)


class World:
    """The time, the links by key, and the effects so far. The parts of a peer share one."""

    def __init__(self, now: float) -> None:
        self.now = now
        self.links: dict[bytes, Link] = {}
        self.effects: list[Effect] = []
        self.closing: list[bytes] = []

    def do(self, effect: Effect) -> None:
        self.effects.append(effect)

    def show(self, notice: Notice) -> None:
        self.do(Show(notice))

    def warn(self, code: str, message: str) -> None:
        self.show(Problem(code, message))

    def send(self, frame: Frame, *to: bytes) -> None:
        if keys := [key for key in to if key in self.links]:
            data = FRAMES.encode(frame)
            self.effects += [Send(key, data) for key in keys]

    def close(self, key: bytes) -> None:
        if self.links.pop(key, None):
            self.do(Close(key))
            self.closing.append(key)
