"""The run that makes the shipped network: self-play, then hardening, with checkpoints."""

import time
from pathlib import Path
from typing import NamedTuple

import torch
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
        """Gives the learner. `resume` is a checkpoint to go on from, or the first stage's network."""
        torch.set_flush_denormal(True)
        self.folder.mkdir(parents=True, exist_ok=True)
        if resume and resume.suffix == ".bin":
            return self._harden(resume, None)
        checkpoint = torch.load(resume) if resume else None
        network = self.folder / "self-play.bin"
        if not checkpoint or checkpoint["step"] <= self.self_play:
            seed_all(self.seed)
            learner = self._go(SelfPlay(self.dtype), 0, self.self_play, checkpoint)
            files.write_pair(learner, network, files.critic_beside(network))
            checkpoint = None
        return self._harden(network, checkpoint)

    def _harden(self, network, checkpoint):
        seed_all(self.seed, self.self_play, 1)
        stage = Hardening(*files.read_pair(network), self.dtype)
        return self._go(stage, self.self_play, self.hardening, checkpoint)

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
            if number % CHECKPOINT_EVERY == 0 or step + 1 == steps:
                self._save(number, stage)
        return stage.learner

    def _save(self, number, stage):
        unfinished = self.folder / f"{number}.part"
        torch.save({"step": number, "parts": [part.state() for part in stage.parts()]}, unfinished)
        unfinished.replace(unfinished.with_suffix(".pt"))
