"""The run that makes the shipped network."""

import time

import numpy as np
import torch
from tqdm import tqdm

from tools.training import rules
from tools.training.learner import Learner, Pace
from tools.training.model import Actor, Critic
from tools.training.rollout import MOVES, Room
from tools.training.tables import Seating

# How many games are played side by side, and the numbers of seats that they draw from.
ROOMS = {1536: (3, 4, 4, 4, 4, 4), 384: (5, 6), 128: (7, 8, 8, 9, 10, 11, 12)}
DECISIONS_IN_STEP = sum(ROOMS) * MOVES
MOVES_IN_BATCH = 4
WARM_UP = 5
CHECKPOINT_EVERY = 50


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


def seed_all(*numbers):
    """Each step has a seed of its own, so a resumed run goes as an unbroken one would."""
    seed = int(np.random.SeedSequence(numbers).generate_state(1)[0])
    torch.manual_seed(seed)
    rules.seed(seed)


def train(steps, seed, dtype, folder, resume=None):
    """Gives the learner. Checkpoints go in `folder`, and `resume` is one to go on from."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    seed_all(seed)
    learner = Learner(Actor(), Critic(), dtype)
    rooms = [Room(count, Seating(np.array(sizes)), dtype) for count, sizes in ROOMS.items()]
    first = _restore(resume, learner, rooms) if resume else 0
    folder.mkdir(parents=True, exist_ok=True)
    bar = tqdm(range(first, steps), initial=first, total=steps, unit="step", mininterval=1)
    for step in bar:
        seed_all(seed, step + 1)
        losses = learner.step(rooms, pace(step, steps), MOVES_IN_BATCH)
        bar.set_postfix(losses, cpu_minutes=time.process_time() / 60, refresh=False)
        if (step + 1) % CHECKPOINT_EVERY == 0 or step + 1 == steps:
            _save(folder / f"{step + 1}.pt", step + 1, learner, rooms)
    return learner


def _save(path, step, learner, rooms):
    checkpoint = {
        "step": step,
        "exact": learner.exact.state_dict(),
        "average": learner.average.state_dict(),
        "optimisers": [optimiser.state_dict() for optimiser in learner.optimisers],
        "games": [torch.from_numpy(room.games.view(np.uint8)) for room in rooms],
    }
    unfinished = path.with_suffix(".part")
    torch.save(checkpoint, unfinished)
    unfinished.replace(path)


def _restore(path, learner, rooms):
    checkpoint = torch.load(path)
    learner.exact.load_state_dict(checkpoint["exact"])
    learner.average.load_state_dict(checkpoint["average"])
    for optimiser, state in zip(learner.optimisers, checkpoint["optimisers"], strict=True):
        optimiser.load_state_dict(state)
    for room, games in zip(rooms, checkpoint["games"], strict=True):
        room.games.view(np.uint8)[:] = games.numpy()
    return checkpoint["step"]
