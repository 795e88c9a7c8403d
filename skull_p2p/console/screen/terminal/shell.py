"""The one place that meets prompt_toolkit's application."""

import asyncio
import os
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, ConditionalContainer, HSplit, Layout, Window
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import Style

from skull_p2p import system
from skull_p2p.console.fronts.editor import ESCAPE_WAITS, TOO_LONG, guard_typing
from skull_p2p.console.fronts.reader import Reader
from skull_p2p.console.input.layouts import latin
from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.canvas import Canvas
from skull_p2p.console.screen.terminal.rhythm import OTHER_KEY, Rhythm, Spot, Stroke
from skull_p2p.console.screen.terminal.spans import Press, Row, Size
from skull_p2p.wire.names import CHAT_LENGTH, clean

_KEY_NAMES = {
    **{name: name for name in ("up", "down", "left", "right", "pageup", "pagedown", "home", "end")},
    "escape": "escape",
    "c-m": "enter",
    "c-j": "enter",
    "c-i": "tab",
    "c-h": "backspace",
}
_PUSH_TITLE, _POP_TITLE = "\x1b[22;0t", "\x1b[23;0t"


class Shell(ABC):
    """A full screen: it shows rows, passes on keys and clicks, and can ask for a line."""

    rhythm = Rhythm()  # one for all screens, since a double press can span two

    def __init__(self, ascii_only: bool) -> None:
        self._label = ""
        self._on_line: Callable[[str], None] | None = None
        self._title = ""
        self._timer: asyncio.TimerHandle | None = None
        self._is_new = True
        self.was_interrupted = False
        self._buffer = Buffer(multiline=False, on_text_changed=self._tidy_line)
        self._main = Canvas(self.draw, self._hear, self._hear_a_click, self.hover)
        label = BeforeInput(lambda: [("class:button", f" {self._label} "), ("", " ")])
        self._line = Window(BufferControl(self._buffer, input_processors=[label]), height=1)
        typing = Condition(lambda: self.is_typing)
        bindings = self._bindings(typing)
        self._app: Application[None] = Application(
            Layout(HSplit([self._main, ConditionalContainer(self._line, typing)]), self._main),
            Style.from_dict(theme.STYLES),
            include_default_pygments_style=False,
            key_bindings=bindings,
            full_screen=True,
            color_depth=ColorDepth.MONOCHROME if os.environ.get("NO_COLOR") else None,
            mouse_support=True,
            max_render_postpone_time=None,
            input=Reader(),
        )
        self._app.ttimeoutlen = ESCAPE_WAITS
        is_unicode = self._app.output.encoding().lower().startswith("utf")
        self.ascii_only = ascii_only or not is_unicode or system.has_wide_boxes()
        self._main.ascii_only = self.ascii_only

    @property
    def is_typing(self) -> bool:
        return self._on_line is not None

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Row]: ...

    @abstractmethod
    def press(self, key: Press, stroke: Stroke) -> None: ...

    @abstractmethod
    def refresh(self) -> None:
        """Catch up with the time, and `redraw`. It is called first as the screen opens."""

    def hover(self, over: Press) -> None:  # noqa: B027 (most screens have no use for it)
        """The mouse has moved onto something that a click would press."""

    def interrupt(self) -> None:
        self.was_interrupted = True
        self.finish()

    async def show(self) -> None:
        """Run until `finish`, or until cancelled. Either way the terminal is put back."""
        self._write(_PUSH_TITLE)
        self.rhythm.hear_an_opening(time.monotonic())
        self.redraw(refresh_at=0)
        try:
            await self._app.run_async(handle_sigint=False, set_exception_handler=False)
        except (EOFError, OSError):  # the terminal has gone
            self.was_interrupted = True
        finally:
            self.redraw(refresh_at=None)
            with suppress(OSError):
                if self._title:
                    self._app.output.clear_title()
                self._write(_POP_TITLE)

    def finish(self) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit()

    def size(self) -> Size:
        size = self._app.output.get_size()
        return Size(size.columns, size.rows)

    def redraw(self, refresh_at: float | None) -> None:
        """Draw as soon as possible, and call `refresh` at that time instead of any earlier choice."""
        self._app.invalidate()
        if self._timer:
            self._timer.cancel()
        if refresh_at is not None:
            delay = refresh_at - time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(delay, self.refresh)

    def set_title(self, title: str, ring: bool) -> None:
        if title != self._title and self._app.is_running:
            self._title = title
            with suppress(OSError):
                self._app.output.set_title(title)
                self._app.output.flush()
            if ring:
                self.ring()

    def ring(self) -> None:
        with suppress(OSError):
            self._app.output.bell()
            self._app.output.flush()

    def ask_line(self, label: str, on_line: Callable[[str], None]) -> None:
        self._label, self._on_line = label, on_line
        self._app.layout.focus(self._line)

    def _bindings(self, typing: Condition) -> KeyBindings:
        bindings = KeyBindings()

        def pressed(event: KeyPressEvent) -> None:
            key = event.key_sequence[0].key
            if isinstance(key, Keys):
                self._hear(_KEY_NAMES.get(key.value, OTHER_KEY))
            else:
                self._hear(latin(key))

        for key in (*_KEY_NAMES, Keys.BracketedPaste, Keys.Ignore):
            bindings.add(key, filter=~typing, eager=True)(pressed)
        bindings.add(Keys.Any, filter=~typing)(pressed)
        bindings.add("escape", filter=typing, eager=True)(lambda _: self._end_line("escape"))
        bindings.add("c-m", filter=typing)(lambda _: self._end_line("enter"))
        guard_typing(bindings, typing, self._refuse_paste)
        bindings.add(Keys.Any, filter=typing & Condition(lambda: self._is_new))(self._begin_typing)
        bindings.add("c-l", eager=True)(lambda event: event.app.renderer.clear())
        bindings.add("c-c")(lambda _: self.interrupt())
        bindings.add("c-d", filter=~typing)(lambda _: self.interrupt())
        return bindings

    def _hear(self, key: Press) -> None:
        self._pass_on(key, self.rhythm.hear(key, time.monotonic()))

    def _hear_a_click(self, under: Press, spot: Spot) -> None:
        """While a line is typed, no key could take a clicked move back."""
        if not self.is_typing:
            self._pass_on(*self.rhythm.hear_a_click(under, spot, time.monotonic()))

    def _pass_on(self, key: Press, stroke: Stroke) -> None:
        """A press that closed the last screen, and comes again, was not meant for this one."""
        self._is_new &= stroke.is_a_repeat
        if not self._is_new:
            self.press(key, stroke)

    def _begin_typing(self, event: KeyPressEvent) -> None:
        """A screen may open with a line, and the second half of a double press is no part of that either."""
        key = event.key_sequence[0]
        self._is_new = self.rhythm.hear(latin(key.data), time.monotonic()).is_a_repeat
        if not self._is_new:
            event.app.key_processor.feed(key, first=True)

    def _end_line(self, key: str) -> None:
        """Enter gives the line, and Escape drops it. The key that opened it, if it comes again, does neither."""
        text, on_line = self._buffer.text, self._on_line
        stroke = self.rhythm.hear(key, time.monotonic())
        if stroke.is_a_repeat and not text:
            return
        self._on_line = None
        self._buffer.reset()
        self._app.layout.focus(self._main)
        if key == "enter" and on_line:
            on_line(text)

    def _tidy_line(self, buffer: Buffer) -> None:
        if len(buffer.text) > CHAT_LENGTH:
            buffer.text = clean(buffer.text)

    def _refuse_paste(self) -> None:
        self._label = f"{TOO_LONG} {self._label.removeprefix(TOO_LONG).strip()}"

    def _write(self, sequence: str) -> None:
        if isinstance(self._app.output, Vt100_Output):
            self._app.output.write_raw(sequence)
            self._app.output.flush()
