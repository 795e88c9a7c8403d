"""From a key to the move that it means, in the decision at hand."""

from skull_p2p.console import decision, hiding, parser
from skull_p2p.console.actions import Rejected
from skull_p2p.console.decision import Offer
from skull_p2p.console.game_view import GameView
from skull_p2p.console.hiding import Lettered
from skull_p2p.console.screen import offers
from skull_p2p.console.screen.state import State
from skull_p2p.rules.moves import Discard, Face, Move, Place

_STEPS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}
_FACE_KEYS = {"f": Face.FLOWER, "s": Face.SKULL}


def choose(key: str, state: State, game: GameView) -> Offer | None:
    """None for a key that only moves the choice along. Raises `Rejected` for one that means nothing."""
    on_offer = decision.offered(game, state.view.hidden)
    by_key = {offers.key_of(offer): offer for offer in on_offer}
    digits, state.digits = state.digits, ""
    typed = digits + key
    if key in _STEPS:
        state.chosen = _stepped(state.chosen, _STEPS[key], len(on_offer))
    elif key == "enter" and digits in by_key:
        return by_key[digits]
    elif key == "enter" and state.chosen is not None and state.chosen < len(on_offer):
        return on_offer[state.chosen]
    elif key.isdigit() and any(each != typed and each.startswith(typed) for each in by_key):
        state.digits = typed
    elif typed in by_key:
        return by_key[typed]
    elif key != "backspace":
        return _unlisted(typed, state, game)
    return None


def move_for(offer: Offer, state: State, game: GameView) -> Move:
    if isinstance(offer, Lettered):
        return type(hiding.face_moves(game)[0])(hiding.face_of(offer.letter, game))
    return parser.legal(offer, state.view)


def describe(offer: Offer, state: State, game: GameView) -> str:
    """What a pending move is called. With the discs hidden, that is never its face."""
    if isinstance(offer, Place | Discard) and state.view.hidden:
        return f"{type(offer)()} a disc"
    return decision.with_name(offer, game)


def _unlisted(key: str, state: State, game: GameView) -> Offer:
    """`f` and `s` work while the discs are hidden, and `x` and `c` after a peek while they are not."""
    lettered = hiding.offers(game)
    if lettered and state.view.hidden and key in _FACE_KEYS:
        return type(hiding.face_moves(game)[0])(_FACE_KEYS[key])
    if lettered and state.peeked_at is game.prompt and key in hiding.LETTERS:
        return lettered[hiding.LETTERS.index(key)]
    raise Rejected("", "illegal")


def _stepped(chosen: int | None, step: int, count: int) -> int:
    if chosen is not None:
        return (chosen + step) % count
    return 0 if step > 0 else count - 1
