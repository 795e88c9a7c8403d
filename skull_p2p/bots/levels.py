"""The bot behind each level. All play from one network, with more or less care."""

from random import Random

from skull_p2p.bots.bot import Bot
from skull_p2p.bots.evening import Past
from skull_p2p.bots.memory import Memory
from skull_p2p.bots.network import shipped
from skull_p2p.bots.player import Player, Strategy
from skull_p2p.bots.temper import Temper

TEMPERS = {
    "easy": Temper(care=0.4, flip_care=0.1, raising=2.0),
    "normal": Temper(care=0.6, flip_care=0.5, raising=1.0),
    "hard": Temper(),
}


def strategy(level: str) -> Strategy:
    """The first call reads the network from disk, so that no decision has to."""
    return Strategy(shipped(), TEMPERS[level], remembers=level == "hard")


def make_bot(level: str, rng: Random, past: Past | None = None) -> Bot:
    """Without a `past` from an `EveningMemory`, the bot meets everyone as a stranger."""
    memory = past.new_memory() if past else Memory()
    return Player(strategy(level), memory, rng)
