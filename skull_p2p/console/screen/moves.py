"""From a key to the move that it means, or to the mat that it points at."""

from skull_p2p.console.input import parser
from skull_p2p.console.input.intents import BadCommand
from skull_p2p.console.screen.draw import offers
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal.spans import Press
from skull_p2p.console.state import hiding
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.hiding import Lettered
from skull_p2p.console.words import decision
from skull_p2p.console.words.decision import Offer
from skull_p2p.rules.moves import Discard, Face, Flip, Move, Place

STEPS = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1}
_FACE_KEYS = {"f": Face.FLOWER, "s": Face.SKULL}


def offer_for(key: str, state: State, game: GameView) -> Offer | None:
    """None for a key that only moves the choice along. Raises `BadCommand` for one that means nothing."""
    on_offer = decision.offered(game, state.view.hidden)
    by_key = {offers.key_of(offer): offer for offer in on_offer}
    digits, state.digits = state.digits, ""
    typed = digits + key
    if key in STEPS:
        state.chosen = _stepped(state.chosen, STEPS[key], len(on_offer))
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


def mat_for(key: Press, urged: int, game: GameView) -> int:
    """For someone who is not the challenger, and whose hand is over the mat `urged`. 0 if the key points at none."""
    mats = game.mats_to_point_at
    if isinstance(key, Flip):
        return key.seat if key.seat in mats else 0
    if not mats or not isinstance(key, str) or key not in STEPS:
        return 0
    return mats[_stepped(mats.index(urged) if urged in mats else None, STEPS[key], len(mats))]


def move_for(offer: Offer, state: State, game: GameView) -> Move:
    if isinstance(offer, Lettered):
        return type(hiding.face_moves(game)[0])(hiding.face_of(offer.letter, game))
    return parser.legal(offer, state.view)


def pending_label(offer: Offer, state: State, game: GameView) -> str:
    """What a pending move is called. With the discs hidden, that is never its face."""
    if not isinstance(offer, Place | Discard):
        return decision.with_name(offer, game)
    verb = type(offer)()
    if state.view.hidden:
        return f"{verb} a disc"
    if offer.face is Face.SKULL:
        return f"{verb} your skull"  # as long as the other, for a neighbour's eyes
    return f"{verb} one flower"


def _unlisted(key: str, state: State, game: GameView) -> Offer:
    """`f` and `s` work while the discs are hidden, and `x` and `c` after a peek while they are not."""
    lettered = hiding.offers(game)
    if lettered and state.view.hidden and key in _FACE_KEYS:
        return type(hiding.face_moves(game)[0])(_FACE_KEYS[key])
    if lettered and state.peeked_at is game.prompt and key in hiding.LETTERS:
        return lettered[hiding.LETTERS.index(key)]
    raise BadCommand("", "illegal")


def _stepped(chosen: int | None, step: int, count: int) -> int:
    if chosen is not None:
        return (chosen + step) % count
    return 0 if step > 0 else count - 1
