"""The player's moves as buttons. A key that starts with a colon is a whole command, sent by a click."""

from skull_p2p.console import situation
from skull_p2p.console.screen.spans import Row, Span, flow, shortened
from skull_p2p.console.screen.state import State
from skull_p2p.console.view import View
from skull_p2p.rules.moves import Bid, Discard, Flip, Lead, Move, Pick, Place


def key_of(move: Move) -> str:
    match move:
        case Place(face) | Discard(face):
            return str(face)[0]
        case Bid(number) | Pick(number) | Flip(number) | Lead(number):
            return str(number)
        case _:
            return "p"


def is_secret(move: Move, view: View) -> bool:
    return view.hidden and isinstance(move, Place | Discard)


def buttons(state: State, width: int) -> list[Row]:
    """One row if it can be done: with names, then without, then with only the ends of a long run of bids."""
    for detail in (2, 1, 0):
        rows = flow(_items(state, detail), width, gap=1)
        if len(rows) == 1:
            break
    return rows


def _items(state: State, detail: int) -> list[Row]:
    view, moves = state.view, situation.offered(state.view)
    numbered = [index for index, move in enumerate(moves) if isinstance(move, Bid)]
    focus = state.chosen if state.chosen in numbered else numbered[0] if numbered else 0
    items: list[Row] = []
    for index, move in enumerate(moves):
        if not detail and index in numbered[1:-1] and abs(index - focus) > 2:
            if items[-1][0].text != "…":
                items.append([Span("…", "dim")])
            continue
        chosen = index == state.chosen and not is_secret(move, view)
        click = f":{move}"
        item = [
            Span(
                f"[{key_of(move)}]" if chosen else f" {key_of(move)} ",
                "chosen" if chosen else "button",
                click,
            )
        ]
        if isinstance(move, Place | Discard):
            item.append(Span(f" {move.face} ", str(move.face), click))
        elif isinstance(move, Flip | Lead) and detail == 2:
            item.append(
                Span(
                    f" {shortened(view.seat(move.seat).name, 12)} ", f"seat{move.seat} bold", click
                )
            )
        elif key_of(move) == "p":
            item = [Span(" "), *item, Span(" pass", "bold", click)]
        if key_of(move).isdigit() and (index == 0 or type(moves[index - 1]) is not type(move)):
            item.insert(0, Span(f"{str(move).split()[0]} ", "bold"))
        items.append(item)
    return items
