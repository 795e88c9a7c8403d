"""Lines in and lines out, for a pipe or a file. At a terminal `editor.py` takes its place.

Input is read on a thread, because no event loop can wait on a Windows pipe or a file.
"""

import asyncio
import io
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

MAX_LINE = 4096


class Keyboard:
    """One for the process, so that a menu and the game after it share what was typed.

    It reads only while a line is wanted, so that it does not take a password from `getpass`.
    """

    can_wipe = False

    def __init__(self) -> None:
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._wanted = threading.Event()
        self._thread: threading.Thread | None = None

    async def line(self) -> str | None:
        """The next line, or None at the end of input."""
        if not self._thread:
            loop = asyncio.get_running_loop()
            self._thread = threading.Thread(target=self._read, args=(loop,), daemon=True)
            self._thread.start()
        if self._lines.empty():
            self._wanted.set()
        line = await self._lines.get()
        if line is None:
            self.end()
        return line

    def end(self) -> None:
        """End the input after the lines that have been read."""
        self._lines.put_nowait(None)

    def write(self, text: str) -> None:
        sys.stdout.write(text + "\n")
        sys.stdout.flush()

    def show_briefly(self, text: str, seconds: float) -> None:
        self.write(text)

    def ring(self) -> None:
        """Only a terminal has a bell."""

    def wipe(self) -> None:
        """Take back what is being shown briefly, if that is possible here."""

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the loop has closed
            with suppress(OSError, ValueError):
                for line in _raw_lines():
                    self._wanted.clear()
                    loop.call_soon_threadsafe(self._lines.put_nowait, line.decode(errors="replace"))
                    self._wanted.wait()
            loop.call_soon_threadsafe(self.end)


def _raw_lines() -> Iterator[bytes]:
    # The raw stream has no lock, which a thread that still reads would hold when Python exits.
    buffer = getattr(sys.stdin, "buffer", None)
    pending = b""
    while isinstance(buffer, io.BufferedReader) and (chunk := buffer.raw.read(MAX_LINE)):
        *lines, pending = (pending + chunk).split(b"\n")
        yield from (line[:MAX_LINE] for line in lines)
        pending = pending[:MAX_LINE]
    if pending:
        yield pending
