"""Which screen is drawn."""

from skull_p2p.console import situation
from skull_p2p.console.screen import lobby, panels, table
from skull_p2p.console.screen.spans import Drawing
from skull_p2p.console.screen.state import State


def draw(state: State, width: int, height: int, now: float) -> Drawing:
    view, panel = state.view, state.panel
    if isinstance(panel, panels.Page):
        return panels.draw_page(panel, state, width, height, situation.waiting(view))
    menu = panels.menu_rows(panel, view, width) if panel else []
    if view.game:
        return table.draw(state, view.game, width, height, now, menu)
    return lobby.draw(state, width, height, menu)
