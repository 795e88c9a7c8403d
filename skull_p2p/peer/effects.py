"""What a peer asks of the world. Effects are carried out in order, and none after one that fails.

That order is the whole of crash safety: a signed record is followed by `Flush`, and only then by
`Send`.
"""

from dataclasses import dataclass

from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.notices import Notice, Troubled
from skull_p2p.peer.seat import Membership, OwnSeat, PrivateRecord
from skull_p2p.peer.troubles import Trouble
from skull_p2p.value import Value
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Contact


@dataclass(slots=True)
class Send:
    """Put one frame on a link."""

    to: bytes
    data: bytes


class Close(Value):
    """End a link."""

    to: bytes


class Recall(Value):
    """Answer a `want` for an earlier game from its transcript, if the asker played in it."""

    to: bytes
    game: bytes
    start: int


class Learn(Value):
    """Note where a person can be dialled."""

    contact: Contact


class OpenGame(Value):
    """Start a transcript, and put the seat's secrets on disk. A watcher has seat 0 and none."""

    roster: Roster
    seat: int
    own: OwnSeat | None


@dataclass(slots=True)
class Append:
    """Add entries to the open transcript."""

    data: bytes


@dataclass(slots=True)
class Flush:
    """Wait until the open transcript would survive a power cut."""


class ForgetSecrets(Value):
    """Erase the open game's saved seat."""


class KeepMembership(Value):
    """Write this into every seat of the evening that is still saved."""

    membership: Membership


class KeepPrivate(Value):
    """Write the open game's private record afresh."""

    record: PrivateRecord


class DiscardGame(Value):
    """Erase a game's files, if they are still there: its toss broke off, so there is no game to keep."""

    game: bytes


@dataclass(slots=True)
class Notify:
    """Tell the player something."""

    notice: Notice


class Exit(Value):
    """End the program, as the player asked or because of `trouble`."""

    trouble: Trouble | None = None


LinkEffect = Send | Close | Recall
DiskEffect = OpenGame | Append | Flush | ForgetSecrets | KeepMembership | KeepPrivate | DiscardGame
Effect = LinkEffect | DiskEffect | Learn | Notify | Exit


class Outbox:
    """The effects of the input at hand, and its time. Every part of a peer adds to the same one."""

    def __init__(self) -> None:
        self.now = 0.0
        self.has_exited = False
        self._effects: list[Effect] = []
        self._shown: dict[type, Notice] = {}
        self._warned: dict[Trouble, float] = {}

    def do(self, effect: Effect) -> None:
        if not self.has_exited:
            self._effects.append(effect)

    def show(self, notice: Notice) -> None:
        self.do(Notify(notice))

    def show_changed(self, notice: Notice, at_first: Notice) -> None:
        """For a notice that holds until the next of its kind, as `at_first` does before any."""
        if notice != self._shown.get(type(notice), at_first):
            self._shown[type(notice)] = notice
            self.show(notice)

    def warn(self, trouble: Trouble, subject: object = "") -> None:
        self.do(Notify(Troubled(trouble, str(subject))))

    def warn_rarely(self, trouble: Trouble, subject: object = "") -> None:
        """For a warning that another computer could cause over and over."""
        if self.now >= self._warned.get(trouble, self.now):
            self._warned[trouble] = self.now + limits.WARN_AGAIN
            self.warn(trouble, subject)

    def exit(self, trouble: Trouble | None = None) -> None:
        self.do(Exit(trouble))
        self.has_exited = True

    def take(self) -> list[Effect]:
        effects, self._effects = self._effects, []
        return effects
