"""What the table has seen of one seat: in this round, in this game, and through the evening."""

from dataclasses import dataclass, field
from enum import IntEnum

from skull_p2p.rules.table import DISCS

FADE = 0.8  # how much of a tally is carried into the next game
KEPT_BY_CHOICE = 0.85  # how often a seat with discs to spare keeps its skull when it discards


class Habit(IntEnum):
    """What is tallied of each player."""

    SKULL_WHEN_QUIET = 0  # skulls among the discs that it showed in rounds where it made no bid
    SKULL_WHEN_OPENING = 1  # the same, where its only bid was the first
    SKULL_WHEN_RAISING = 2  # the same, where it raised
    SKULL_FIRST = 3  # skulls among the first discs that it showed
    SKULL_ADDED = 4  # skulls among the added discs that it showed
    RAISES = 5  # raises among its turns to raise or pass
    PILES = 6  # added discs among its turns to add or open
    LEAPS = 7  # bids that went up by more than one
    REACHES = 8  # bids that needed two discs or more from other seats
    FAILS = 9  # lost challenges


@dataclass(frozen=True, slots=True)
class Tally:
    """How often something happened, out of how many chances."""

    hits: float = 0.0
    chances: float = 0.0

    def add(self, hit: bool) -> "Tally":
        return Tally(self.hits + hit, self.chances + 1)

    def faded(self) -> "Tally":
        return Tally(self.hits * FADE, self.chances * FADE)


@dataclass(slots=True)
class Behaviour:
    """What a seat has done in this round."""

    placed: int = 0
    flipped: int = 0
    showed_skull: bool = False
    bids: int = 0
    last_bid: int = 0
    opened: bool = False
    leapt: bool = False
    declined: int = 0  # the lowest bid that it could have made when it passed
    yielded: bool = False  # it passed to a seat that was one point from winning


@dataclass(slots=True)
class Dossier:
    """What a seat has shown of itself. Only `tallies` outlasts the game."""

    tallies: list[Tally] = field(default_factory=lambda: [Tally()] * len(Habit))
    conduct: Behaviour = field(default_factory=Behaviour)
    discs: int = DISCS
    points: int = 0
    keeps_skull: float = 1.0  # the chance that it still owns its skull
    flowers_since: int = 0  # flowers shown since its skull was last seen
    discarded_since: bool = False  # whether it has chosen a disc to lose since then

    def tally(self, habit: Habit, hit: bool) -> None:
        self.tallies[habit] = self.tallies[habit].add(hit)
