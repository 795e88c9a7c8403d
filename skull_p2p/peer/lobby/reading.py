"""Nobody's computer signs rules that its player has had no time to read."""

from math import inf

from skull_p2p.wire import limits
from skull_p2p.wire.settings import STANDARD_RULES, Settings


class Reading:
    """The rules on one person's screen. The standard ones count as read until others are shown."""

    def __init__(self) -> None:
        self._rules: tuple[int, ...] | None = STANDARD_RULES
        self.done_at = -inf

    def show(self, settings: Settings, now: float) -> None:
        if settings.rules != self._rules:
            self._rules = settings.rules
            self.done_at = now + limits.READING

    def hide(self, now: float) -> None:
        if now < self.done_at:
            self._rules = None

    def has_read(self, settings: Settings, now: float) -> bool:
        return settings.rules == self._rules and now >= self.done_at
