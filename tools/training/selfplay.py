"""The first stage of training: a new network plays itself and its sparring partners."""

import numpy as np

from tools.training.learner import Learner, Pace
from tools.training.model import Actor, Critic
from tools.training.rollout import Room
from tools.training.tables import Seating

# How many games are played side by side, and the numbers of seats that they draw from.
ROOMS = {1536: (3, 4, 4, 4, 4, 4), 384: (5, 6), 128: (7, 8, 8, 9, 10, 11, 12)}
MOVES_IN_BATCH = 4
WARM_UP = 5


def pace(step, steps):
    """Ten elevenths of a run go 5/8 of the way down a slope. The rest lets the mix settle."""
    settling = steps // 11
    if steps - step <= settling:
        return Pace(rate=3e-4 * (steps - step) / settling + 3e-5, entropy=0.0025, pull=0.02)
    done = step / ((steps - settling) * 8 / 5)
    rate = 2.5e-3 * (1 - done) ** 1.5 + 3e-5
    return Pace(
        rate=rate * min((step + 1) / WARM_UP, 1),
        entropy=0.002 + 0.005 * (1 - done) + 0.015 * (1 - done) ** 12,
        pull=0.02 * min(done * 8, 1),
    )


def open_rooms(dtype, shrink=1):
    return [
        Room(count // shrink, Seating(np.array(sizes)), dtype) for count, sizes in ROOMS.items()
    ]


class SelfPlay:
    """A stage of a `Run`."""

    def __init__(self, dtype):
        self.learner = Learner(Actor(), Critic(), dtype)
        self._rooms = open_rooms(dtype)

    def step(self, step, steps):
        return self.learner.step(self._rooms, pace(step, steps), MOVES_IN_BATCH)

    def parts(self):
        """All that a checkpoint must hold, the learner first."""
        return [self.learner, *self._rooms]
