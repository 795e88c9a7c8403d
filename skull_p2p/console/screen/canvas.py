"""A window that puts finished rows straight into prompt_toolkit's cells, and says what a click landed on.

An ordinary window lays its text out again, a character at a time, at every redraw. This one keeps each span's cells.
"""

from collections.abc import Callable
from functools import lru_cache

from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from skull_p2p.console.screen import theme
from skull_p2p.console.screen.spans import Row, cells, fit

_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_char = lru_cache(maxsize=4096)(Char)


@lru_cache(maxsize=1024)
def chars(text: str, style: str) -> tuple[Char, ...]:
    """One for each cell. A combining mark joins the letter before it, and a wide letter is followed by a blank."""
    classes = f"class:{style.replace(' ', ',')}" if style else ""
    letters: list[str] = []
    for char in text:
        if cells(char):
            letters.append(char if char.isprintable() else "?")
        elif letters and char.isprintable():
            letters[-1] += char
    return tuple(
        _char(part, classes) for letter in letters for part in (letter, "")[: cells(letter[0])]
    )


class Canvas(Window):
    """It must be at the top left of the screen."""

    def __init__(self, draw: Callable[[int, int], list[Row]], press: Callable[[str], None]) -> None:
        super().__init__(FormattedTextControl(focusable=True), always_hide_cursor=True)
        self.ascii_only = False
        self._draw = draw
        self._press = press
        self._rows: list[Row] = []

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        super().write_to_screen(
            screen, mouse_handlers, write_position, parent_style, erase_bg, z_index
        )
        width, height = write_position.width, write_position.height
        self._rows = [fit(row, width) for row in self._draw(width, max(height, 1))[:height]]
        for y, row in enumerate(self._rows):
            line: list[Char] = []
            for text, style, _ in row:
                line += chars(text.translate(theme.ASCII) if self.ascii_only else text, style)
            while line and line[-1].char == " " and not line[-1].style:
                line.pop()
            screen.data_buffer[y].update(enumerate(line))
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self._mouse)

    def _mouse(self, event: MouseEvent) -> None:
        x, y = event.position
        if event.event_type in _WHEEL:
            self._press(_WHEEL[event.event_type])
        elif event.event_type is MouseEventType.MOUSE_UP:
            keys = [
                span.key
                for row in self._rows[y : y + 1]
                for span in row
                for _ in range(cells(span.text))
            ]
            self._press("".join(keys[x : x + 1]) or "click")
