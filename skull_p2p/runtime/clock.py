"""A peer's time. It leaves out this computer's own delays, so that they never make another player seem absent."""

from collections.abc import Callable
from math import inf

_PAUSE = 0.25  # a wake-up that is later than this means that the process was not running


class PeerClock:
    """Follows the real clock, but stands still while the process is paused or the disk is busy."""

    def __init__(self, real: Callable[[], float]) -> None:
        self._real = real
        self._lost = 0.0
        self._stopped_at: float | None = None
        self._alarm = inf

    def now(self) -> float:
        if self._stopped_at is not None:
            return self._stopped_at - self._lost
        real = self._real()
        if real > self._alarm + _PAUSE:
            self._lost += real - self._alarm
            self._alarm = real
        return real - self._lost

    def real_time_of(self, time: float) -> float:
        return time + self._lost

    def expect_wake_up(self, real: float) -> None:
        self._alarm = max(real, self._real())

    def stop(self) -> None:
        self._stopped_at = self.now() + self._lost

    def start(self) -> None:
        assert self._stopped_at is not None
        real = self._real()
        self._lost += real - self._stopped_at
        self._alarm = max(self._alarm, real)
        self._stopped_at = None
