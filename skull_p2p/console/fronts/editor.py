"""Typing a line at a terminal: for `--plain`, and the guards that the full screen's line shares."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.filters import FilterOrBool
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.output.vt100 import Vt100_Output

from skull_p2p.console.fronts.keyboard import MAX_LINE, Keyboard
from skull_p2p.console.fronts.reader import Reader
from skull_p2p.wire.names import can_show, clean

ESCAPE_WAITS = 0.05  # seconds, for the rest of a sequence
TOO_LONG = "That paste is too long for a line."
# Emacs has these begin a search or a command, which would take the next keys out of the line.
_PREFIXES = ("c-r", "c-s", "c-x", "c-q", "c-@")


def guard_typing(keys: KeyBindings, when: FilterOrBool, on_long_paste: Callable[[], None]) -> None:
    """Let only whole, harmless characters into the line, and refuse a huge paste at once."""
    first_half = ""

    def insert(event: KeyPressEvent) -> None:
        nonlocal first_half
        key = event.key_sequence[0].key
        if isinstance(key, Keys) and key is not Keys.BracketedPaste:
            return
        # Windows sends a character such as an emoji as its two UTF-16 halves, one key each.
        text = (
            (first_half + event.data)
            .encode("utf-16", "surrogatepass")
            .decode("utf-16", "surrogatepass")
        )
        first_half = text[-1] if "\ud800" <= text[-1:] < "\udc00" else ""
        text, line = text.removesuffix(first_half), event.current_buffer
        if len(line.text) + len(text) > MAX_LINE:
            on_long_paste()
        else:
            line.insert_text(text if can_show(text) else clean(text, MAX_LINE))
            # On Windows, letters and an Enter that are typed quickly arrive as one paste.
            if line.accept_handler and text.endswith(("\r", "\n")) and len(text.splitlines()) == 1:
                line.validate_and_handle()

    keys.add(Keys.Any, filter=when)(insert)
    keys.add(Keys.BracketedPaste, filter=when)(insert)
    for prefix in _PREFIXES:
        keys.add(prefix, filter=when, eager=True)(lambda _: None)


class Editor(Keyboard):
    """A line that can be edited, with news printed above it.

    While the line is empty nothing is erased or drawn again, so a screen reader hears only what is appended.
    """

    can_wipe = True

    def __init__(self) -> None:
        super().__init__()
        self._private = ""
        self._wiping: asyncio.TimerHandle | None = None
        self._has_ended = False
        keys = KeyBindings()
        self._session: PromptSession[str] = PromptSession(
            lambda: self._private,
            history=DummyHistory(),
            key_bindings=keys,
            erase_when_done=True,
            input=Reader(),
        )
        self._app = self._session.app
        # In raw mode Ctrl-C is a key, and it should mean what the signal does.
        keys.add("c-c")(lambda _: signal.raise_signal(signal.SIGINT))
        keys.add("c-z")(lambda _: self._app.suspend_to_background())
        keys.add("escape", eager=True)(lambda _: None)
        self._app.ttimeoutlen = ESCAPE_WAITS
        guard_typing(keys, True, lambda: self.write(TOO_LONG))
        if isinstance(self._app.output, Vt100_Output):
            self._app.output.enable_cpr = False  # the line needs no more room than it takes

    async def line(self) -> str | None:
        with suppress(EOFError, OSError):
            if not self._has_ended:
                line = await self._session.prompt_async(
                    handle_sigint=False, set_exception_handler=False
                )
                self.write(line)
                return line
        self._has_ended = True
        return None

    def end(self) -> None:
        self._has_ended = True
        if self._app.is_running and not self._app.is_done:
            self._app.exit(exception=EOFError())

    def write(self, text: str) -> None:
        if self._app.is_running and (self._app.current_buffer.text or self._private):
            self._app.renderer.erase()
            self._app.invalidate()
        super().write(text)

    def ring(self) -> None:
        with suppress(OSError):
            self._app.output.bell()
            self._app.output.flush()

    def show_briefly(self, text: str, seconds: float) -> None:
        """It stands above the line as a part of the prompt, and so never gets into the scrollback."""
        self.wipe()
        self._private = f"{text}\n"
        self._wiping = asyncio.get_running_loop().call_later(seconds, self.wipe)

    def wipe(self) -> None:
        if self._wiping:
            self._wiping.cancel()
        if self._private and self._app.is_running:
            with suppress(OSError):
                self._app.renderer.erase()
        self._private = ""
        self._app.invalidate()
