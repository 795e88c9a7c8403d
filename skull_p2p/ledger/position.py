"""Where a game stands after some log: the table, and the commitments behind its face-down discs."""

from enum import Enum
from typing import NamedTuple

from skull_p2p.crypto import curve
from skull_p2p.crypto.hand_proof import FIRST_SUM
from skull_p2p.ledger.roster import Roster
from skull_p2p.rules.table import Phase, Table


class Stage(Enum):
    """What kind of step comes next."""

    COMMIT = "commit"
    REVEAL = "reveal"
    PLAY = "play"
    SHUFFLE = "shuffle"
    CONFIRM = "confirm"


class Sealed(NamedTuple):
    slot: int
    seal: bytes


class Discs(NamedTuple):
    """One seat's last accepted deal, and what became of its slots."""

    commitments: tuple[bytes, ...] = ()
    mat: tuple[Sealed, ...] = ()
    struck: int = 0

    @property
    def owned_sum(self) -> bytes:
        if not self.commitments:
            return FIRST_SUM
        return curve.total(c for slot, c in enumerate(self.commitments, 1) if slot != self.struck)

    @property
    def unused(self) -> tuple[int, ...]:
        used = {sealed.slot for sealed in self.mat}
        return tuple(slot for slot in range(1, len(self.commitments) + 1) if slot not in used)


class Position(NamedTuple):
    roster: Roster
    game: bytes
    discs: tuple[Discs, ...]
    voters: frozenset[int]  # the people whom no confirmed drop has removed
    staying: frozenset[int]  # the people whom no drop has removed, confirmed or not
    toss: tuple[bytes, ...] = ()  # the commitments, until the values are out
    words: str = ""
    dealt: Table | None = None  # the table, once the toss is done
    shuffled: bool = False  # the challenger has dealt for the blind pick
    confirming: bool = False
    last_drop: int = 0  # the number of the vote behind the log's latest drop step

    @classmethod
    def first(cls, roster: Roster) -> "Position":
        return cls(roster, roster.game, (Discs(),) * len(roster.players), roster.people, roster.people)

    @property
    def table(self) -> Table:
        assert self.dealt is not None, "there is no table during the toss"
        return self.dealt

    @property
    def started(self) -> bool:
        return self.dealt is not None

    @property
    def over(self) -> bool:
        return self.started and self.table.phase is Phase.OVER

    @property
    def stage(self) -> Stage:
        if not self.started:
            return Stage.REVEAL if self.toss else Stage.COMMIT
        if self.confirming:
            return Stage.CONFIRM
        return Stage.SHUFFLE if self.table.phase is Phase.PICKING and not self.shuffled else Stage.PLAY

    @property
    def owed(self) -> tuple[int, ...]:
        """The seats that owe a message for the next step, in seat order."""
        match self.stage:
            case Stage.COMMIT | Stage.REVEAL:
                return tuple(self.roster.seats)
            case Stage.CONFIRM:
                return tuple(sorted(self.staying))
            case Stage.SHUFFLE:
                return (self.table.bidder,)
            case Stage.PLAY:
                return self.table.waiting_on

    def can_go_on_with(self, people: frozenset[int]) -> bool:
        """A drop must leave a living seat, unless there is nothing left to play."""
        return self.over or not self.roster.run_by(people).isdisjoint(self.table.living)

    def with_discs(self, seat: int, discs: Discs) -> "Position":
        return self._replace(discs=(*self.discs[: seat - 1], discs, *self.discs[seat:]))

    def due_to_show(self, seat: int) -> Sealed:
        """The top face-down disc of `seat`."""
        return self.discs[seat - 1].mat[self.table.seat(seat).face_down - 1]
