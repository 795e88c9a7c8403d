"""The bot behind each level."""

from random import Random

from skull_p2p.bots.bot import Bot, Sight
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Move


class RandomBot:
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def observe(self, event: Event) -> None:
        pass

    def choose(self, sight: Sight) -> Move:
        return self._rng.choice(sight.moves)


def make_bot(level: str, rng: Random) -> Bot:
    return RandomBot(rng)
