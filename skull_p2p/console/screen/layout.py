"""Which screen is drawn."""

from functools import partial

from skull_p2p.console import situation
from skull_p2p.console.screen import lobby, panels, table
from skull_p2p.console.screen.spans import Drawing, centred
from skull_p2p.console.screen.state import State

_WIDEST_PAGE = 100


def draw(state: State, width: int, height: int, now: float) -> Drawing:
    view, panel = state.view, state.panel
    if isinstance(panel, panels.Page):
        return page(panel, state, width, height, situation.waiting(view))
    menu = partial(panels.menu_rows, panel, view) if panel else None
    if view.game:
        return table.draw(state, view.game, width, height, now, menu)
    return lobby.draw(state, width, height, menu)


def page(panel: panels.Page, state: State, width: int, height: int, waiting: str) -> Drawing:
    """In a column that is narrow enough to read."""
    column = min(width, _WIDEST_PAGE)
    drawing = panels.draw_page(panel, state, column, height, waiting)
    return Drawing(centred(drawing.rows, column, width), drawing.scroll)
