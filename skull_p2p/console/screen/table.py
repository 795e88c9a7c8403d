"""The table screen: who is where, what just happened, and what the player may press."""

from math import ceil

from skull_p2p.console import situation
from skull_p2p.console.game_view import GameView
from skull_p2p.console.grammar import does, plural, whose
from skull_p2p.console.history import Line, Tone
from skull_p2p.console.screen import foot, mats, parts
from skull_p2p.console.screen.spans import (
    Drawing,
    Row,
    Span,
    filled,
    fit,
    paragraph,
    rule,
    spread,
    wrap,
)
from skull_p2p.console.screen.state import State

# The mats are sized for the usual foot, so that they don't change shape as warnings come and go.
_ROWS_BESIDE_MATS = 10
_ROWS_FOR_GAPS = 14


def draw(
    state: State, game: GameView, width: int, height: int, now: float, menu: list[Row]
) -> Drawing:
    """`menu`, if it has rows, takes the place of the hand and the keys."""
    view = state.view
    below = menu or [*foot.draw(state, game, width), *parts.hints(view, width)]
    banner = _banner(state, game, width, now)
    scene = mats.Scene(game, now, state.ascii_only, state.pacer.turning, _acting(state, game))
    seats = mats.draw(scene, width, height - _ROWS_BESIDE_MATS)
    if height - len(seats) >= _ROWS_FOR_GAPS:
        seats = [[], *seats, []]
    top = [parts.header(view, width, _checked(game)), *seats]
    room = height - len(top) - len(banner) - len(below) - 2
    if room < 1:
        rows = [*filled(top, height - len(banner) - len(below)), *banner, *below]
        return Drawing(rows[-height:])
    history = parts.history(view, width, room, state.scroll)
    label = "scrolled back: End returns" if history.scroll else ""
    rows = [*top, *banner, rule(width, label), *history.rows, rule(width), *below]
    return Drawing(rows, history.scroll)


def _acting(state: State, game: GameView) -> tuple[int, ...]:
    if not game.status or not game.running or state.pacer.busy or state.view.left_behind:
        return ()
    return game.status.waiting


def _checked(game: GameView) -> str:
    if not game.status:
        return game.words
    return f"{game.words} · {game.status.checked} checked"


def _banner(state: State, game: GameView, width: int, now: float) -> list[Row]:
    view, pacer = state.view, state.pacer
    if view.leaving:
        return paragraph(situation.waiting(view), width, "bold")
    if pacer.turning:
        return [fit([Span(_suspense(game, pacer.turning), "bold")], width, "centre")]
    if state.moment and (pacer.lingering or not game.running):
        return _moment(state.moment, view.hidden, width)
    text = "Your move." if game.prompt and not view.left_behind else situation.waiting(view)
    if game.status and game.status.voting:
        return paragraph(text, width, "bold")
    return [spread([Span(f" {text}", "bold")], _count(game, width, now), width)]


def _suspense(game: GameView, owner: int) -> str:
    if owner != game.challenger:
        disc = f"{whose(game, owner)} disc"
    elif owner == game.me:
        disc = "a disc of your own"
    else:
        disc = "a disc of their own"
    return f"{does(game, game.challenger, 'flip')} {disc}…"


def _moment(line: Line, hidden: bool, width: int) -> list[Row]:
    style = "bold" if line.tone is Tone.GAME else f"{line.tone} banner"
    texts = wrap(line.shown(hidden), width - 2)
    return [fit([Span(text, style)], width, "centre", style) for text in texts]


def _count(game: GameView, width: int, now: float) -> Row:
    """The turn's clock, and the discs that are down."""
    down = f"{plural(game.on_mats, 'disc')} down "
    if game.running and game.settings.turn_ms:
        left = game.waiting_since + game.settings.turn_ms / 1000 - now
        return [Span(f"{max(0, ceil(left))}s left · {down}", "warning")]
    if width >= 60 and game.on_mats:
        return [Span(down, "dim")]
    return []
