"""Reading the table: how likely each face-down disc is to be a skull, from public facts alone.

Chances are kept as *risks*, the negative logarithm of the chance of a flower, so that the risk of
turning several discs over is a plain sum.
"""

from collections.abc import Mapping, Sequence
from math import exp, log1p
from typing import NamedTuple

from skull_p2p.bots.dossier import Conduct
from skull_p2p.bots.spot import Setting
from skull_p2p.bots.weights import Key, Weights


class Stack(NamedTuple):
    risks: tuple[float, ...]  # top first, each given that the discs above it were flowers
    ranked: tuple[tuple[float, int], ...]  # the same levelled, each with the seat's position
    total: float


class Reading:
    """One round's beliefs. They are the same for every onlooker, so a seat also knows how it looks."""

    def __init__(self, weights: Weights, setting: Setting) -> None:
        self.setting = setting
        self.size = min(len(setting.seats), 7)
        self.points = [seat.points for seat in setting.seats]
        self.threats = [min(sum(self.points) - points, 2) for points in self.points]
        self.eagerness = [seat.raises.lean() for seat in setting.seats]
        leaps = [seat.leaps.lean() for seat in setting.seats]
        self.wildness = [
            2 * (sum(leaps) - own) // (len(leaps) - 1) for own in leaps
        ]  # of the others, 0 to 8
        self._weights = weights
        self._stacks: dict[tuple[int, Conduct], Stack] = {}

    def stack(self, position: int, conduct: Conduct) -> Stack:
        stack = self._stacks.get((position, conduct))
        if stack is None:
            risks = tuple(self._risk(position, conduct, depth) for depth in range(conduct.height))
            ranked = tuple((risk, position) for risk in levelled(risks))
            stack = self._stacks[position, conduct] = Stack(risks, ranked, sum(risks))
        return stack

    def clues(self, position: int, conduct: Conduct, depth: int) -> tuple[Key, ...]:
        """The keys whose weights add up to the log-odds of a skull, `depth` discs below the top."""
        seat = self.setting.seats[position]
        height, bids, opened, reach, passed, declined, yielded = conduct
        points, threats = seat.points, self.threats[position]
        role = 2 * min(bids, 2) + passed
        bottom = depth == height - 1
        return (
            ("r.act", role, opened, reach, declined, yielded, points),
            ("r.pile", role, height, depth, points, reach if bids else -1),
            ("r.hand", int(seat.keeps_skull * 6), seat.discs, height, depth),
            ("r.race", role, points, threats, seat.discs, height > 1),
            ("r.seat", role, self.size, min(position, 5), points, bottom),
            ("r.open", role, opened, height > 1, bottom, threats, position == 0),
            ("r.quiet", role, seat.quiet.grade()),
            ("r.loud", role, seat.loud.grade()),
            ("r.layer", bottom, bids > 0, (seat.bottom if bottom else seat.added).grade()),
            ("r.raises", role, seat.raises.grade()),
            ("r.leaps", role, reach, seat.leaps.lean(), seat.raises.lean()),
            ("r.piles", height > 1, bottom, seat.piles.grade()),
        )

    def _risk(self, position: int, conduct: Conduct, depth: int) -> float:
        if not self.setting.seats[position].keeps_skull:
            return 0.0
        return log1p(exp(self._weights.score(self.clues(position, conduct, depth))))


def levelled(risks: Sequence[float]) -> Sequence[float]:
    """A safe disc under a risky one can only be had with it, so the two share their risk."""
    if len(risks) < 2:
        return risks
    mean, count = min((sum(risks[:count]) / count, count) for count in range(1, len(risks) + 1))
    return [*[mean] * count, *levelled(risks[count:])]


def flip_order(
    stacks: Mapping[int, Sequence[float]], need: int, hunches: Sequence[float]
) -> list[int]:
    """Whose stacks to turn for `need` more flowers. Each owner's risks are scaled by a random hunch."""
    discs = [
        (risk * hunches[n], n) for n, risks in stacks.items() for risk in levelled(risks[:need])
    ]
    return [owner for _, owner in sorted(discs)[:need]]
