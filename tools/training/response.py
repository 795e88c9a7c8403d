"""A best response: a learner that trains against three copies of one fixed bot, to beat them."""

import time
from copy import deepcopy

import numpy as np
import torch
from tqdm import tqdm

from skull_p2p.bots.temper import Temper
from tools.training.learner import Learner, Pace
from tools.training.matches import Networked
from tools.training.rollout import Room
from tools.training.seeds import seed_all
from tools.training.tables import Seating

SEATS = 4
GAMES = 2048
MOVES_IN_BATCH = 4
GREEDY = Temper(care=1000.0, flip_care=1000.0)


def pace(minutes):
    """It does not depend on the length of the run, so a long run passes through each shorter one."""
    return Pace(rate=1.5e-3 / (1 + minutes / 3), entropy=0.002 + 0.006 / (1 + minutes), pull=0.0)


def respond(victim, actor, critic, stops, seed, dtype):
    """Train `actor` and `critic`. At each stop, in CPU minutes, give the steps and the player.

    The player always makes its best move. Time that the caller spends with it is not counted.
    """
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    seed_all(seed)
    learner = Learner(actor, critic, dtype, averaging=0.15)
    seating = Seating(np.array([SEATS]), True, np.array(victim.temper), not victim.remembers)
    rooms = [Room(GAMES, seating, dtype)]
    opponent = deepcopy(victim.actor).to(dtype)
    rooms[0].play(deepcopy(actor).to(dtype), deepcopy(critic).to(dtype), opponent)  # compiles
    minutes, steps = 0.0, 0
    with tqdm(total=round(60 * max(stops)), unit="CPU s", mininterval=1) as bar:
        for stop in stops:
            while minutes < stop:
                began = time.process_time()
                steps += 1
                seed_all(seed, steps)
                learner.step(rooms, pace(minutes), MOVES_IN_BATCH, opponent)
                minutes += (time.process_time() - began) / 60
                bar.update(min(round(60 * minutes), bar.total) - bar.n)
            yield steps, Networked(learner.average, GREEDY)
