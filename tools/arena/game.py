"""Matches of one bot against a field."""

from math import sqrt
from random import Random
from typing import NamedTuple

from tests.bots.game import STANDARD, Game


class Score(NamedTuple):
    wins: int
    games: int

    @property
    def share(self):
        return self.wins / self.games

    @property
    def interval(self):
        """Wilson's 95% interval."""
        z = 1.96
        middle = (self.wins + z * z / 2) / (self.games + z * z)
        half = z * sqrt(self.wins * (1 - self.share) + z * z / 4) / (self.games + z * z)
        return max(middle - half, 0), min(middle + half, 1)

    def __str__(self):
        low, high = self.interval
        return f"{self.share:.1%} ({100 * low:.1f}–{100 * high:.1f})"


def match(one, field, games, seats=4, house=STANDARD, seed=1):
    """`one` and `field` make a bot from an rng. Seat 1 leads first, and `one` takes each seat in turn."""
    rng, wins = Random(seed), 0
    for number in range(games):
        place = number % seats
        bots = [(one if n == place else field)(rng) for n in range(seats)]
        wins += Game(bots, rng, house).finish() == place + 1
    return Score(wins, games)
