"""The show after a game: a slide that fills the window, over the keys that work in it."""

from skull_p2p.console.input import menus, verbs
from skull_p2p.console.screen.draw import foot, grid, parts, podium, reveal
from skull_p2p.console.screen.draw.state import Act, State
from skull_p2p.console.screen.terminal import spans
from skull_p2p.console.screen.terminal.spans import Drawing, Row, Size, Span, hint
from skull_p2p.console.state.game_view import GameView


def draw(
    state: State, game: GameView, size: Size, now: float, menu: parts.RowsFor | None
) -> Drawing:
    below = menu(size.width) if menu else _foot(state, game, size.width, now)
    body, scroll = Size(size.width, size.height - (not state.is_a_tv)), 0
    if state.slide.act is Act.ROUND:
        rows = reveal.draw(state, game, size, now)
    elif state.slide.act is Act.GRID:
        rows = grid.draw(game, Size(body.width, body.height - 1), state.ascii_only)
        scroll = max(0, min(state.scroll, len(rows) + 1 - body.height))
        rows = [[Span(" SKULL ", "title"), Span(" What everyone had", "bold")], *rows[scroll:]]
    else:
        rows = podium.draw(state.view, body, state.ascii_only)
    return Drawing([*spans.filled(rows, size.height - len(below)), *below][-size.height :], scroll)


def _foot(state: State, game: GameView, width: int, now: float) -> list[Row]:
    view = state.view
    if state.is_a_tv and now >= state.keys_until:
        return []
    if state.pending:
        return foot.pending(state.pending, width)
    keys = [hint("escape", "back to the table", "Esc")]
    if state.slide.act is Act.ROUND:
        keys = [hint("right", "next", "→"), hint("escape", "skip to the end", "Esc")]
    if menus.unrevealed(game):
        keys.append(hint("w", "show mine"))
    if state.slide.act is Act.PODIUM:
        keys.append(hint("e", "the reveal"))
    rematch = verbs.on_key("r", view)
    if rematch and rematch.key and game.me:
        keys.append(hint("r", verbs.button(rematch.key, view)))
    flash = spans.paragraph(state.flash, width, "warning") if state.flash else []
    return [*parts.door_reminder(view, width), *flash, *spans.flow(keys, width)]
