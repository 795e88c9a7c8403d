"""Suspense. Notices wait here so that flips come one at a time; the game itself has long gone on."""

from collections import deque
from collections.abc import Iterator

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


def _pause_after(notice: nt.Notice) -> float:
    if isinstance(notice, ev.Flipped):
        return 1.5 if notice.face is Face.SKULL else 0.6
    return _PAUSES.get(type(notice), 0)


class Pacer:
    def __init__(self) -> None:
        self._queue: deque[tuple[nt.Notice, float]] = deque()
        self._catching_up = self._watching = False
        self.until = 0.0
        self.turning = 0  # the seat whose flip is next, during the beat before it
        self.hurried = False  # a turn clock may be running
        self.lingering = False  # the last notice is having its moment

    @property
    def busy(self) -> bool:
        return bool(self._queue or self.lingering)

    def add(self, notice: nt.Notice, now: float) -> None:
        self._queue.append((notice, now))

    def release(self, now: float, skip: bool = False) -> Iterator[tuple[nt.Notice, float]]:
        """The notices that are due, each with the time that it arrived."""
        while skip or now >= self.until:
            self.lingering, self.until = False, 0
            if not self._queue:
                return
            notice, arrived = self._queue[0]
            if isinstance(notice, nt.Started | nt.CaughtUp):
                self._catching_up = isinstance(notice, nt.Started) and notice.catching_up
                self._watching = (
                    not notice.seat if isinstance(notice, nt.Started) else self._watching
                )
            scale = (
                0
                if skip or self._catching_up
                else 1 / _FASTER
                if self._is_pressed(now - arrived)
                else 1
            )
            if scale and isinstance(notice, ev.Flipped) and not self.turning:
                self.turning, self.until = notice.seat, now + scale * SUSPENSE
                return
            self._queue.popleft()
            self.turning = 0
            # A spectator goes straight on to the next lobby, so the result must hold the screen for a while.
            result = _RESULT if isinstance(notice, ev.Over) and self._watching else 0
            if pause := scale * _pause_after(notice) + result * (not skip):
                self.lingering, self.until = True, now + pause
            yield notice, arrived

    def _is_pressed(self, lag: float) -> bool:
        return lag > _BEHIND or (
            self.hurried and any(isinstance(each, nt.Prompt) for each, _ in self._queue)
        )
