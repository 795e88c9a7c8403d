"""Whom the game waits for, for how long, and what a player can do about it. It binds nobody."""

from dataclasses import dataclass
from math import inf

from skull_p2p.ledger.log import Log
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.polls import Polls
from skull_p2p.peer.game.presence import NO_SEATS, Presence
from skull_p2p.peer.game.votes import Votes
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.notices import Nudged, Slow
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NOBODY, NudgeNote


@dataclass
class Patience:
    """Times the wait for the next move. A vote that changes nothing does not start it again."""

    _outbox: Outbox
    _gossip: Gossip
    _referee: Referee
    _votes: Votes
    _presence: Presence
    _polls: Polls
    _seat: int

    def __post_init__(self) -> None:
        self._table: object = None  # as it has stood since `_since`
        self._since = self._outbox.now
        self._reminders: list[float] = []
        self._nudged_at = -inf
        self._nudges = limits.nudge_allowance()
        self._others: frozenset[int] = frozenset()  # the other people whose signature is needed
        self.awaited: tuple[int, ...] = ()  # seats
        self.is_stuck = False  # the votes are used up

    @property
    def rivals(self) -> set[int]:
        """The other people who run a living seat."""
        roster, living = self._referee.roster, self._referee.best.position.table.living
        runners = {roster.player(seat).runner for seat in living}
        return (runners & self._presence.expected) - {self._seat}

    @property
    def may_abandon(self) -> bool:
        """Whether the game is held up, and a drop can't save it or has not."""
        slow = self._others if self._is_slow else NO_SEATS
        if self.is_stuck or self.is_stalled or (slow and self._polls.has_asked):
            return True
        missing = self._presence.away | slow
        return bool(missing) and not self._presence.has_majority(missing)

    @property
    def is_stalled(self) -> bool:
        """Whether our only rival keeps the game waiting, and would win if we gave up."""
        holding_up = self._others if self._is_slow else self._others & self._presence.away
        if not holding_up and not self.is_stuck:
            return False
        return len(self.rivals) == 1 and (self.is_stuck or self.rivals <= holding_up)

    @property
    def _is_slow(self) -> bool:
        return self._outbox.now >= self._since + limits.STALLING

    def settle(self, log: Log, frozen: bool) -> None:
        now, roster = self._outbox.now, self._referee.roster
        seats = self._votes.awaited if frozen else log.waiting
        people = {roster.player(seat).runner for seat in seats}
        if log.position.over and not frozen:
            people = set(self._presence.expected - log.countersigners)
        self.is_stuck = self._votes.are_stuck(people)
        if self.is_stuck:
            self._outbox.warn_rarely(Trouble.OUT_OF_VOTES)
            seats, people = (), set()
        self.awaited, self._others = seats, frozenset(people - {self._seat})
        if log.position.table != self._table:
            self._table, self._since = log.position.table, now
            self._reminders = [limits.SLOW, limits.DAWDLING]
        if self._reminders and now >= self._since + self._reminders[0]:
            del self._reminders[0]
            if self._of_others():
                self._outbox.show(Slow(self._of_others(), now - self._since))

    def nudge(self) -> None:
        now, silent = self._outbox.now, set(self._polls.unanswered) - {self._seat}
        seats = tuple(sorted(silent.union(self._of_others())))
        if not seats:
            raise TroubleError(Trouble.NOBODY_TO_NUDGE)
        if now < self._nudged_at + limits.NUDGE_EVERY:
            raise TroubleError(Trouble.JUST_NUDGED)
        self._nudged_at = now
        self._gossip.publish(NudgeNote(NOBODY, 0, self._referee.game, seats))
        self._outbox.show(Nudged(self._seat, seats))

    def hear_nudge(self, by: int, seats: tuple[int, ...]) -> None:
        """Show a nudge, but only for the seats that we, too, see the table wait for."""
        meant = tuple(sorted({*self.awaited, *self._polls.unanswered}.intersection(seats)))
        if meant and by in self._presence.expected and self._nudges.take(self._outbox.now):
            self._outbox.show(Nudged(by, meant))

    def _of_others(self) -> tuple[int, ...]:
        roster = self._referee.roster
        return tuple(seat for seat in self.awaited if roster.player(seat).runner != self._seat)
