"""A window that puts finished rows straight into prompt_toolkit's cells, and reads clicks.

The public `UIControl` lays out and compares every cell at every redraw, which at 200 by 55 takes five times as
long, and more than one frame of a display. This window keeps each row's cells instead. It relies on the inside
of `Screen` and `Char`, so `pyproject.toml` caps prompt_toolkit at the last version that it was tried with.
"""

from collections.abc import Callable
from functools import lru_cache

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import FormattedTextControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from skull_p2p import system
from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.rhythm import Spot
from skull_p2p.console.screen.terminal.spans import Press, Row, Span, cells, fit
from skull_p2p.wire.names import can_show

_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}
_END_OF_RUN = Char("")
_char = lru_cache(maxsize=4096)(Char)


@lru_cache(maxsize=1024)
def chars(text: str, style: str) -> tuple[Char, ...]:
    """One for each cell. A combining mark joins its letter, and a blank follows a wide letter."""
    classes = _classes(style)
    letters: list[str] = []
    for char in text:
        if cells(char):
            letters.append(char if can_show(char) else "?")
        elif letters and can_show(char):
            letters[-1] += char
    return tuple(
        _char(part, classes) for letter in letters for part in (letter, "")[: cells(letter[0])]
    )


@lru_cache(maxsize=1024)
def _run(text: str, style: str) -> Char:
    """A span as one wide character, which prompt_toolkit compares and writes in one step."""
    letters = chars(text, style)
    run = Char("".join(letter.char for letter in letters), _classes(style))
    run.width = len(letters)
    return run


@lru_cache(maxsize=512)
def _runs(row: tuple[Span, ...], width: int, ascii_only: bool) -> dict[int, Char]:
    """A row, by column."""
    spans = fit(list(row), width)
    while spans and not spans[-1].style and not spans[-1].text.strip():
        spans.pop()
    line = {}
    x = 0
    for span in spans:
        run = _run(_drawable(span.text, ascii_only), span.style)
        if run.width:
            # prompt_toolkit erases a row from after its last character, so the end is marked.
            line[x + run.width - 1] = _END_OF_RUN
            line[x] = run
            x += run.width
    return line


def _drawable(text: str, ascii_only: bool) -> str:
    if ascii_only:
        return text.translate(theme.ASCII)
    return text.translate(theme.WGL4) if system.has_few_glyphs() else text


def _classes(style: str) -> str:
    return f"class:{style.replace(' ', ',')}" if style else ""


class Canvas(Window):
    """Shows the rows that `draw` gives. It must be at the top left of the screen."""

    def __init__(
        self,
        draw: Callable[[int, int], list[Row]],
        wheel: Callable[[Press], None],
        click: Callable[[Press, Spot], None],
        hover: Callable[[Press], None],
    ) -> None:
        super().__init__(FormattedTextControl(focusable=True), always_hide_cursor=True)
        self.ascii_only = False
        self._draw = draw
        self._wheel = wheel
        self._click = click
        self._hover = hover
        self._rows: list[Row] = []
        self._down: Spot | None = None

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        # The window itself only holds the focus, and its cost goes by its area.
        column = WritePosition(0, 0, 1, height)
        super().write_to_screen(screen, mouse_handlers, column, parent_style, erase_bg, z_index)
        # A line that is being typed covers the bottom row, and moves nothing.
        whole = max(height, get_app().output.get_size().rows, 1)
        self._rows = self._draw(width, whole)[:height]
        handlers = dict.fromkeys(range(width), self._mouse)
        for y, row in enumerate(self._rows):
            screen.data_buffer[y].update(_runs(tuple(row), width, self.ascii_only))
        for y in range(height):
            mouse_handlers.mouse_handlers[y].update(handlers)

    def _mouse(self, event: MouseEvent) -> None:
        spot = Spot(event.position.x, event.position.y)
        if event.event_type in _WHEEL:
            self._wheel(_WHEEL[event.event_type])
        elif event.event_type is MouseEventType.MOUSE_MOVE:
            self._hover(self._under(spot))
        elif event.event_type is MouseEventType.MOUSE_DOWN:
            # The other buttons paste.
            self._down = spot if event.button is MouseButton.LEFT else None
        elif event.event_type is MouseEventType.MOUSE_UP and spot.is_near(self._down):
            self._click(self._under(spot) or "click", spot)

    def _under(self, spot: Spot) -> Press:
        if spot.y >= len(self._rows):
            return ""
        end = 0
        for span in self._rows[spot.y]:
            end += cells(span.text)
            if spot.x < end:
                return span.click
        return ""
