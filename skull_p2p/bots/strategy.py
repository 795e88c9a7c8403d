"""A mixed strategy: the trained table, played with a temper."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from skull_p2p.bots import abstraction
from skull_p2p.bots.abstraction import Options
from skull_p2p.bots.reading import Reading
from skull_p2p.bots.spot import Secret, Setting, Spot
from skull_p2p.bots.weights import Weights, softmax


class Temper(NamedTuple):
    """Scores count in fair shares: with four seats living, 1.0 is a quarter of a win."""

    temperature: float  # an action that scores this much less is played e times less often
    hunch: float  # the spread of the random factor on each stack's risk when flipping
    learns_habits: bool = True
    boldness: float = 0.0  # added to the score of every bid


@dataclass(eq=False)
class Strategy:
    weights: Weights
    temper: Temper

    def read(self, setting: Setting) -> Reading:
        if not self.temper.learns_habits:
            setting = setting._replace(seats=tuple(seat.without_habits() for seat in setting.seats))
        return Reading(self.weights, setting)

    def options(self, reading: Reading, spot: Spot, secret: Secret) -> Options:
        return abstraction.options(reading, spot, secret)

    def odds(self, options: Options) -> list[float]:
        """The chance of playing each option."""
        score, bold = self.weights.score, self.temper.boldness
        scores = [score(keys) + bold * (action > 0) for action, keys in options.items()]
        return softmax(scores, self.temper.temperature)

    def hunches(self, count: int, rng: Random) -> list[float]:
        return [rng.lognormvariate(0, self.temper.hunch) for _ in range(count)]
