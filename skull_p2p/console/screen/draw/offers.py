"""The player's moves as buttons. A click on one presses the move itself."""

from enum import Enum, auto

from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal.spans import Row, Span, flow, shortened
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.hiding import Lettered
from skull_p2p.console.words import decision
from skull_p2p.console.words.decision import Offer
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Pass, Pick, Place

_VERBS: dict[type, str] = {Bid: "bid", Pick: "pick", Flip: "flip", Lead: "lead"}
_BIDS_AROUND_FOCUS = 2


class Detail(Enum):
    """How much the buttons say, from most to least."""

    NAMES = auto()
    NUMBERS = auto()
    FEW_BIDS = auto()  # the ends of the run, and those near the arrow keys


def key_of(move: Offer) -> str:
    match move:
        case Lettered(letter=letter):
            return letter
        case Place(face) | Discard(face):
            return str(face)[0]
        case Bid(number) | Pick(number) | Flip(number) | Lead(number):
            return str(number)
    return "p"


def buttons(state: State, game: GameView, width: int) -> list[Row]:
    """In the most detail that fits one row, or else in the least."""
    for detail in Detail:
        rows = flow(_items(state, game, detail), width, gap=1)
        if len(rows) == 1:
            break
    return rows


def _items(state: State, game: GameView, detail: Detail) -> list[Row]:
    moves = decision.offered(game, state.view.hidden)
    skipped = _far_bids(moves, state.chosen) if detail is Detail.FEW_BIDS else set()
    items: list[Row] = []
    for index, move in enumerate(moves):
        if index in skipped:
            if index - 1 not in skipped:
                items.append([Span("…", "dim")])
            continue
        item = _button(move, game, detail, chosen=index == state.chosen)
        is_first_of_kind = index == 0 or type(moves[index - 1]) is not type(move)
        if is_first_of_kind and isinstance(move, Lettered):
            item.insert(0, Span(f"{move.verb} ", "bold"))
        elif is_first_of_kind and type(move) in _VERBS:
            item.insert(0, Span(f"{_VERBS[type(move)]} ", "bold"))
        items.append(item)
    if isinstance(moves[0], Place | Discard):
        _keep_the_place_of_a_missing_face(items, moves)
    return items


def _keep_the_place_of_a_missing_face(items: list[Row], moves: tuple[Offer, ...]) -> None:
    """A neighbour who can't read the buttons could still see that one of them has gone."""
    offered = [move.face for move in moves if isinstance(move, Place | Discard)]
    for face in Face:
        if face not in offered:
            none = "none".ljust(len(str(face)))
            # Its sign must be no key of any layout.
            items.insert(face, [Span(" / ", "button"), Span(f" {none} ", "bold")])


def _far_bids(moves: tuple[Offer, ...], chosen: int | None) -> set[int]:
    bids = [index for index, move in enumerate(moves) if isinstance(move, Bid)]
    if not bids:
        return set()
    focus = bids[0]
    if chosen is not None and chosen in bids:
        focus = chosen
    return {index for index in bids[1:-1] if abs(index - focus) > _BIDS_AROUND_FOCUS}


def _button(move: Offer, game: GameView, detail: Detail, chosen: bool) -> Row:
    click = move.letter if isinstance(move, Lettered) else move
    key = Span(f" {key_of(move)} ", "button", click)
    if chosen:
        key = Span(f"[{key_of(move)}]", "chosen", click)
    match move:
        case Place(face) | Discard(face):
            return [key, Span(f" {face} ", "bold", move)]
        case Flip(seat) | Lead(seat) if detail is Detail.NAMES:
            name = shortened(game.seat(seat).name, 12)
            return [key, Span(f" {name} ", f"{game.seat(seat).colour} bold", move)]
        case Pass():
            return [Span(" "), key, Span(" pass", "bold", move)]
    return [key]
