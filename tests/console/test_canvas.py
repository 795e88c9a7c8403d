import pytest
from prompt_toolkit.application import DummyApplication
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from skull_p2p.console.screen.terminal.canvas import Canvas, chars
from skull_p2p.console.screen.terminal.spans import Span, cells


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a花b", ["a", "花", "", "b"]),
        ("q\u0307\u0323x", ["q\u0307\u0323", "x"]),
        ("\u0307a", ["a"]),
        ("a\x1b[\x07\x9b\u202eb", ["a", "?", "[", "?", "b"]),
    ],
)
def test_text_becomes_one_harmless_character_a_cell(text, expected):
    assert [char.char for char in chars(text, "")] == expected
    assert len(expected) == sum(map(cells, text))


@pytest.mark.parametrize(
    ("x", "y", "key"), [(3, 0, "1"), (4, 0, "2"), (5, 0, "click"), (0, 2, "click")]
)
def test_a_click_is_counted_in_cells(x, y, key):
    pressed, handlers = [], MouseHandlers()
    row = [Span("花子", click="1"), Span("B", click="2")]
    canvas = Canvas(lambda *_: [row], print, lambda key, _: pressed.append(key), print)
    with set_app(DummyApplication()):
        canvas.write_to_screen(Screen(), handlers, WritePosition(0, 0, 10, 3), "", False, None)
    for kind in (MouseEventType.MOUSE_DOWN, MouseEventType.MOUSE_UP):
        handlers.mouse_handlers[y][x](MouseEvent(Point(x, y), kind, MouseButton.LEFT, frozenset()))
    assert pressed == [key]
