"""Suspense. The peer may tell three flips in a millisecond, so notices wait here to be shown one by one.

For a flip, the disc first stands on its edge (`turning`), then the notice is let out, and then it has a moment to
itself (`lingering`). The game does not wait for any of this, and any key lets everything out at once.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from skull_p2p.console.view import NEW_SEATING
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face

SUSPENSE = 0.7
_BEHIND = 6.0  # with this many seconds waiting, everything goes faster
_FASTER = 4
_RESULT = 6.0
_PAUSES: dict[type, float] = {
    ev.Challenger: 0.9,
    ev.Scored: 1.6,
    ev.Lost: 1.6,
    ev.Eliminated: 1.6,
    ev.Void: 1.6,
}


@dataclass(frozen=True, slots=True)
class Held:
    """A notice that waits its turn."""

    notice: nt.Notice
    arrived: float


class Pacer:
    """Lets notices out no faster than a person can follow them."""

    def __init__(self) -> None:
        self._queue: deque[Held] = deque()
        self._started: nt.Started | None = None
        self._catching_up = False
        self._looking_on = False
        self.until = 0.0
        self.turning = 0  # the seat whose flip is next, during the beat before it
        self.lingering = False  # the last notice is having its moment

    @property
    def busy(self) -> bool:
        return bool(self._queue) or self.lingering

    @property
    def holds_new_seating(self) -> bool:
        """The peer has gone on to another table than the one on screen."""
        return any(isinstance(held.notice, NEW_SEATING) for held in self._queue)

    def add(self, notice: nt.Notice, now: float) -> None:
        self._queue.append(Held(notice, now))

    def release(self, now: float, skip: bool = False) -> Iterator[Held]:
        """The notices that are due, or with `skip` all of them."""
        while skip or now >= self.until:
            self.lingering = False
            self.until = 0
            if not self._queue:
                return
            held = self._queue[0]
            self._follow(held.notice)
            scale = 0 if skip else self._scale(now - held.arrived)
            if scale and isinstance(held.notice, ev.Flipped) and not self.turning:
                self.turning = held.notice.seat
                self.until = now + scale * SUSPENSE
                return
            self._queue.popleft()
            self.turning = 0
            pause = 0 if skip else self._pause_after(held.notice, scale)
            if pause:
                self.lingering = True
                self.until = now + pause
            yield held

    def _follow(self, notice: nt.Notice) -> None:
        if isinstance(notice, nt.Started):
            self._started = notice
            self._catching_up = notice.catching_up
            self._looking_on = not notice.seat
        elif self._started and notice == ev.Dropped(self._started.seat):
            self._looking_on = True
        elif isinstance(notice, nt.CaughtUp | nt.Skipping):
            self._catching_up = isinstance(notice, nt.Skipping)

    def _scale(self, lag: float) -> float:
        if self._catching_up:
            return 0
        if lag > _BEHIND or self._holds_a_timed_move():
            return 1 / _FASTER
        return 1

    def _holds_a_timed_move(self) -> bool:
        if not self._started or not self._started.settings.turn_ms:
            return False
        return any(isinstance(held.notice, nt.Prompt) for held in self._queue)

    def _pause_after(self, notice: nt.Notice, scale: float) -> float:
        if isinstance(notice, ev.Over):
            # A watcher may go straight on to the next lobby, and must have time to read this.
            return _RESULT if self._looking_on else 0
        if isinstance(notice, ev.Flipped):
            return scale * (1.5 if notice.face is Face.SKULL else 0.6)
        return scale * _PAUSES.get(type(notice), 0)
