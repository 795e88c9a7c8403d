"""How each round's challenge ended. It is built from public events alone."""

from dataclasses import dataclass
from enum import Enum, auto

from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import POINTS_TO_WIN


class Ending(Enum):
    """What became of a challenge."""

    UNDECIDED = auto()
    SCORED = auto()
    OWN_SKULL = auto()
    TRAPPED = auto()


@dataclass
class Challenge:
    """One player's try at their bid."""

    round: int
    seat: int
    bid: int
    was_match_point: bool
    found: int = 0
    ending: Ending = Ending.UNDECIDED
    skull_of: int = 0
    cost_the_last_disc: bool = False


class Challenges(list[Challenge]):
    """Those of one game, in order."""

    _round = 0

    def observe(self, event: ev.Event) -> None:
        match event:
            case ev.Round():
                self._round = event.round
            case ev.Challenger(seat, bid):
                points = sum(each.seat == seat and each.ending is Ending.SCORED for each in self)
                self.append(Challenge(self._round, seat, bid, points == POINTS_TO_WIN - 1))
            case ev.Flipped(face=Face.FLOWER) if self:
                self[-1].found += 1
            case ev.Flipped(owner) if self:
                self[-1].skull_of = owner
                self[-1].ending = Ending.OWN_SKULL if owner == self[-1].seat else Ending.TRAPPED
            case ev.Scored() if self:
                self[-1].ending = Ending.SCORED
            case ev.Eliminated() if self:
                self[-1].cost_the_last_disc = True
