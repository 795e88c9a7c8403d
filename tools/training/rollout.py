"""Plays many games for a few moves, and works out what each move was worth."""

from typing import NamedTuple

import numpy as np
import torch
from numba import njit

from skull_p2p.bots.features import OWN_ROW
from skull_p2p.rules.table import MAX_SEATS
from tools.training import inputs, tables
from tools.training import state as st

MOVES = 32  # in each game, between two rounds of learning
ACTOR_LAMBDA = 0.7
CRITIC_LAMBDA = 0.85
RIVAL = 0  # the seat of a learner among victims


class Batch(NamedTuple):
    """Decisions to learn from. The first eight fields are those of `Inputs`."""

    table: torch.Tensor
    seats: torch.Tensor
    hidden: torch.Tensor
    legal: torch.Tensor
    rows: torch.Tensor
    face_down: torch.Tensor
    skull_depth: torch.Tensor
    player: torch.Tensor
    action: torch.Tensor
    chance: torch.Tensor  # of that action, when it was drawn
    advantage: torch.Tensor  # what it added to the player's chance of winning
    outlook: torch.Tensor  # each row's chance of winning, with hindsight


class Room:
    """Games of about one size, whose rows are padded to one width."""

    def __init__(self, count, seating, dtype):
        self.games = np.zeros(count, st.GAME)
        self._seating = seating
        width = int(seating.sizes.max())
        self._now = inputs.blank(count, width)
        self._seen = inputs.Inputs(*(_history(array, dtype) for array in self._now))
        self._actions = np.zeros((MOVES, count), np.int64)
        self._chances = np.zeros((MOVES, count), np.float32)
        self._winners = np.zeros((MOVES, count), np.int64)
        self._advantages = np.zeros((MOVES, count), np.float32)
        self._outlooks = np.zeros((MOVES, count, width), np.float32)
        tables.open_tables(self.games, seating)

    @torch.no_grad()
    def play(self, actor, critic, victim=None):
        """`victim` plays the tempered seats. Without one, the actor does."""
        for move in range(MOVES):
            self._look(move)
            scores = self._scores(move, actor, victim).numpy()
            record = self._actions[move], self._chances[move], self._winners[move]
            tables.step(self.games, self._seating, self._now, scores, *record)
        self._look(MOVES)
        values = self._values(critic).numpy()
        rival = st.NOBODY if victim is None else RIVAL
        rows = self._seen.rows.numpy()
        _look_back(values, rows, self._winners, rival, self._advantages, self._outlooks)

    def rival_share(self):
        """Of the games that ended in the last moves, the share that the victims lost."""
        return (self._winners == RIVAL).sum() / max((self._winners != st.NOBODY).sum(), 1)

    def batch(self, first, moves):
        outcomes = self._actions, self._chances, self._advantages, self._outlooks
        fields = *self._seen, *map(torch.from_numpy, outcomes)
        return Batch(*(field[first : first + moves].flatten(0, 1) for field in fields))

    def state(self):
        return torch.from_numpy(self.games.view(np.uint8))

    def restore(self, state):
        self.games.view(np.uint8)[:] = state.numpy()

    def _look(self, move):
        inputs.look(self.games, self._now)
        for history, array in zip(self._seen, self._now, strict=True):
            history[move].copy_(torch.from_numpy(array))

    def _scores(self, move, actor, victim):
        table, seats = self._seen.table[move], self._seen.seats[move]
        if victim is None:
            return actor(table, seats)[0]
        scores = torch.empty(self._now.legal.shape)
        for network, player in (actor, st.LEARNER), (victim, st.TEMPERED):
            own = torch.from_numpy(np.flatnonzero(self._now.player == player))
            scores[own] = network(table.index_select(0, own), seats.index_select(0, own))[0]
        return scores

    def _values(self, critic):
        together = max(1024 // len(self.games), 1)
        parts = [field.split(together) for field in self._seen[:3]]
        scores = [
            critic(*(field.flatten(0, 1) for field in part)) for part in zip(*parts, strict=True)
        ]
        return torch.cat(scores).T.contiguous().softmax(0).T.reshape(self._seen.rows.shape)


def _history(array, dtype):
    now = torch.from_numpy(array)
    return torch.zeros(
        (MOVES + 1, *now.shape), dtype=dtype if now.is_floating_point() else now.dtype
    )


@njit(cache=True)
def _look_back(values, rows, winners, rival, advantages, outlooks):
    """Lambda returns, for every seat at once. The only reward is the win.

    Where there is a `rival`, the other seats are one network, which wins whenever it does not.
    """
    moves, games, width = outlooks.shape
    for_actor = np.zeros(MAX_SEATS)
    for_critic = np.zeros(MAX_SEATS)
    value = np.zeros(MAX_SEATS)
    for game in range(games):
        for move in range(moves, -1, -1):
            value[:] = 0
            for row in range(width):
                if rows[move, game, row] != st.NOBODY:
                    value[rows[move, game, row]] = values[move, game, row]
            if move == moves:
                for_actor[:] = value
                for_critic[:] = value
                continue
            if winners[move, game] != st.NOBODY:
                for_actor[:] = 0
                for_actor[winners[move, game]] = 1
                for_critic[:] = for_actor
            own = rows[move, game, OWN_ROW]
            if rival in (st.NOBODY, own):
                advantages[move, game] = for_actor[own] - value[own]
            else:
                advantages[move, game] = value[rival] - for_actor[rival]
            for row in range(width):
                seat = rows[move, game, row]
                outlooks[move, game, row] = 0 if seat == st.NOBODY else for_critic[seat]
            for seat in range(MAX_SEATS):
                for_actor[seat] += (1 - ACTOR_LAMBDA) * (value[seat] - for_actor[seat])
                for_critic[seat] += (1 - CRITIC_LAMBDA) * (value[seat] - for_critic[seat])
