"""The shipped network as the trainer's tools need it."""

from functools import cache
from pathlib import Path

from skull_p2p import bots
from skull_p2p.bots.levels import strategy
from skull_p2p.bots.weights import FILE_NAME
from tools.training import files
from tools.training.matches import Networked
from tools.training.model import Actor, Critic

ACTOR = Path(bots.__file__).with_name(FILE_NAME)
# The critic that trained it. A best response starts from both, and so wastes no time.
CRITIC = Path(__file__).with_name("critic.bin")


@cache
def level(name):
    plain = strategy(name)
    return Networked(actor(), plain.temper, plain.remembers)


def actor():
    return files.read(Actor(), ACTOR)


def critic():
    return files.read(Critic(), CRITIC)
