"""The run that makes the shipped network: self-play, then hardening, with checkpoints."""

import time
from pathlib import Path
from typing import NamedTuple

import torch
from torch.nn.utils import parameters_to_vector, vector_to_parameters
from tqdm import tqdm

from tools.training import files
from tools.training.hardening import Hardening
from tools.training.seeds import seed_all
from tools.training.selfplay import SelfPlay

CHECKPOINT_EVERY = 50


class Run(NamedTuple):
    """One seeded run. Its steps are numbered through both stages."""

    self_play: int
    hardening: int
    seed: int
    dtype: torch.dtype
    folder: Path

    def train(self, resume=None):
        """Gives the actor and its critic. `resume` is a checkpoint, or the first stage's network."""
        torch.set_num_threads(1)
        torch.set_flush_denormal(True)
        self.folder.mkdir(parents=True, exist_ok=True)
        if resume and resume.suffix == ".bin":
            return self._harden(resume, None)
        checkpoint = torch.load(resume) if resume else None
        network = self.folder / "self-play.bin"
        if not checkpoint or checkpoint["step"] <= self.self_play:
            seed_all(self.seed)
            learner = self._go(SelfPlay(self.dtype), 0, self.self_play, checkpoint)
            files.write(learner.average, network)
            files.write(learner.exact[1], files.critic_beside(network))
            checkpoint = None
        return self._harden(network, checkpoint)

    def _harden(self, network, checkpoint):
        seed_all(self.seed, self.self_play, 1)
        stage = Hardening(*files.read_pair(network), self.dtype)
        learner = self._go(stage, self.self_play, self.hardening, checkpoint)
        return self._mean_actor(), learner.exact[1]

    def _mean_actor(self):
        """Of all the checkpoints of hardening. Each has its own slight slant, and those cancel."""
        last = self.self_play + self.hardening
        numbers = [n for n in range(self.self_play + 1, last + 1) if _is_saved(n, last)]
        actors = [files.read_checkpoint(self.folder / f"{n}.pt")[0] for n in numbers]
        mean = torch.stack([parameters_to_vector(actor.parameters()) for actor in actors]).mean(0)
        vector_to_parameters(mean.detach(), actors[0].parameters())
        return actors[0]

    def _go(self, stage, before, steps, checkpoint):
        done = 0
        if checkpoint:
            done = checkpoint["step"] - before
            for part, state in zip(stage.parts(), checkpoint["parts"], strict=True):
                part.restore(state)
        name = type(stage).__name__
        bar = tqdm(range(done, steps), name, steps, initial=done, unit="step", mininterval=1)
        for step in bar:
            number = before + step + 1
            seed_all(self.seed, number)
            figures = stage.step(step, steps)
            bar.set_postfix(figures, cpu_minutes=time.process_time() / 60, refresh=False)
            if _is_saved(number, before + steps):
                self._save(number, stage)
        return stage.learner

    def _save(self, number, stage):
        unfinished = self.folder / f"{number}.part"
        torch.save({"step": number, "parts": [part.state() for part in stage.parts()]}, unfinished)
        unfinished.replace(unfinished.with_suffix(".pt"))


def _is_saved(number, last):
    return number % CHECKPOINT_EVERY == 0 or number == last
