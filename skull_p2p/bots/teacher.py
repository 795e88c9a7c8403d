"""The tutorial's opponents. They leave nothing to chance, so its lessons always come out the same.

They put down flowers, let the learner open the bidding, and pass. Only in one round do they raise,
and walk into the learner's disc. In any other their bid is sure to score, so a game soon ends.
"""

from skull_p2p.bots.bot import Sight
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Bid, Face, Flip, Move, Pass, Place
from skull_p2p.rules.table import Phase

LEARNER = 1
FOOLED_IN_ROUND = 2


class Teacher:
    """A bot whose move follows from the table alone, so it can take up a game at any point."""

    def observe(self, event: Event) -> None:
        """It needs no memory."""

    def choose(self, sight: Sight) -> Move:
        for move in _preferred_moves(sight):
            if move in sight.moves:
                return move
        return sight.moves[0]


def _preferred_moves(sight: Sight) -> list[Move]:
    table = sight.table
    if table.phase is Phase.STACKING:
        bids: list[Move] = [move for move in sight.moves if isinstance(move, Bid)]
        learner = table.seat(LEARNER)
        if learner.alive and learner.placed == 1:
            return [Place(Face.FLOWER), *bids]
        return bids
    if table.round == FOOLED_IN_ROUND and table.bidder == LEARNER:
        beyond_its_own_mat = table.seat(sight.seat).placed + 1
        return [Bid(max(table.bid + 1, beyond_its_own_mat))]
    return [Place(Face.FLOWER), Pass(), Flip(LEARNER)]
