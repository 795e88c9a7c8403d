"""The trainer's two random generators, seeded together."""

import numpy as np
import torch

from tools.training import rules


def seed_all(*numbers):
    """Each step has a seed of its own, so a resumed run goes as an unbroken one would."""
    seed = int(np.random.SeedSequence(numbers).generate_state(1)[0])
    torch.manual_seed(seed)
    rules.seed(seed)
