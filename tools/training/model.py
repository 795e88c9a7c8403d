"""`skull_p2p.bots.neural_net` in PyTorch, as the actor that ships and the critic that trains it."""

import torch
from torch import nn

from skull_p2p.bots.features import SEAT_INPUTS, TABLE_INPUTS
from skull_p2p.bots.neural_net import NEAR_ROWS
from skull_p2p.bots.outputs import FLIP_ROW
from skull_p2p.rules.table import DISCS
from tools.training.inputs import HIDDEN_INPUTS

NEVER = -1e4  # the score of what cannot happen


class Body(nn.Module):
    """Reads every seat with the same weights, weighs the whole table, and returns to each seat."""

    def __init__(self, seat_inputs, seat_units, trunk_units, seat_outputs):
        super().__init__()
        self.context = nn.Linear(TABLE_INPUTS, seat_units)
        self.seat1 = nn.Linear(seat_inputs, seat_units, bias=False)
        self.seat2 = nn.Linear(seat_units, seat_units, bias=False)
        self.trunk1 = nn.Linear(TABLE_INPUTS + (NEAR_ROWS + 1) * seat_units, 128)
        self.trunk2 = nn.Linear(128, trunk_units)
        self.verdict = nn.Linear(trunk_units, 32)
        self.seat3 = nn.Linear(seat_units, 32, bias=False)
        self.seat_out = nn.Linear(32, seat_outputs, bias=False)
        for layer in self.children():
            nn.init.orthogonal_(layer.weight)
        self.seat_out.weight.data *= 0.1

    def read(self, table, seats):
        present = seats[:, :, :1]
        first = self.seat1(seats).addcmul_(self.context(table)[:, None], present).relu_()
        read = self.seat2(first).relu_()  # with no bias, a row of padding stays zero
        everyone = read.sum(1) * present.sum(1).rsqrt()
        joined = torch.cat([table, read[:, :NEAR_ROWS].flatten(1), everyone], 1)
        trunk = self.trunk2(self.trunk1(joined).relu_()).relu_()
        last = self.seat3(read).add_(self.verdict(trunk)[:, None]).relu_()
        return trunk, self.seat_out(last).float()


class Actor(Body):
    """Scores each action, and each depth at which a seat's skull may lie."""

    def __init__(self):
        super().__init__(SEAT_INPUTS, seat_units=64, trunk_units=128, seat_outputs=1 + DISCS)
        self.action_out = nn.Linear(128, FLIP_ROW)
        self.action_out.weight.data *= 0.1

    def forward(self, table, seats):
        trunk, by_seat = self.read(table, seats)
        scores = torch.cat([self.action_out(trunk).float(), by_seat[:, :, 0]], 1)
        return scores, by_seat[:, :, 1:]


class Critic(Body):
    """Sees the hidden discs too, and scores each seat's chance of winning."""

    def __init__(self):
        super().__init__(SEAT_INPUTS + HIDDEN_INPUTS, seat_units=48, trunk_units=64, seat_outputs=1)

    def forward(self, table, seats, hidden):
        _, by_seat = self.read(table, torch.cat([seats, hidden], 2))
        return by_seat[:, :, 0].masked_fill(seats[:, :, 0] == 0, NEVER)


def log_odds(scores, legal):
    """The log of each action's chance, with actions first: PyTorch is slow along a short last axis."""
    return scores.masked_fill(~legal, NEVER).T.contiguous().log_softmax(0)


def skull_log_odds(depths, face_down):
    """The log of the chance of no skull, then of one at each depth, along the first axis."""
    depths = depths.permute(2, 0, 1)
    absent = torch.arange(DISCS)[:, None, None] >= face_down
    none = torch.zeros_like(depths[:1])
    return torch.cat([none, depths.masked_fill(absent, NEVER)]).log_softmax(0)
