"""The tutorial's voice: one piece of advice for the moment at hand. `bots/teacher.py` sets up the first lessons."""

from skull_p2p.console.sentences import plural
from skull_p2p.console.view import View
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Pass, Pick, Place

_LATER = (
    "From here on the bots play for real. Watch what each has shown before: people repeat themselves.",
    "Passing is often right. Let someone else walk into the skull.",
    "Each flower on your own mat is one less that you must find elsewhere.",
    "With friends, talk! Half of Skull is daring them to flip your disc.",
)


def advice(view: View) -> str:
    if view.over:
        seen = any(Face.SKULL in shown for shown in view.reads.shown.values())
        skull = "" if seen else "No skull showed this time: flipping one costs a disc for good. "
        return f"{skull}That is all of Skull. Next, try skull-p2p practice, or skull-p2p host with friends."
    if not view.prompt or view.hidden:
        return ""
    match view.prompt.moves[0]:
        case Pick():
            return "Your trap worked! They lose a disc for good. You pick it blind, so any number will do."
        case Discard():
            return "You flipped your own skull, so you choose what to lose. Most players keep the skull."
        case Lead():
            return "You are out, but you still name who starts the next round."
        case Flip():
            return "Your own discs went first. Now choose among the others. Who would have hidden a skull?"
        case _:
            return (
                _first_lesson(view)
                if view.round == 1
                else _second_lesson(view)
                if view.round == 2
                else _later(view)
            )


def _kinds(view: View) -> set[type]:
    return {type(move) for move in view.prompt.moves} if view.prompt else set()


def _stack(view: View) -> tuple[Face, ...]:
    return view.hand.stack if view.hand else ()


def _first_lesson(view: View) -> str:
    stack = _stack(view)
    if not stack:
        return "Lesson 1: score. You win points by flipping flowers, your own first. So put down a flower."
    if Face.SKULL in stack and Pass not in _kinds(view):
        return "A bidder flips their own discs first, and you have a skull there. Cover it with a flower, or bid 1."
    if Face.SKULL in stack or view.bid:
        return _later(view)
    count = len(stack) + 1
    return f"Bid {count}: a promise to flip {count} flowers. You have {len(stack)} yourself, so you must find one more."


def _second_lesson(view: View) -> str:
    if not _stack(view) and view.hand and not view.hand.skulls:
        return "Lesson 2: the bluff. Your skull is gone, but nobody knows. Play as if you still had it."
    if not _stack(view):
        return "Lesson 2: the trap. Whoever flips a skull loses a disc. Put down your skull."
    if Face.SKULL not in _stack(view):
        return _later(view)
    if Pass in _kinds(view):
        return "Someone has bid. Pass, and let them flip."
    return "Now bluff: bid 1. It is a risk, but they will think your disc is safe, outbid you, and flip it."


def _later(view: View) -> str:
    hand, kinds = view.hand, _kinds(view)
    if not hand:
        return ""
    if not hand.flowers:
        return "A lone skull can't win a challenge. Pass, and let the others trip over it."
    if Pass in kinds and Face.SKULL in hand.stack:
        return "Your skull is down, and you would have to flip it first. Pass, and hope that they pick yours."
    if Bid in kinds and Face.SKULL in hand.stack:
        return "Your skull is down. A low bid is a bluff, but if everyone passes you must flip it yourself."
    if Place in kinds and hand.stack and hand.flowers + hand.skulls == 2:
        return "With two discs left, showing both would tell everyone your whole hand."
    if not hand.stack and not hand.skulls:
        return "Nobody knows that your skull is gone. Play as if you still had it."
    if Pass in kinds:
        elsewhere = plural(max(0, view.bid + 1 - len(hand.stack)), "flower")
        return f"The highest bidder must flip. To raise you must find {elsewhere} on other mats; if in doubt, pass."
    return _LATER[(view.round - 3) % len(_LATER)]
