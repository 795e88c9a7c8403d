"""The one reader of a terminal's keys, for the full screen and for `--plain`'s line.

A terminal sends more than keys: replies to some program's question, and sequences that prompt_toolkit does not know.
Those would come as Escape and then letters, and so be taken for typing. They end here, as does most of a huge paste.
"""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from enum import Enum, auto
from math import inf

from prompt_toolkit.application import get_app_session
from prompt_toolkit.input import Input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from skull_p2p.console.fronts.keyboard import MAX_LINE

_PASTE_BEGINS, _PASTE_ENDS = "\x1b[200~", "\x1b[201~"
_OVERLONG_PASTE = f"{_PASTE_BEGINS}{' ' * (MAX_LINE + 1)}{_PASTE_ENDS}"
_FASTER_THAN_FINGERS = 512  # characters in one read
_PAUSE = 0.2  # seconds. No sequence, and no unmarked paste, has a gap so long
_NEVER_IN_A_SEQUENCE = (Keys.ControlC, Keys.Vt100MouseEvent, Keys.CPRResponse, Keys.BracketedPaste)


class _Within(Enum):
    """The part of a sequence that comes next."""

    NOTHING = auto()
    OPENER = auto()  # after Escape
    PARAMETERS = auto()  # up to a letter or sign that ends them
    STRING = auto()  # up to a bell, or to Escape and a backslash
    ONE_KEY = auto()


_OPENED_BY: dict[str, _Within] = {
    Keys.Escape: _Within.OPENER,
    "[": _Within.PARAMETERS,
    "O": _Within.ONE_KEY,
    **dict.fromkeys("]P_^X", _Within.STRING),
}


class Sequences:
    """Takes out of a stream of keys all that came with an Escape. That includes Alt and a key."""

    def __init__(self) -> None:
        self._within = _Within.NOTHING
        self._heard_at = -inf

    def taken_out_of(self, keys: list[KeyPress], now: float) -> list[KeyPress]:
        if not keys:
            return []
        if now > self._heard_at + _PAUSE:
            self._within = _Within.NOTHING
        self._heard_at = now
        meant = []
        for key, following in zip(keys, [*keys[1:], None], strict=True):
            is_alone = following is None or following.key in (Keys.Escape, *_NEVER_IN_A_SEQUENCE)
            if key.key in _NEVER_IN_A_SEQUENCE:
                meant.append(key)
            elif self._within is not _Within.NOTHING:
                self._within = _after(self._within, key.key)
            elif key.key is Keys.Escape and not is_alone:
                self._within = _Within.OPENER
            else:
                meant.append(key)
        return meant


def _after(within: _Within, key: str) -> _Within:
    if within is _Within.OPENER:
        return _OPENED_BY.get(key, _Within.NOTHING)
    if within is _Within.STRING and key is Keys.Escape:
        return _Within.ONE_KEY
    if within is _Within.STRING:
        return _Within.NOTHING if key is Keys.ControlG else within
    is_a_parameter = within is _Within.PARAMETERS and " " <= key <= "?"
    return within if is_a_parameter else _Within.NOTHING


class Pastes:
    """Cuts a paste short. prompt_toolkit searches all of one again as each piece comes, or reads it key by key."""

    def __init__(self) -> None:
        self._length: int | None = None  # so far, of a paste that the terminal has marked
        self._tail = ""  # a mark can be split between two reads
        self._flowed_at = -inf  # when the last piece of an unmarked paste came

    def shortened(self, text: str, now: float) -> str:
        seen, self._tail = self._tail + text, (self._tail + text)[1 - len(_PASTE_ENDS) :]
        begins, ends = seen.rfind(_PASTE_BEGINS), seen.rfind(_PASTE_ENDS)
        before = self._length
        if begins != ends:
            self._length = len(seen) - begins if begins > ends else None
        elif before is not None:
            self._length = before + len(text)
        if before is not None and before > 2 * MAX_LINE:
            return seen[seen.find(_PASTE_ENDS) :] if ends >= 0 else ""
        if before is not None:
            return text
        goes_on = now < self._flowed_at + _PAUSE
        if not goes_on and (len(text) < _FASTER_THAN_FINGERS or "\x1b" in text):
            return text
        self._flowed_at = now
        return "" if goes_on else _OVERLONG_PASTE


class Reader(Input):
    """The terminal's input, with only the keys that someone meant."""

    def __init__(self) -> None:
        self._terminal = get_app_session().input
        self._sequences, self._pastes = Sequences(), Pastes()
        self._parsed: list[KeyPress] = []
        self._parser = Vt100Parser(self._parsed.append)

    def read_keys(self) -> list[KeyPress]:
        # Only a POSIX terminal gives its text. Windows gives keys.
        source = getattr(self._terminal, "stdin_reader", None)
        if not source:
            return self._meant(self._terminal.read_keys())
        self._parser.feed(self._pastes.shortened(source.read(), time.monotonic()))
        return self._meant([])

    def flush_keys(self) -> list[KeyPress]:
        self._parser.flush()
        return self._meant(self._terminal.flush_keys())

    def _meant(self, keys: list[KeyPress]) -> list[KeyPress]:
        keys = [*self._parsed, *keys]
        self._parsed.clear()
        return self._sequences.taken_out_of(keys, time.monotonic())

    def fileno(self) -> int:
        return self._terminal.fileno()

    def typeahead_hash(self) -> str:
        return self._terminal.typeahead_hash()

    @property
    def closed(self) -> bool:
        return self._terminal.closed

    def raw_mode(self) -> AbstractContextManager[None]:
        return self._terminal.raw_mode()

    def cooked_mode(self) -> AbstractContextManager[None]:
        return self._terminal.cooked_mode()

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self._terminal.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self._terminal.detach()
