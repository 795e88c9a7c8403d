"""The bot behind each level. All play from one network, with more or less care."""

from random import Random

from skull_p2p.bots.bot import Bot
from skull_p2p.bots.memory import Memory, Past
from skull_p2p.bots.neural_net import shipped
from skull_p2p.bots.player import LearnedBot, Strategy
from skull_p2p.bots.temper import Temper

# The lower levels err as newcomers do: they want to score, so they lay too few skulls, bid too
# keenly on flowers, and flip on a hunch.
TEMPERS = {
    "easy": Temper(care=0.3, flip_care=0.05, first_skull=-1.4, raising=3.4, leaping=1.4),
    "normal": Temper(care=0.6, flip_care=0.3, first_skull=-0.75, raising=2.5, leaping=0.7),
    "hard": Temper(),
}


def strategy(level: str) -> Strategy:
    """The first call reads the network from disk, so that no decision has to."""
    return Strategy(shipped(), TEMPERS[level], remembers=level == "hard")


def make_bot(level: str, rng: Random, past: Past | None = None) -> Bot:
    """Without a `past` from an `EveningMemory`, the bot meets everyone as a stranger."""
    return LearnedBot(strategy(level), Memory(past), rng)
