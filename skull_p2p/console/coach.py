"""The tutorial's voice: advice for the moment at hand. `bots/teacher.py` sets up the lessons."""

from skull_p2p.console.game_view import GameView
from skull_p2p.console.grammar import plural
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Pass, Pick, Place

_LATER = (
    "From here on the bots play for real."
    " Watch what each has shown before: people repeat themselves.",
    "Passing is often right. Let someone else walk into the skull.",
    "Each flower on your own mat is one less that you must find elsewhere.",
    "With friends, talk! Half of Skull is daring them to flip your disc.",
)


def advice(game: GameView, hidden: bool) -> str:
    if game.over:
        return f"Coach: {_farewell(game)}"
    if not game.prompt or hidden:
        return ""
    return f"Coach: {_on_the_move(game, game.prompt.hand)}"


def _farewell(game: GameView) -> str:
    text = "That is all of Skull. Next, try skull-p2p practice, or skull-p2p host with friends."
    if any(Face.SKULL in shown for shown in game.reads.shown.values()):
        return text
    return f"No skull showed this time: flipping one costs a disc for good. {text}"


def _on_the_move(game: GameView, hand: Hand) -> str:
    if _may(game, Pick):
        return (
            "Your trap worked! They lose a disc for good. You pick it blind, so any number will do."
        )
    if _may(game, Discard):
        return (
            "You flipped your own skull, so you choose what to lose. Most players keep the skull."
        )
    if _may(game, Lead):
        return "You are out, but you still name who starts the next round."
    if _may(game, Flip):
        return (
            "Your own discs went first. Now choose among the others. Who would have hidden a skull?"
        )
    if game.round == 1:
        return _first_lesson(game, hand)
    if game.round == 2:
        return _second_lesson(game, hand)
    return _later(game, hand)


def _may(game: GameView, kind: type) -> bool:
    return any(isinstance(move, kind) for move in game.moves)


def _first_lesson(game: GameView, hand: Hand) -> str:
    if not hand.stack:
        return (
            "Lesson 1: score. You win points by flipping flowers, your own first."
            " So put down a flower."
        )
    if Face.SKULL in hand.stack and not _may(game, Pass):
        return (
            "A bidder flips their own discs first, and you have a skull there."
            " Cover it with a flower, or bid 1."
        )
    if Face.SKULL in hand.stack or game.bid:
        return _later(game, hand)
    count = len(hand.stack) + 1
    return (
        f"Bid {count}: a promise to flip {count} flowers."
        f" You have {len(hand.stack)} yourself, so you must find one more."
    )


def _second_lesson(game: GameView, hand: Hand) -> str:
    if not hand.stack and not hand.skulls:
        return (
            "Lesson 2: the bluff. Your skull is gone, but nobody knows."
            " Play as if you still had it."
        )
    if not hand.stack:
        return "Lesson 2: the trap. Whoever flips a skull loses a disc. Put down your skull."
    if Face.SKULL not in hand.stack:
        return _later(game, hand)
    if _may(game, Pass):
        return "Someone has bid. Pass, and let them flip."
    return (
        "Now bluff: bid 1."
        " It is a risk, but they will think your disc is safe, outbid you, and flip it."
    )


def _later(game: GameView, hand: Hand) -> str:
    if not hand.flowers:
        return "A lone skull can't win a challenge. Pass, and let the others trip over it."
    if _may(game, Pass) and Face.SKULL in hand.stack:
        return (
            "Your skull is down, and you would have to flip it first."
            " Pass, and hope that they pick yours."
        )
    if _may(game, Bid) and Face.SKULL in hand.stack:
        return (
            "Your skull is down."
            " A low bid is a bluff, but if everyone passes you must flip it yourself."
        )
    if _may(game, Place) and hand.stack and hand.flowers + hand.skulls == 2:
        return "With two discs left, showing both would tell everyone your whole hand."
    if not hand.stack and not hand.skulls:
        return "Nobody knows that your skull is gone. Play as if you still had it."
    if _may(game, Pass):
        elsewhere = plural(max(0, game.bid + 1 - len(hand.stack)), "flower")
        return (
            "The highest bidder must flip."
            f" To raise you must find {elsewhere} on other mats; if in doubt, pass."
        )
    return _LATER[(game.round - 3) % len(_LATER)]
