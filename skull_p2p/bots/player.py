"""The bot itself: it puts a sight into the network's terms, and the answer back into a move."""

from random import Random
from typing import NamedTuple

from skull_p2p.bots import features
from skull_p2p.bots.bot import Sight
from skull_p2p.bots.dossier import Dossier
from skull_p2p.bots.memory import Memory
from skull_p2p.bots.neural_net import NeuralNet, Scores, softmax
from skull_p2p.bots.outputs import actions
from skull_p2p.bots.temper import Temper
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Flip, Move
from skull_p2p.rules.table import Phase

# A pick is blind, and a seat that names the leader is already out.
NO_SKILL = (Phase.PICKING, Phase.NAMING)


class Strategy(NamedTuple):
    """A way to play: a network, a temper, and whether it heeds the players' habits."""

    network: NeuralNet
    temper: Temper
    remembers: bool

    def mix(self, sight: Sight, memory: Memory) -> dict[Move, float]:
        """The chance of each move that it might make."""
        plain = _plain_moves(sight)
        if plain:
            return dict.fromkeys(plain, 1 / len(plain))
        scores = self.scores(sight, memory).actions
        moves = actions(sight, features.rows(sight.table, sight.seat))
        bent = [self.temper.bend(sight, move, scores[action]) for action, move in moves.items()]
        return dict(zip(moves.values(), softmax(bent), strict=True))

    def scores(self, sight: Sight, memory: Memory) -> Scores:
        seats = []
        for seat in features.rows(sight.table, sight.seat):
            dossier = memory.dossiers[seat]
            tallies = dossier.tallies if self.remembers else Dossier().tallies
            seats.append(features.seat_inputs(sight, seat, dossier, tallies))
        return self.network(features.table_inputs(sight), seats)


class LearnedBot:
    """A `Bot` that draws each move from a strategy's mix."""

    def __init__(self, strategy: Strategy, memory: Memory, rng: Random) -> None:
        self._strategy = strategy
        self._memory = memory
        self._rng = rng

    def observe(self, event: Event) -> None:
        self._memory.observe(event)

    def choose(self, sight: Sight) -> Move:
        mix = self._strategy.mix(sight, self._memory)
        return self._rng.choices(list(mix), list(mix.values()))[0]


def _plain_moves(sight: Sight) -> list[Move]:
    """The moves to draw from evenly, where everyone can see that there is nothing to weigh.

    A move that only the hand forces is still weighed, or a quick answer would give away a hand with no skull.
    """
    if sight.table.phase in (*NO_SKILL, Phase.SHOWING):
        return list(sight.moves)
    # A dropped seat's discs count as flowers.
    return [
        move
        for move in sight.moves
        if isinstance(move, Flip) and sight.table.seat(move.seat).dropped
    ]
