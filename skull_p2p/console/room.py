"""Who is in the room between games. The result screen and the next lobby show the same people, in the same circle."""

from collections import Counter
from typing import NamedTuple

from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.lobby_view import LobbyView
from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.console.view import View
from skull_p2p.wire.names import folded
from skull_p2p.wire.score import latest_match


class Guest(NamedTuple):
    """A seat of the next game, or one of the last whose player may yet ask for it."""

    seat: SeatView
    is_ready: bool
    is_you: bool = False
    has_won: bool = False  # the last game


def guests(view: View) -> list[Guest]:
    """In the order of play."""
    last = view.result
    if view.lobby:
        found = _in_the_lobby(view.lobby, view.latest_game)
    else:
        found = _on_the_result(last, has_asked=view.game is None) if last else []
    winner = last.seat(last.seat(last.over.winner).owner).key if last and last.over else b""
    return [guest._replace(has_won=guest.seat.key == winner) for guest in found]


def standings(view: View) -> Counter[str]:
    """The wins by name: of the match that is on or has just been won, or else of the evening."""
    return latest_match(view.winners, view.match_after, target(view))


def target(view: View) -> int:
    """The wins that take the match, or 0."""
    table = view.lobby or view.game or view.latest_lobby or view.latest_game
    return table.settings.match if table else 0


def champion(view: View) -> str:
    """Of the match that the last game decided, until the next game begins."""
    if view.running_game:
        return ""
    return next((name for name, wins in standings(view).items() if wins == target(view)), "")


def wins_of(name: str, score: Counter[str]) -> int:
    return sum(wins for winner, wins in score.items() if folded(winner) == folded(name))


def _on_the_result(game: GameView, has_asked: bool) -> list[Guest]:
    found = []
    for seat in game.seats:
        runner = game.seat(game.roster.player(seat.number).runner)
        is_ready = has_asked if runner.number == game.me else runner.has_gone_on
        has_gone = runner.has_quit or (runner.dropped and runner.number != game.me and not is_ready)
        if not has_gone:
            found.append(Guest(seat, is_ready, is_you=seat.number == game.me))
    return found


def _in_the_lobby(lobby: LobbyView, last: GameView | None) -> list[Guest]:
    """Each friend who is still looking keeps their place, after whoever sat before them."""
    found = [Guest(seat, True, is_you=seat.number == lobby.me) for seat in lobby.seats]
    awaited = [*dict.fromkeys(filter(None, [lobby.absent_host, *lobby.waiting]))]
    circle = last.seats if last else []
    for place, seat in enumerate(circle):
        keys = [guest.seat.key for guest in found]
        if (seat.run_by or seat.name) in awaited and seat.key not in keys:
            before = [each.key for each in (*circle[place:], *circle[:place]) if each.key in keys]
            found.insert(keys.index(before[-1]) + 1 if before else 0, Guest(seat, False))
    # A latecomer did not see the last game, and has only these names.
    unknown = [name for name in awaited if name not in [guest.seat.name for guest in found]]
    return [*found, *(Guest(SeatView(0, name, b"", "", 0, "dim"), False) for name in unknown)]
