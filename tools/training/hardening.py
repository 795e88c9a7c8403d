"""The second stage of training: rivals look for the network's weak spots, and it mends them.

Self-play learns little about lines that it seldom plays itself, and a best response lives on
those. Here each rival is such a response, in the making, against three copies of the network. The
network goes on with self-play, and also learns from those games how to make the rival lose. This
is exploitability descent. A rival that has had its time is replaced by a fresh one.
"""

from copy import deepcopy

import numpy as np

from skull_p2p.bots.temper import Temper
from tools.training import response, selfplay
from tools.training.learner import Learner, Pace
from tools.training.rollout import Room
from tools.training.tables import Seating

RIVALS = 2
RIVAL_GAMES = 1024
RIVAL_LIFE = 300  # steps
RIVAL_STEPS_IN_MINUTE = 100
RATE = 6e-4
ENTROPY = 0.003


def pace(step, steps):
    rate = RATE * min(2 * (1 - step / steps), 1) + 3e-5
    return Pace(rate * min((step + 1) / selfplay.WARM_UP, 1), entropy=ENTROPY, pull=0.02)


class Hardening:
    """A stage of a `Run`, which goes on from a trained actor and its critic."""

    def __init__(self, actor, critic, dtype):
        self.learner = Learner(actor, critic, dtype)
        self._dtype = dtype
        self._rooms = selfplay.open_rooms(dtype, shrink=2)
        seating = Seating(np.array([response.SEATS]), True, np.array(Temper()))
        self._rival_rooms = [Room(RIVAL_GAMES, seating, dtype) for _ in range(RIVALS)]
        self._rivals = [self._new_rival() for _ in range(RIVALS)]

    def step(self, step, steps):
        for number, room in enumerate(self._rival_rooms):
            age = min((step + number * RIVAL_LIFE // RIVALS) % RIVAL_LIFE, step)
            if age == 0:
                self._rivals[number] = self._new_rival()
            rival_pace = response.pace(age / RIVAL_STEPS_IN_MINUTE)
            self._rivals[number].step(
                [room], rival_pace, selfplay.MOVES_IN_BATCH, victim=self.learner.player
            )
        losses = self.learner.step(
            self._rooms, pace(step, steps), selfplay.MOVES_IN_BATCH, defended=self._rival_rooms
        )
        return losses | {"rival": max(room.rival_share() for room in self._rival_rooms)}

    def parts(self):
        """All that a checkpoint must hold, the learner first."""
        return [self.learner, *self._rooms, *self._rivals, *self._rival_rooms]

    def _new_rival(self):
        return Learner(*deepcopy(self.learner.exact), self._dtype)
