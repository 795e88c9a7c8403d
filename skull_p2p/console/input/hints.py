"""What a hard bot would do in the player's place: in a practice game, and in a replay."""

from collections.abc import Iterator

from skull_p2p.bots.advice import Advice, advise
from skull_p2p.bots.bot import Sight
from skull_p2p.console.input.intents import BadCommand, Hint
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import View
from skull_p2p.console.words import decision
from skull_p2p.ledger.log import Log
from skull_p2p.peer.seat import KnownDiscs
from skull_p2p.rules.legal import Hand, legal_moves
from skull_p2p.rules.moves import Face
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
    advice = advise(game.events, Sight(game.status.table, prompt.seat, prompt.hand, prompt.moves))
    return Hint(advice, sentences(advice, game, "A hard bot would play"))


def sentences(advice: Advice, game: GameView, opening: str) -> list[str]:
    mix = [
        f"{decision.with_name(move, game)} {chance:.0%}"
        for move, chance in advice.mix
        if chance > _WORTH_TELLING
    ]
    lines = [f"{opening}: {', '.join(mix)}."]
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
