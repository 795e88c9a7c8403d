"""The three things that training fits: regrets, the reading of discs, and the worth of a position."""

from collections import defaultdict
from math import exp

from skull_p2p.bots.weights import Weights, softmax


class Fit:
    """Gradient steps on a table. Each key's steps shrink with the evidence that it has had."""

    def __init__(self, weights, rate, patience, power):
        self.weights = weights
        self.evidence = defaultdict(float)
        self._rate, self._patience, self._power = rate, patience, power

    def nudge(self, keys, error, weight=1.0):
        weights, evidence, push = self.weights, self.evidence, self._rate * error * weight
        for key in keys:
            evidence[key] += weight
            weights[key] += push / (self._patience + evidence[key]) ** self._power


class Regrets(Fit):
    """An action's score follows its mean counterfactual regret, with recent samples counting more."""

    def __init__(self, weights, patience=100):
        super().__init__(weights, rate=0.3, patience=patience, power=0.7)

    def learn(self, samples):
        """Each sample is one action of a decision: its keys, its chance of being played and its value."""
        errors = [
            (keys, chance + 0.1, value - self.weights.score(keys))
            for keys, chance, value in samples
        ]
        baseline = sum(weight * error for _, weight, error in errors) / sum(
            entry[1] for entry in errors
        )
        for keys, weight, error in errors:
            self.nudge(keys, error - baseline, weight)


class Tells(Fit):
    """Logistic regression from a seat's public clues to its true discs. It must keep up with the regrets."""

    def __init__(self, weights):
        super().__init__(weights, rate=1.2, patience=60, power=0.55)

    def learn(self, reading, position, conduct, secret):
        if not reading.setting.seats[position].keeps_skull:
            return
        for depth in range(conduct.height - max(secret.skull_at - 1, 0)):
            clues = reading.clues(position, conduct, depth)
            is_skull = conduct.height - depth == secret.skull_at
            self.nudge(clues, is_skull - 1 / (1 + exp(-self.weights.score(clues))))


class Prospects(Fit):
    """Each seat's chance of winning between rounds, by temporal differences. It ends the search."""

    def __init__(self, learner):
        super().__init__(Weights(), rate=0.5, patience=30, power=0.5)
        self._learner = learner

    def chances(self, chairs):
        return softmax([self.weights.score(keys) for keys in self._keys(chairs)])

    def learn(self, chairs, later):
        for keys, before, after in zip(
            self._keys(chairs), self.chances(chairs), later, strict=True
        ):
            self.nudge(keys, after - before)

    def _keys(self, chairs):
        size, all_points = min(len(chairs), 6), sum(chair.dossier.points for chair in chairs)
        all_discs = sum(chair.dossier.discs for chair in chairs)
        for position, (player, dossier, owns_skull) in enumerate(chairs):
            learns, points, discs = player is self._learner, dossier.points, dossier.discs
            threats, their_discs = (
                min(all_points - points, 2),
                2 * (all_discs - discs) // max(len(chairs) - 1, 1),
            )
            yield (
                ("hand", points, discs, owns_skull),
                ("size", learns, size, points, discs, owns_skull),
                ("seat", size, min(position, 5), points),
                ("race", learns, threats, points, owns_skull, discs > 1),
                ("field", learns, size, points, discs, owns_skull, their_discs, threats),
                ("turn", size, min(position, 3), points, threats, discs, owns_skull),
                ("looks", discs, owns_skull, int(dossier.keeps_skull * 3)),
            )
