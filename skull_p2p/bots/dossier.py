"""What the table has seen of one seat: its conduct in this round, and its dossier of earlier ones."""

from collections.abc import Sequence
from typing import NamedTuple

from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import DISCS


class Conduct(NamedTuple):
    """A bid's *reach* is how many discs it needs from other seats, capped at 3."""

    height: int = 1
    bids: int = 0
    opened: bool = False
    reach: int = 0  # of its last bid
    passed: bool = False
    declined: int = 0  # the reach of the raise that it passed up
    yielded: bool = False  # it passed to a seat that was one point from winning

    def after_place(self) -> "Conduct":
        return Conduct(self.height + 1)

    def after_bid(self, count: int, opens: bool) -> "Conduct":
        return Conduct(self.height, self.bids + 1, self.opened or opens, self._reach(count))

    def after_pass(self, bid: int, bidder_points: int) -> "Conduct":
        return Conduct(*self[:4], True, self._reach(bid + 1), bidder_points > 0)

    def _reach(self, count: int) -> int:
        return min(max(count - self.height, 0), 3)


class Tally(NamedTuple):
    """How often something happened, out of how many chances."""

    hits: int = 0
    chances: int = 0

    def add(self, hits: int, chances: int) -> "Tally":
        return Tally(self.hits + hits, self.chances + chances)

    def grade(self) -> int:
        """One small number for both the rate and the weight of evidence. Never and always stand apart."""
        if self.chances <= 4:
            return self.chances * 5 + self.hits
        if self.hits in (0, self.chances):
            return 25 + (self.hits > 0)
        return 27 + 3 * self.hits // self.chances

    def lean(self) -> int:
        """The rate from 0 to 4, drawn to the middle while the evidence is thin."""
        return int(5 * (self.hits + 1) / (self.chances + 2))


class Dossier(NamedTuple):
    discs: int = DISCS
    points: int = 0
    keeps_skull: float = 1.0  # the chance that it still owns its skull
    quiet: Tally = Tally()  # skulls among the discs that it showed in rounds where it made no bid
    loud: Tally = Tally()  # the same, where it did bid
    bottom: Tally = Tally()  # skulls among its opening discs
    added: Tally = Tally()  # skulls among its later discs
    raises: Tally = Tally()  # raises among its turns to raise or pass
    piles: Tally = Tally()  # added discs among its turns to add or open
    leaps: Tally = Tally()  # rounds with a bid of full reach, among those where it bid

    def after_round(self, conduct: Conduct, shown: Sequence[Face]) -> "Dossier":
        """File a round. `shown` is what was turned over of this seat's stack, top first."""
        skulls, count = sum(shown), len(shown)
        bottom_shown = count == conduct.height
        raises = conduct.bids - conduct.opened
        return Dossier(
            self.discs,
            self.points,
            1.0 if skulls else self._after_flowers(count),
            self.quiet if conduct.bids else self.quiet.add(skulls, count),
            self.loud.add(skulls, count) if conduct.bids else self.loud,
            self.bottom.add(skulls, 1) if bottom_shown else self.bottom,
            self.added.add(0, count - 1) if bottom_shown else self.added.add(skulls, count),
            self.raises.add(raises, raises + conduct.passed),
            self.piles.add(conduct.height - 1, conduct.height - 1 + conduct.opened),
            self.leaps.add(conduct.reach == 3, conduct.bids > 0),
        )

    def after_point(self) -> "Dossier":
        return self._replace(points=self.points + 1)

    def after_loss(self, own_skull: bool) -> "Dossier":
        """A blind pick takes any disc alike. A seat that chooses mostly keeps its skull, till the last."""
        spared = 0.85 if own_skull and self.discs > 2 else (self.discs - 1) / self.discs
        return self._replace(discs=self.discs - 1, keeps_skull=self.keeps_skull * spared)

    def without_habits(self) -> "Dossier":
        return Dossier(self.discs, self.points, self.keeps_skull)

    def _after_flowers(self, count: int) -> float:
        """Bayes' rule, as if the seat placed its discs at random."""
        hidden = self.keeps_skull * (self.discs - count) / self.discs
        return hidden and hidden / (hidden + 1 - self.keeps_skull)
