"""The simulator's bot. It is cheap, and a seed gives the same game whatever the trained weights."""

from collections import Counter

from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Bid, Face, Flip
from skull_p2p.rules.table import DISCS, Phase


class Guesser:
    """Plays at random, but makes few wild bids and takes sure flowers first, so that games end."""

    def __init__(self, rng):
        self._rng = rng
        self._lost = Counter()
        self._flowers = Counter()  # shown in this round
        self._harmless = set()  # seats that have shown all their discs, and no skull

    def observe(self, event):
        match event:
            case ev.Flipped(seat, Face.FLOWER, forfeit=False):
                self._flowers[seat] += 1
                if self._flowers[seat] == DISCS - self._lost[seat]:
                    self._harmless.add(seat)
            case ev.Lost(seat):
                self._lost[seat] += 1
            case ev.Round():
                self._flowers.clear()

    def choose(self, sight):
        phase = sight.table.phase
        if len(sight.moves) == 1 or phase in (Phase.PICKING, Phase.NAMING):
            return self._rng.choice(sight.moves)
        if phase is Phase.FLIPPING:
            return self._flip(sight)
        bids = [move for move in sight.moves if isinstance(move, Bid)]
        others = [move for move in sight.moves if not isinstance(move, Bid)]
        modest = [
            bid
            for bid in bids
            if bid in (*bids[:2], bids[-1]) or bid.count <= len(sight.hand.stack) + 2
        ]
        return self._rng.choices(modest + others)[0]

    def _flip(self, sight):
        table = sight.table
        for move in sight.moves:
            if table.seat(move.seat).dropped:
                return move
        order = table.living_from(table.leader)
        fears = {seat: self._rng.lognormvariate(0, 2) for seat in order}
        fears.update(dict.fromkeys(self._harmless, 0))
        return Flip(min((seat for seat in order if Flip(seat) in sight.moves), key=fears.get))
