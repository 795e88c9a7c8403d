"""Telling a key that is meant from one that is part of a word, a double press or a held key.

There is one `Rhythm`, in `Shell`, and it hears each key and click once, whichever screen is up. A screen gets the key
with its **stroke**, and keeps no times of its own.

Say that Ana double-clicks "Practise" in the menu. The first click opens the list of levels. The second falls on "Hard",
but it is at the same spot, so it counts as "Practise" again, with the stroke `DOUBLE`. The new list ignores it.
"""

from enum import Enum, auto
from math import inf
from typing import NamedTuple

from skull_p2p.console.screen.terminal.spans import Press

GRACE = 0.5  # how long a move is pending, and how far apart two letters of a word can be
OTHER_KEY = "other"  # a paste, a function key, or anything else that has no meaning here
_TYPED_AHEAD = 0.1  # keys that waited for a screen to open come within this
# Each press of these counts, however fast it comes. Any other key can come twice by accident.
_STEPPING = (
    *("up", "down", "left", "right", "pageup", "pagedown"),
    *("wheel-up", "wheel-down", "tab", "backspace"),
)


class Spot(NamedTuple):
    """A cell of the screen."""

    x: int
    y: int

    def is_near(self, other: "Spot | None") -> bool:
        return other is not None and self.y == other.y and abs(self.x - other.x) <= 1


class Stroke(Enum):
    """How a key stands to the one before it."""

    LONE = auto()
    DOUBLE = auto()  # the same key, a second time
    HELD = auto()  # the same key, a third time or more
    FOLLOWING = auto()  # hard on another letter
    TYPING = auto()  # in the middle of what is already known to be a word

    @property
    def is_a_repeat(self) -> bool:
        return self in (Stroke.DOUBLE, Stroke.HELD)


class Rhythm:
    """Remembers the last key, and whether a word is being typed."""

    def __init__(self) -> None:
        self._key: Press = ""
        self._spot: Spot | None = None  # if it was a click
        self._at = -inf
        self._repeats = 0
        self._typing = False

    def hear(self, key: Press, now: float) -> Stroke:
        before, is_close = self._key, now < self._at + GRACE
        is_same = is_close and key == before and key not in _STEPPING
        self._typing &= is_close and key != "escape"
        self._repeats = self._repeats + 1 if is_same else 0
        self._at, self._spot = now, None
        if key != "backspace" or not is_close:  # a quick Backspace is part of the word
            self._key = key
        if self._typing:
            return Stroke.TYPING
        if is_same:
            return Stroke.DOUBLE if self._repeats == 1 else Stroke.HELD
        is_following = is_close and is_letter(before) and is_letter(key)
        return Stroke.FOLLOWING if is_following else Stroke.LONE

    def hear_a_click(self, under: Press, spot: Spot, now: float) -> tuple[Press, Stroke]:
        """The first of two clicks changes what is under the pointer, but not what the second means."""
        is_again = now < self._at + GRACE and spot.is_near(self._spot)
        meant = self._key if is_again else under
        stroke = self.hear(meant, now)
        self._spot = spot
        return meant, stroke

    def begin_word(self) -> None:
        """Every key is part of it, until a pause or Escape."""
        self._typing = True

    def hear_an_opening(self, now: float) -> None:
        """The second half of a double press may have waited for this screen, however long that took."""
        self._at = max(self._at, now - GRACE + _TYPED_AHEAD)

    def hear_a_grace_end(self, now: float) -> None:
        """An Enter that comes now was meant to end it."""
        self._key, self._spot, self._at, self._repeats = "enter", None, now, 0


def is_letter(key: Press) -> bool:
    """Whether it could be part of a word. A click on a move counts, since it too can come twice."""
    return not isinstance(key, str) or len(key) == 1 or key == OTHER_KEY
