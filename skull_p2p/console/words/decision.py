"""The player's own decision and discs, in whole sentences. `hidden` keeps the faces out of them."""

from skull_p2p.console.state import hiding
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.hiding import Lettered
from skull_p2p.console.words.grammar import listed, plural, whose
from skull_p2p.peer.notices import Prompt
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place

Offer = Move | Lettered


def offered(game: GameView, hidden: bool) -> tuple[Offer, ...]:
    """The moves to show. A hidden hand is offered letters, since its faces would give it away."""
    if not hidden:
        return game.moves
    others = [move for move in game.moves if not isinstance(move, Place | Discard)]
    return (*hiding.offers(game), *others)


def whose_move(game: GameView, prompt: Prompt) -> str:
    if game.sharing:
        return f"It is {whose(game, prompt.seat)} move."
    if len(game.people_here) > 1:
        return f"Your move, as {game.seat(prompt.seat).name}."
    return "Your move."


def cover(game: GameView, prompt: Prompt, how: str) -> str:
    name = game.seat(game.seat(prompt.seat).owner).name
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
            return f"Pick the disc that {loser} loses. They are shuffled."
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


def own_mat(game: GameView) -> str:
    """What a bid would flip first. It is as long with a skull as without, so its shape is no tell."""
    if not game.prompt or not any(isinstance(move, Bid) for move in game.moves):
        return ""
    top_first = game.prompt.hand.stack[::-1]
    if Face.SKULL in top_first:
        return f"You flip yours first: {top_first.index(Face.SKULL)} safe, then your skull."
    return f"You flip yours first: {len(top_first)} safe, then the others."


def discs(game: GameView | None) -> str:
    hand = game.hand if game else None
    if not hand and game and game.sharing and game.running:
        return "On a shared computer, your discs are shown only when it is your turn."
    if not hand:
        return "You hold no discs now."
    if game and len(game.hands) > 1 and not game.prompt:
        hands = game.hands.items()
        return " ".join(_holds(f"{game.seat(seat).name} holds", each) for seat, each in hands)
    return _holds("You hold", hand)


def _holds(opening: str, hand: Hand) -> str:
    unplaced = [plural(hand.unplaced(face), str(face)) for face in Face if hand.unplaced(face)]
    text = f"{opening} {listed(unplaced or ['nothing'])}."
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
