"""Which log a person stands on, and how a table goes on without someone.

A vote names a number, a base log, and who stays. Whoever signs one is **frozen**, and signs no move until all who stay
have signed their latest vote. A vote that keeps everyone who has not left is a **thaw**. A **spoiler** is a player who
votes only to hold the game up.

Say that a poll to drop Chloé passes. Ana and Ben each sign vote 1, but Ben's base has a last move of Chloé's that Ana's
lacks. The votes differ, so neither passes. Both then sign vote 2 on the better base, and play on from there.

The numbers are those of the rules in `protocol/SPEC.md`. The referee keeps the ones that anyone can check (1, 5, 8 and
10); this module keeps the ones that bind a person's own signing.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from skull_p2p.ledger.log import Log
from skull_p2p.ledger.records import MAX_VOTES, Record, Vote
from skull_p2p.ledger.referee import Referee

# Rule 13: the votes for one group may use this share of those that other groups have left.
_SHARE = 1 / 4


class _Ballot(NamedTuple):
    """What a vote says, whoever signs it."""

    number: int
    base: Log
    stay: frozenset[int]


class Votes:
    """Follows the log as far as our own votes allow, and works out the next vote to sign."""

    def __init__(self, referee: Referee, seat: int) -> None:
        self._referee = referee
        self._seat = seat
        self._latest: Vote | None = None  # my latest vote, for as long as it freezes me
        self.log = referee.empty

    @property
    def frozen(self) -> bool:
        return self._latest is not None

    @property
    def stays(self) -> bool:
        return self._seat in self._referee.best.position.staying

    @property
    def may_leave(self) -> bool:
        """Rule 9: never while frozen or waiting on a confirm step."""
        return not self.frozen and not self.log.position.confirming

    @property
    def awaited(self) -> tuple[int, ...]:
        """Who has not signed the vote that freezes us."""
        if not self._latest:
            return ()
        mine = self._ballot(self._latest)
        return tuple(
            seat for seat in self._latest.stay if mine not in self._ballots_of(seat, mine.number)
        )

    def follow(self, record: Record) -> None:
        """Move on after the referee has taken `record`. A replayed transcript ends up the same."""
        # Rule 6: my own vote freezes me.
        if isinstance(record, Vote) and record.seat == self._seat:
            last = self._latest.number if self._latest else self.log.position.last_drop
            if record.number > last:
                self._latest = record
        # Rule 7: when all who stay have signed my latest vote, adopt its base and a drop step.
        if self._latest:
            dropped = self._referee.dropped_log(self._latest)
            if dropped:
                self.log, self._latest = dropped, None
        while not self.frozen and self.log.played:
            self.log = self.log.played

    def next_vote(self, polled: frozenset[int], wants_leavers_gone: bool) -> Vote | None:
        """The unsigned vote that is due now, if any. `polled` is whom a passed poll would drop."""
        if not (polled or wants_leavers_gone or self._referee.highest_vote) or not self.stays:
            return None
        best = self._referee.best
        # Rule 3: a thaw keeps everyone who can still sign.
        thaw = best.position.staying - self._referee.leavers(best)
        stay = thaw - polled if self._is_possible(best, thaw - polled) else thaw

        # Rule 11: vote when someone is to go, while frozen, or on a vote above the last drop.
        someone_goes = stay != thaw or (wants_leavers_gone and thaw != best.position.staying)
        highest = max(map(self._last_number, best.position.staying))
        if not (someone_goes or self.frozen or highest > best.position.last_drop):
            return None

        ballot = self._choose(best, stay, highest)
        if not ballot:
            return None
        base, stay_in_order = ballot.base.head, tuple(sorted(stay))
        return Vote(self._referee.game, self._seat, base, ballot.number, stay_in_order)

    def can_afford(self, vote: Vote) -> bool:
        """Rule 13. We stop as soon as anyone in `stay` has run out, or a spoiler could drain that one seat's votes."""
        unsigned = [seat for seat in vote.stay if vote.number not in self._votes_of(seat)]
        return not any(self._has_run_out(seat, frozenset(vote.stay)) for seat in unsigned)

    def are_stuck(self, awaited: Iterable[int]) -> bool:
        """Whether someone who is needed is frozen, among players who can vote no more together."""
        if not self._referee.highest_vote:
            return False
        best = self._referee.best
        stay = best.position.staying - self._referee.leavers(best)
        living = [self._referee.roster.player(seat).runner for seat in best.position.table.living]
        needed = stay.intersection([*living, *awaited])
        if self._latest:
            stay = frozenset(self._latest.stay)
        elif all(self._last_number(seat) <= best.position.last_drop for seat in needed):
            return False
        return any(self._has_run_out(seat, stay) for seat in stay)

    def _has_run_out(self, seat: int, stay: frozenset[int]) -> bool:
        """Each group gets only a share of a seat's votes, so some are always left for dropping a spoiler."""
        stays = [each for _, each in self._votes_of(seat).values()]
        left_by_others = MAX_VOTES - (len(stays) - stays.count(stay))
        return stays.count(stay) >= _SHARE * left_by_others

    def _choose(self, best: Log, stay: frozenset[int], highest: int) -> _Ballot | None:
        """Rule 12. Only those who stay are listened to, so whoever is dropped can't keep us voting."""
        mine = self._last_number(self._seat)
        theirs = {ballot for seat in stay for ballot in self._ballots_of(seat, mine)}
        top = max((ballot.number for ballot in theirs), default=0)
        rivals = {ballot for ballot in theirs if ballot.number == top}
        if len(rivals) == 1:
            (leading,) = rivals
            # If I voted again while my vote can still pass, two players could outnumber each other's votes for ever.
            if leading.stay == stay and top == mine and self.frozen:
                return None
            is_fresh = top > max(mine, best.position.last_drop)
            if leading.stay == stay and is_fresh and self._is_possible(leading.base, stay):
                return leading
        alike = {ballot for ballot in theirs if ballot.stay == stay}
        # Ours is the only vote for this `stay`. A new one would not persuade those who want another, so we wait.
        if self._latest and alike == {self._ballot(self._latest)}:
            return None
        # A spoiler can change the best log again and again. So prefer a base that has been voted on, which is fixed.
        bases = [ballot.base for ballot in alike if self._is_possible(ballot.base, stay)]
        base = max(bases, key=lambda log: log.rank, default=best)
        return _Ballot(highest + 1, base, stay) if self._is_possible(base, stay) else None

    def _is_possible(self, base: Log, stay: frozenset[int]) -> bool:
        """Rules 4 and 5: I stay, with a strict majority and a living seat, and lose no step."""
        return (
            self._seat in stay
            and base.extends(self.log)
            and self._referee.is_majority(base, stay)
            and base.position.can_go_on_with(stay)
        )

    def _last_number(self, seat: int) -> int:
        return max(self._votes_of(seat), default=0)

    def _votes_of(self, seat: int) -> Mapping[int, tuple[Log, frozenset[int]]]:
        return self._referee.conduct[seat].votes

    def _ballots_of(self, seat: int, lowest: int) -> list[_Ballot]:
        votes = self._votes_of(seat)
        return [_Ballot(number, *votes[number]) for number in votes if number >= lowest]

    def _ballot(self, vote: Vote) -> _Ballot:
        return _Ballot(vote.number, self._referee.logs[vote.head], frozenset(vote.stay))
