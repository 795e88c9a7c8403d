"""Telling a key that is meant from one that is part of a word, a double press or a held key."""

from enum import Enum, auto
from math import inf

from skull_p2p.console.screen.spans import Press

GRACE = 0.5  # how long a move is pending, and how far apart two letters of a word can be
OTHER_KEY = "other"  # a paste, a function key, or anything else that has no meaning here


class Stroke(Enum):
    """How a key stands to the one before it."""

    LONE = auto()
    DOUBLE = auto()  # the same key, a second time
    HELD = auto()  # the same key, a third time or more
    FOLLOWING = auto()  # hard on another letter
    TYPING = auto()  # in the middle of what is already known to be a word


class Rhythm:
    """Remembers the last key, and whether a word is being typed."""

    def __init__(self) -> None:
        self._key: Press = ""
        self._at = -inf
        self._repeats = 0
        self._typing = False

    def hear(self, key: Press, now: float) -> Stroke:
        is_close = now < self._at + GRACE and is_letter(self._key)
        is_same = is_close and key == self._key
        self._typing &= now < self._at + GRACE and key != "escape"
        self._repeats = self._repeats + 1 if is_same else 0
        self._key, self._at = key, now
        if self._typing:
            return Stroke.TYPING
        if is_same:
            return Stroke.DOUBLE if self._repeats == 1 else Stroke.HELD
        return Stroke.FOLLOWING if is_close and is_letter(key) else Stroke.LONE

    def begin_word(self) -> None:
        """Every key is part of it, until a pause or Escape."""
        self._typing = True

    def end_run(self) -> None:
        """The last key asks for another, so that one may come at once."""
        self._key = ""


def is_letter(key: Press) -> bool:
    """Whether it could be part of a word. A click on a move counts, since it too can come twice."""
    return not isinstance(key, str) or len(key) == 1 or key == OTHER_KEY
