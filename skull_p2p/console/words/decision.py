"""The player's own decision and discs, in whole sentences. `hidden` keeps the faces out of them."""

from skull_p2p.console.state import hiding
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.hiding import Lettered
from skull_p2p.console.words.grammar import listed, plural, whose
from skull_p2p.peer.notices import Prompt
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place

Offer = Move | Lettered


def offered(game: GameView, hidden: bool) -> tuple[Offer, ...]:
    """The moves to show. A hidden hand is offered letters, since its faces would give it away."""
    if not hidden:
        return game.moves
    others = [move for move in game.moves if not isinstance(move, Place | Discard)]
    return (*hiding.offers(game), *others)


def whose_move(game: GameView, prompt: Prompt) -> str:
    return f"It is {whose(game, prompt.seat)} move." if game.sharing else "Your move."


def cover(game: GameView, prompt: Prompt, how: str) -> str:
    name = game.seat(prompt.seat).name
    return f"Pass the computer to {name}. When nobody else can see it, {name}, {how}."


def question(game: GameView) -> str:
    match game.moves:
        case (Place(), *_) if not game.on_mats:
            return "Put one disc face down on your mat."
        case (Place(), *_):
            return "Add a disc, or bid how many flowers you can flip."
        case (*_, Pass()):
            return f"The bid is {game.bid}. Can you flip more flowers than that?"
        case (Bid(), *_):
            return "You have no disc left to add, so bid how many flowers you can flip."
        case (Flip(), *_):
            needed = plural(game.bid - game.found, "more flower")
            return f"You need {needed}. Whose disc do you flip?"
        case (Pick(), *_):
            loser = game.seat(game.challenger).name
            return f"Pick the disc that {loser} loses. They are shuffled, so any will do."
        case (Discard(), *_):
            return "Choose a disc to give up. Nobody will see which."
        case (Lead(), *_):
            return "You are out. Choose who leads next."
    return ""


def choices(game: GameView, hidden: bool) -> str:
    """The moves on offer, as they are typed."""
    moves = offered(game, hidden)
    parts = []
    for kind in dict.fromkeys(map(type, moves)):
        match [move for move in moves if type(move) is kind]:
            case [first, _, *_, Bid(last) | Pick(last)]:
                parts.append(f"{first} to {last}")
            case same:
                parts += [with_name(move, game) for move in same]
    return listed(parts, "or")


def lowest_fatal_bid(game: GameView) -> int | None:
    """The lowest bid on offer that would make the player flip their own skull."""
    if not game.prompt or Face.SKULL not in game.prompt.hand.stack:
        return None
    depth = game.prompt.hand.stack[::-1].index(Face.SKULL) + 1
    return min((count for count in _bids(game) if count >= depth), default=None)


def own_skull_warning(game: GameView) -> str:
    lowest = lowest_fatal_bid(game)
    if lowest is None:
        return ""
    which = "any bid" if lowest == min(_bids(game)) else f"a bid of {lowest} or more"
    return f"Careful: {which} flips your own skull, unless someone outbids you."


def discs(game: GameView | None) -> str:
    hand = game.hand if game else None
    if not hand and game and game.sharing and game.running:
        return "On a shared computer, your discs are shown only when it is your turn."
    if not hand:
        return "You hold no discs now."
    unplaced = [plural(hand.unplaced(face), str(face)) for face in Face if hand.unplaced(face)]
    text = f"You hold {listed(unplaced or ['nothing'])}."
    faces = [f"a {face}" for face in hand.stack[::-1]]
    if len(faces) > 1:
        return f"{text} From the top, your mat has {listed(faces)}."
    return f"{text} Your mat has {faces[0]}." if faces else text


def with_name(move: Offer, game: GameView) -> str:
    if isinstance(move, Flip | Lead):
        return f"{move} ({game.seat(move.seat).name})"
    return str(move)


def letters(game: GameView) -> str:
    """Which face each letter plays now."""
    words = {Face.FLOWER: "a flower", Face.SKULL: "your skull"}
    faces = {each.letter: hiding.face_of(each.letter, game) for each in hiding.offers(game)}
    meanings = [f"{letter} is {words[face]}" for letter, face in faces.items()]
    return f"This time, {listed(meanings)}." if meanings else ""


def _bids(game: GameView) -> list[int]:
    return [move.count for move in game.moves if isinstance(move, Bid)]
