"""How a player departs from the network's own mix."""

from typing import NamedTuple

from skull_p2p.bots.bot import Sight
from skull_p2p.rules.legal import lowest_bid
from skull_p2p.rules.moves import Bid, Face, Flip, Move, Place
from skull_p2p.rules.table import Phase


class Temper(NamedTuple):
    """A *care* multiplies the network's scores, and a leaning is added to the moves that it names."""

    care: float = 1.0
    flip_care: float = 1.0
    first_skull: float = 0.0  # to lay the skull first
    piling: float = 0.0  # to add a disc
    added_skull: float = 0.0  # to make that disc the skull
    raising: float = 0.0  # to raise over flowers
    bluffing: float = 0.0  # to raise over its own skull
    leaping: float = 0.0  # to bid more than it must

    def bend(self, sight: Sight, move: Move, score: float) -> float:
        """The score of `move` for a player of this temper."""
        if isinstance(move, Flip):
            return score * self.flip_care
        return score * self.care + self._leaning(sight, move)

    def _leaning(self, sight: Sight, move: Move) -> float:
        opening = sight.table.phase is Phase.OPENING
        match move:
            case Place(Face.SKULL) if opening:
                return self.first_skull
            case Place(Face.SKULL):
                return self.piling + self.added_skull
            case Place() if not opening:
                return self.piling
            case Bid(count) if count > lowest_bid(sight.table, sight.seat):
                return self._keenness(sight) + self.leaping
            case Bid():
                return self._keenness(sight)
        return 0.0

    def _keenness(self, sight: Sight) -> float:
        if sight.table.phase is not Phase.BIDDING:
            return 0.0
        if Face.SKULL in sight.hand.stack:
            return self.bluffing
        return self.raising
