"""The tutorial's voice: a tip for the decision at hand. `bots/teacher.py` sets up the lessons.

Round 1 scores, round 2 bluffs and passes, round 3 loses a disc, and round 4 wins. A tip is read off
the table and not off a list, so a learner who strays is told what is best from where they are.
"""

from dataclasses import dataclass

from skull_p2p.bots.teacher import FOOLED_IN_ROUND
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.words.grammar import joined, name, plural
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place
from skull_p2p.rules.table import DISCS

_CALLED_IN_ROUND = FOOLED_IN_ROUND + 1
_HIDDEN = "I can only advise you while your discs are shown."


@dataclass(frozen=True)
class Tip:
    """What the coach says, and the legal move that it comes to."""

    text: str
    move: Move


def advice(game: GameView, hidden: bool) -> str:
    if game.over:
        return f"Coach: {_farewell(game)}"
    if not game.prompt:
        return ""
    if hidden:
        return f"Coach: {_HIDDEN}"
    return f"Coach: {tip(game).text}"


def tip(game: GameView) -> Tip:
    """For the standing prompt. It gives the player's discs away."""
    assert game.prompt
    hand, first = game.prompt.hand, game.moves[0]
    match first:
        case Flip(seat):
            return Tip(f"Your own discs went first. Now flip {name(game, seat)}'s.", first)
        case Pick():
            loser = name(game, game.challenger)
            return Tip(f"Your trap worked! {loser} loses a disc, and you pick it blind.", first)
        case Discard():
            return _discard(hand)
        case Lead(seat):
            return Tip(f"You are out, but you name who leads. {name(game, seat)} will do.", first)
    if not hand.stack:
        return _first_disc(game, hand)
    if Pass() in game.moves:
        return _raise_or_pass(game, hand)
    if Face.SKULL in hand.stack:
        return _open_on_a_skull(game, hand)
    return _open_on_flowers(game, hand)


def _farewell(game: GameView) -> str:
    missed = ""
    if not any(Face.SKULL in shown for shown in game.reads.shown.values()):
        missed = "No skull showed this time, but flipping one costs a disc for good."
    return joined(missed, "That is all of Skull. Next, try skull-p2p practice, or host a table.")


def _is_due_to_be_called(game: GameView) -> bool:
    """Someone who has already lost a disc needs no lesson in it."""
    return game.round == _CALLED_IN_ROUND and game.seat(game.me).discs == DISCS


def _first_disc(game: GameView, hand: Hand) -> Tip:
    flower, skull = Place(Face.FLOWER), Place(Face.SKULL)
    if not hand.flowers:
        return Tip("A lone skull can't score, but it can still trap. Put it down.", skull)
    if game.round == 1:
        return Tip("Lesson 1 is scoring. Put down a flower.", flower)
    if game.round == FOOLED_IN_ROUND and hand.skulls:
        return Tip("Lesson 2 is bluffing. Put down your skull.", skull)
    if _is_due_to_be_called(game):
        return Tip("Lesson 4 is what a bluff can cost. Put down your skull.", skull)
    if game.seat(game.me).points:
        return Tip("The last lesson is winning. Put down a flower.", flower)
    return Tip("You need two points, and only flowers score. Put down a flower.", flower)


def _open_on_flowers(game: GameView, hand: Hand) -> Tip:
    own = len(hand.stack)
    if game.round == 1:
        promise = f"Bid {own + 1}. That promises {own + 1} flowers, so you must find one more."
        return Tip(promise, Bid(own + 1))
    return Tip(f"Bid {own}. You need only flip your own mat, so it can't fail.", Bid(own))


def _open_on_a_skull(game: GameView, hand: Hand) -> Tip:
    lowest = _lowest_bid(game)
    if game.round == FOOLED_IN_ROUND:
        return Tip(f"Bid {lowest.count}, so that your mat looks safe and they outbid you.", lowest)
    if _is_due_to_be_called(game):
        return Tip(f"Bid {lowest.count}, and see what happens if nobody raises.", lowest)
    if lowest.count <= _flowers_on_top(hand):
        return Tip(f"Bid {lowest.count}. You flip from the top, and stop above your skull.", lowest)
    danger = "A bidder flips their own discs first, and your skull is there."
    if Place(Face.FLOWER) in game.moves:
        return Tip(f"{danger} Cover it with a flower.", Place(Face.FLOWER))
    return Tip(f"{danger} Bid {lowest.count}, and hope to be outbid.", lowest)


def _raise_or_pass(game: GameView, hand: Hand) -> Tip:
    lowest, safe = _lowest_bid(game), _flowers_on_top(hand)
    if game.round == FOOLED_IN_ROUND and hand.stack[-1] is Face.SKULL:
        return Tip("Lesson 3 is passing. Pass, and let them walk into your skull.", Pass())
    if lowest.count <= safe:
        return Tip(f"Bid {lowest.count}. You have that many flowers on top of your mat.", lowest)
    if Face.SKULL in hand.stack:
        return Tip("If you raised, you would have to flip your own skull. Pass.", Pass())
    elsewhere = plural(lowest.count - safe, "flower")
    return Tip(f"To raise, you must find {elsewhere} on other mats. When in doubt, pass.", Pass())


def _discard(hand: Hand) -> Tip:
    caught = "You flipped your own skull, so you choose your loss."
    if hand.flowers > 1:
        return Tip(f"{caught} Give up a flower.", Discard(Face.FLOWER))
    return Tip(f"{caught} Give up the skull, as you need a flower to score.", Discard(Face.SKULL))


def _lowest_bid(game: GameView) -> Bid:
    return next(move for move in game.moves if isinstance(move, Bid))


def _flowers_on_top(hand: Hand) -> int:
    if Face.SKULL in hand.stack:
        return hand.stack[::-1].index(Face.SKULL)
    return len(hand.stack)
