"""The bot behind each level. All play from one trained table, with more or less care."""

from random import Random

from skull_p2p.bots.bot import Bot
from skull_p2p.bots.player import Player
from skull_p2p.bots.strategy import Strategy, Temper
from skull_p2p.bots.weights import shipped

TEMPERS = {
    "easy": Temper(temperature=0.3, hunch=2.0, learns_habits=False),
    "normal": Temper(temperature=0.08, hunch=0.6, learns_habits=False, boldness=0.03),
    "hard": Temper(temperature=0.04, hunch=0.45),
}


def make_bot(level: str, rng: Random) -> Bot:
    """The first call reads the table from disk, so that no decision has to."""
    return Player(Strategy(shipped(), TEMPERS[level]), rng)
