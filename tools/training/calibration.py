"""Whether discs that the network gives some chance of being a skull are skulls that often."""

from itertools import pairwise

import numpy as np
import torch

from skull_p2p.bots.features import OWN_ROW
from skull_p2p.rules.table import DISCS
from tools.training.model import skull_log_odds

EDGES = (0, 0.05, 0.2, 0.4, 0.6, 0.8, 1)


class Calibration:
    """Tallies every other seat's face-down discs, at each decision."""

    def __init__(self):
        self._discs, self._given, self._skulls = np.zeros((3, len(EDGES) - 1))
        self._squared_error = 0.0

    def add(self, seen, depths):
        chances = skull_log_odds(depths, torch.from_numpy(seen.face_down)).exp().numpy()[1:]
        depth = np.arange(1, DISCS + 1)[:, None, None]
        counted = depth <= seen.face_down
        counted[:, :, OWN_ROW] = False
        given = chances[counted]
        skulls = (depth == seen.skull_depth)[counted]
        bands = np.digitize(given, EDGES[1:-1])
        size = len(self._discs)
        self._discs += np.bincount(bands, minlength=size)
        self._given += np.bincount(bands, given, size)
        self._skulls += np.bincount(bands, skulls, size)
        self._squared_error += float(((given - skulls) ** 2).sum())

    def cells(self):
        """For each band, the mean chance given and the share that were skulls. Then the totals."""
        cells = {}
        for band, (low, high) in enumerate(pairwise(EDGES)):
            discs = max(self._discs[band], 1)
            given, found = self._given[band] / discs, self._skulls[band] / discs
            cells[f"{100 * low:.0f}–{high:.0%}"] = f"{given:.1%} → {found:.1%}"
        discs = self._discs.sum()
        rate = self._skulls.sum() / discs
        cells["Discs judged"] = f"{discs:,.0f}"
        cells["Brier score"] = f"{self._squared_error / discs:.3f}"
        cells["The same, for the best constant"] = f"{rate * (1 - rate):.3f}"
        return cells
