"""The public state of a game: all that a watcher knows. No face-down disc has a face here.

Seats count from 1, and 0 means "nobody".
"""

from bisect import bisect_left
from enum import Enum
from typing import NamedTuple

MIN_SEATS = 3
MAX_SEATS = 12
DISCS = 4
POINTS_TO_WIN = 2


class HouseRules(NamedTuple):
    skull_owner_leads: bool = False
    bid_own_stack: bool = False

    @property
    def next_leader(self) -> str:
        return "skull-owner" if self.skull_owner_leads else "challenger"

    @property
    def min_bid(self) -> str:
        return "own-stack" if self.bid_own_stack else "one"


class Phase(Enum):
    OPENING = "opening"  # every living seat places one disc
    STACKING = "stacking"  # add a disc or open the bidding
    BIDDING = "bidding"  # raise or pass
    FLIPPING = "flipping"  # the challenger chooses a stack
    SHOWING = "showing"  # the owner turns over its top face-down disc
    PICKING = "picking"  # the challenger loses a disc, blind
    DISCARDING = "discarding"  # the challenger gives up a disc of their choice
    NAMING = "naming"  # the challenger, now out, names the leader
    OVER = "over"


class Seat(NamedTuple):
    runner: int  # the seat of the person who plays it: its own, unless it is a bot
    discs: int = DISCS
    points: int = 0
    placed: int = 0
    flipped: int = 0
    passed: bool = False
    dropped: bool = False

    @property
    def alive(self) -> bool:
        return self.discs > 0 and not self.dropped

    @property
    def face_down(self) -> int:
        return self.placed - self.flipped


class Table(NamedTuple):
    house: HouseRules
    seats: tuple[Seat, ...]
    round: int
    leader: int
    phase: Phase = Phase.OPENING
    turn: int = 0  # who acts next; nobody in the opening, where all do
    bid: int = 0
    bidder: int = 0  # the highest bidder, who becomes the challenger
    skull_owner: int = 0
    winner: int = 0

    def seat(self, number: int) -> Seat:
        return self.seats[number - 1]

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return self._replace(seats=(*self.seats[: number - 1], seat, *self.seats[number:]))

    @property
    def living(self) -> tuple[int, ...]:
        return tuple([number for number, seat in enumerate(self.seats, 1) if seat.discs and not seat.dropped])

    def living_from(self, first: int) -> tuple[int, ...]:
        """The living seats clockwise, beginning at `first` or the next one alive."""
        living = self.living
        start = bisect_left(living, first)
        return living[start:] + living[:start]

    @property
    def on_mats(self) -> int:
        return sum([seat.placed for seat in self.seats])

    @property
    def flipped(self) -> int:
        return sum(seat.flipped for seat in self.seats)

    @property
    def waiting_on(self) -> tuple[int, ...]:
        if self.phase is Phase.OPENING:
            return tuple(n for n in self.living if not self.seat(n).placed)
        return (self.turn,) if self.turn else ()
