"""The tutorial's opponents. They let the learner score in round 1 and fall for a trap in round 2."""

from skull_p2p.bots.bot import Bot, Sight
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Bid, Face, Flip, Move, Pass, Place

LEARNER = 1


class Teacher:
    def __init__(self, afterwards: Bot) -> None:
        self._afterwards = afterwards

    def observe(self, event: Event) -> None:
        self._afterwards.observe(event)

    def choose(self, sight: Sight) -> Move:
        table, flower = sight.table, Place(Face.FLOWER)
        take_the_bait = [Bid(table.on_mats)] if table.round == 2 and table.bidder == LEARNER else []
        wishes = [*take_the_bait, flower, Pass(), Flip(LEARNER)] if table.round <= 2 else []
        return next(
            (move for move in wishes if move in sight.moves), None
        ) or self._afterwards.choose(sight)
