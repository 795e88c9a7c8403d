"""What a hard bot would do in the player's place: in a practice game, and in a replay."""

from collections.abc import Iterator
from itertools import product

from skull_p2p.bots.advice import Advice, advise
from skull_p2p.bots.bot import Sight
from skull_p2p.console.input.intents import BadCommand, Hint
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import View
from skull_p2p.console.words import decision
from skull_p2p.ledger.log import Log
from skull_p2p.peer.seat import KnownDiscs
from skull_p2p.rules.legal import Hand, legal_moves
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Move, Pass, Place
from skull_p2p.rules.table import DISCS, Phase, Table

_WORTH_TELLING = 0.005  # a rarer move is left out of the sentence
_NOTHING_TO_WEIGH = (Phase.SHOWING, Phase.PICKING, Phase.NAMING)


def is_on_offer(view: View) -> bool:
    return view.game is not None and view.game.is_practice and view.prompt is not None


def read(rest: str, view: View) -> Hint:
    game = view.running_game
    if not game or not game.is_practice:
        raise BadCommand(
            "Hints are for a game against bots alone."
            " After any game of yours, skull-p2p replay has them.",
            "not-now",
        )
    if not game.prompt or not game.status:
        raise BadCommand("There is a hint when it is your move.", "not-your-turn")
    prompt = game.prompt
    sight = Sight(game.status.table, prompt.seat, prompt.hand, prompt.moves)
    advice = advise(game.events, sight)
    return Hint(advice, why(advice, sight, game, "A hard bot"), figures(advice, game), bool(rest))


def why(advice: Advice, sight: Sight, game: GameView, subject: str) -> str:
    """The likeliest move, and the fact about the table that speaks for it."""
    move, _ = advice.mix[0]
    return f"{subject} would {decision.with_name(move, game)}: {_reason(move, advice, sight)}."


def _reason(move: Move, advice: Advice, sight: Sight) -> str:
    top_first = sight.hand.stack[::-1]
    match move:
        case Place(Face.SKULL):
            return "it traps anyone who flips your mat"
        case Place() if Face.SKULL in top_first:
            return "it covers your skull"
        case Place():
            return "it leaves your mat safe to bid on"
        case Bid(count) if Face.SKULL in top_first[:count]:
            return "it is a bluff, which makes your mat look safe if someone outbids you"
        case Bid(count) if count <= len(top_first):
            return "your own flowers are enough for that"
        case Bid(count):
            needed = count - len(top_first)
            return f"the chance of finding them all is about {_odds(needed, advice)}"
        case Pass() if Face.SKULL in top_first[: sight.table.bid + 1]:
            return "a higher bid would flip your own skull"
        case Pass():
            needed = sight.table.bid + 1 - len(top_first)
            return f"a raise would come off about {_odds(needed, advice)} of the time"
        case Flip(seat):
            return f"the chance of a skull there is about {_percent(advice.skulls[seat][0])}"
        case Discard(Face.SKULL):
            return "only flowers can score"
        case Discard():
            return "a skull keeps the others guessing"
    return "one choice is as good as another"


def _odds(needed: int, advice: Advice) -> str:
    """Of finding so many flowers on the other mats, if they are shared out in the best way."""
    best = [1.0]  # by the number of discs flipped so far
    for chances in advice.skulls.values():
        safe = [max(0.0, 1 - sum(chances[:depth])) for depth in range(len(chances) + 1)]
        before, best = best, [0.0] * (len(best) + len(chances))
        for (flipped, so_far), (depth, here) in product(enumerate(before), enumerate(safe)):
            best[flipped + depth] = max(best[flipped + depth], so_far * here)
    return _percent(best[max(0, needed)] if needed < len(best) else 0)


def figures(advice: Advice, game: GameView) -> list[str]:
    mix = [
        f"{chance:.0%} {decision.with_name(move, game)}"
        for move, chance in advice.mix
        if chance > _WORTH_TELLING
    ]
    lines = [f"Its mix: {', '.join(mix)}."]
    mats = [
        f"{game.seat(seat).name} {' then '.join(map(_percent, chances))}"
        for seat, chances in advice.skulls.items()
    ]
    if mats:
        lines.append(f"Chance of a skull, from the top: {', '.join(mats)}.")
    return lines


def past_decisions(log: Log, own: KnownDiscs) -> Iterator[tuple[int, Sight]]:
    """Each decision of a seat in a game, with the number of events that came before it."""
    events = 0
    for step in log.forwards():
        events += len(step.events)
        if not step.position.started:
            continue
        table = step.position.table
        if own.seat not in table.waiting_on or table.phase in _NOTHING_TO_WEIGH:
            continue
        hand = _hand_at(table, own)
        if hand:
            yield events, Sight(table, own.seat, hand, legal_moves(table, own.seat, hand))


def _hand_at(table: Table, own: KnownDiscs) -> Hand | None:
    """None if the private record does not fit the game."""
    seat = table.seat(own.seat)
    hand = Hand(stack=own.mats.get(table.round, ())[: seat.placed])
    for face in own.lost[: DISCS - seat.discs]:
        hand = hand.lose(face)._replace(stack=hand.stack)
    is_whole = len(hand.stack) == seat.placed and hand.flowers + hand.skulls == seat.discs
    return hand if is_whole and all(hand.unplaced(face) >= 0 for face in Face) else None


def _percent(chance: float) -> str:
    """Only what is certain is told as 0% or 100%."""
    if 0 < chance < 1:
        chance = min(max(chance, 0.01), 0.99)
    return f"{chance:.0%}"
