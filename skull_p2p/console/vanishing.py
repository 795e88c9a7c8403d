"""A line that is taken off a plain terminal again, for a peek."""

import asyncio
import os
import shutil
import sys
from contextlib import suppress
from math import ceil

from skull_p2p.console import hiding


class Vanishing:
    """Counts the rows that follow a line, so that it can go back up and wipe it."""

    def __init__(self) -> None:
        self._height = 0  # of the line, or 0 while none is shown
        self._rows_since = 0
        self._timer: asyncio.TimerHandle | None = None

    @staticmethod
    def is_possible() -> bool:
        is_terminal = sys.stdout.isatty() and sys.stdin is not None and sys.stdin.isatty()
        return is_terminal and os.environ.get("TERM") not in ("dumb", "unknown")

    def mark(self, text: str) -> None:
        """`text` has just been written, and is to vanish."""
        self._height, self._rows_since = _rows(text), 0
        self._timer = asyncio.get_running_loop().call_later(hiding.PEEK, self.wipe)

    def count(self, text: str) -> None:
        """A line has been written, or typed and echoed."""
        if self._height:
            self._rows_since += _rows(text)
        # Once it has scrolled off the screen it can't be reached, so it goes in good time.
        if self._height and self._rows_since > shutil.get_terminal_size().lines // 2:
            self.wipe()

    def wipe(self) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._height:
            return
        up = f"\x1b[{self._rows_since + self._height}A"
        blank = "\r\x1b[2K\x1b[B" * self._height
        self._height = 0
        with suppress(OSError):
            sys.stdout.write(f"\x1b7{up}{blank}\x1b8")
            sys.stdout.flush()


def _rows(text: str) -> int:
    from prompt_toolkit.utils import get_cwidth  # slow to import, and only a peek needs it

    return max(1, ceil(get_cwidth(text) / shutil.get_terminal_size().columns))
