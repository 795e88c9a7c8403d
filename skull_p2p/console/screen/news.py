"""What the middle of the table says: what has just happened, or whom everyone waits for."""

from math import ceil

from skull_p2p.console import decision, situation
from skull_p2p.console.game_view import GameView
from skull_p2p.console.grammar import does, plural, whose
from skull_p2p.console.history import Line
from skull_p2p.console.screen import seats
from skull_p2p.console.screen.seats import Scene
from skull_p2p.console.screen.state import State


def headline(state: State, game: GameView) -> Line:
    view, pacer = state.view, state.pacer
    if view.leaving:
        return Line(situation.waiting(view))
    if pacer.turning:
        return Line(_suspense(game, pacer.turning))
    if state.moment and (pacer.lingering or not game.running):
        return Line(state.moment.text, state.moment.tone)
    prompt = game.prompt or game.covered
    if prompt and not view.left_behind:
        return Line(decision.whose_move(game, prompt))
    return Line(situation.waiting(view))


def _suspense(game: GameView, owner: int) -> str:
    if owner != game.challenger:
        disc = f"{whose(game, owner)} disc"
    elif owner == game.you:
        disc = "a disc of your own"
    else:
        disc = "a disc of their own"
    return f"{does(game, game.challenger, 'flip')} {disc}…"


def bid(game: GameView) -> str:
    for seat in game.seats:
        if game.bid and seat.bid == game.bid:
            return f"{does(game, seat.number, 'bid')} {game.bid}"
    return "No bid yet"


def discs_down(scene: Scene) -> str:
    return f"{plural(seats.discs_down(scene), 'disc')} down"


def time_left(scene: Scene) -> str:
    """Nothing, unless a turn's clock is running."""
    game = scene.game
    if not scene.acting or not game.settings.turn_ms or (game.status and game.status.voting):
        return ""
    left = game.waiting_since + game.settings.turn_ms / 1000 - scene.now
    return f"{max(0, ceil(left))}s left"
