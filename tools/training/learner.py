"""Proximal policy optimisation, with a pull toward a moving average of the weights.

Plain self-play circles round a mixed strategy, as in rock, paper, scissors. The pull, taken from
magnetic mirror descent, damps that. The average is what ships.
"""

from copy import deepcopy
from typing import NamedTuple

import torch
from torch.overrides import TorchFunctionMode

from tools.training import state as st
from tools.training.model import log_odds, skull_log_odds
from tools.training.rollout import MOVES, Batch

CLIP = 0.2
POLICY_WEIGHT = 10.0  # advantages are chances of winning, and so are small
SKULL_WEIGHT = 0.3
ROUND_TO = 32  # PyTorch compiles a matrix product for each new size, so sizes are kept few
AVERAGING = 0.04  # how far the average moves toward the actor in each step


class Pace(NamedTuple):
    """The settings that change as a run goes on. The last two are in chances of winning a nat."""

    rate: float
    entropy: float
    pull: float


class _Precision(TorchFunctionMode):
    """PyTorch's Muon always works in bfloat16, which is very slow without the instructions for it."""

    def __init__(self, dtype):
        super().__init__()
        self._dtype = dtype

    def __torch_function__(self, function, types, args=(), kwargs=None):
        if function is torch.Tensor.bfloat16:
            return args[0].to(self._dtype, copy=True)
        return function(*args, **kwargs or {})


class Learner:
    """An actor and its critic. Each has exact weights, and a working copy in the faster `dtype`."""

    def __init__(self, actor, critic, dtype, averaging=AVERAGING):
        self._averaging = averaging
        self._precision = _Precision(dtype)
        self.exact = torch.nn.ModuleList([actor, critic])
        self.average = deepcopy(actor).requires_grad_(False)
        self.optimisers = _optimisers(self.exact)
        self._working = deepcopy(self.exact).to(dtype)
        self._magnet = deepcopy(self.average).to(dtype)

    @property
    def player(self):
        """The actor as it now plays, for another learner to face."""
        return self._working[0]

    def state(self):
        return {
            "exact": self.exact.state_dict(),
            "average": self.average.state_dict(),
            "optimisers": [optimiser.state_dict() for optimiser in self.optimisers],
        }

    def restore(self, state):
        self.exact.load_state_dict(state["exact"])
        self._working.load_state_dict(state["exact"])
        self.average.load_state_dict(state["average"])
        for optimiser, saved in zip(self.optimisers, state["optimisers"], strict=True):
            optimiser.load_state_dict(saved)

    def step(self, rooms, pace, moves_in_batch, victim=None, defended=()):
        """Play in every room, and learn from it. Gives the mean of each loss.

        It also learns from the `defended` rooms, where it has just been another learner's victim.
        """
        self._magnet.load_state_dict(self.average.state_dict())
        for room in rooms:
            room.play(*self._working, victim)
        for optimiser in self.optimisers:
            optimiser.param_groups[0]["lr"] = pace.rate
        firsts = torch.randperm(MOVES // moves_in_batch) * moves_in_batch
        losses = [
            self._learn(
                [room.batch(first, moves_in_batch) for room in rooms],
                [room.batch(first, moves_in_batch) for room in defended],
                pace,
            )
            for first in firsts.tolist()
        ]
        for mean, weight in zip(self.average.parameters(), self.exact[0].parameters(), strict=True):
            mean.lerp_(weight.detach(), self._averaging)
        means = torch.stack(losses).mean(0).tolist()
        return dict(zip(("critic", "skulls", "entropy", "drift"), means, strict=True))

    def _learn(self, batches, defences, pace):
        decisions = sum(len(batch.action) for batch in batches)
        totals = torch.zeros(4)
        for batch in batches:
            critic = self._critic_loss(batch)
            (critic / decisions).backward()
            policy, skulls, entropy, drift = self._actor_terms(_of(st.LEARNER, batch), pace)
            ((POLICY_WEIGHT * policy + SKULL_WEIGHT * skulls) / decisions).backward()
            totals += torch.stack([critic, skulls, entropy, drift]).detach()
        for batch in defences:
            policy, *_ = self._actor_terms(_of(st.TEMPERED, batch), pace)
            (POLICY_WEIGHT * policy / decisions).backward()
        pairs = list(zip(self.exact.parameters(), self._working.parameters(), strict=True))
        for exact, working in pairs:
            exact.grad = working.grad.float()
            working.grad = None
        for network in self.exact:
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        with self._precision:
            for optimiser in self.optimisers:
                optimiser.step()
        for exact, working in pairs:
            working.data.copy_(exact.data)
        return totals / decisions

    def _critic_loss(self, batch):
        scores = self._working[1](batch.table, batch.seats, batch.hidden)
        return -(scores.T.contiguous().log_softmax(0) * batch.outlook.T).sum()

    def _actor_terms(self, batch, pace):
        scores, depths = self._working[0](batch.table, batch.seats)
        logs = log_odds(scores, batch.legal)
        ratio = logs.gather(0, batch.action[None])[0].exp() / batch.chance
        clipped = ratio.clamp(1 - CLIP, 1 + CLIP)
        gain = torch.minimum(ratio * batch.advantage, clipped * batch.advantage).sum()
        odds = logs.clamp(min=-30).exp() * batch.legal.T
        entropy = -(odds * logs).sum()
        drift = torch.zeros(())
        if pace.pull:
            magnet = log_odds(self._magnet(batch.table, batch.seats)[0], batch.legal)
            drift = (odds * (logs - magnet)).sum()
        skulls = -skull_log_odds(depths, batch.face_down).gather(0, batch.skull_depth[None])
        policy = pace.pull * drift - pace.entropy * entropy - gain
        return policy, skulls.sum() / batch.seats.shape[1], entropy, drift


def _optimisers(networks):
    """Muon for the inner matrices, and Adam for the biases and the outputs."""
    inner, rest = [], []
    for name, weights in networks.named_parameters():
        if weights.ndim == 2 and "_out" not in name:
            inner.append(weights)
        else:
            rest.append(weights)
    return (
        torch.optim.Muon(inner, weight_decay=0.03, momentum=0.9, adjust_lr_fn="match_rms_adamw"),
        torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True),
    )


def _of(player, batch):
    own = (batch.player == player).nonzero()[:, 0]
    if len(own) > ROUND_TO:
        own = own[len(own) % ROUND_TO :]
    return Batch(*(field.index_select(0, own) for field in batch))
