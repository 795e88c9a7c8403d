"""Which log a person stands on, and how a table goes on without someone.

The numbers are those of the twelve rules in `protocol/SPEC.md`. The referee keeps the ones that anyone
can check (1, 5, 8 and 10); this module keeps the ones that bind a person's own signing.
"""

from skull_p2p.ledger.log import Log
from skull_p2p.ledger.records import MAX_VOTES, Record, Vote
from skull_p2p.ledger.referee import Referee


class Standing:
    def __init__(self, referee: Referee, seat: int) -> None:
        self._referee = referee
        self._seat = seat
        self.log = referee.empty
        self._latest: Vote | None = None  # my latest vote, for as long as it freezes me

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

    def follow(self, record: Record) -> None:
        """Move on after the referee has taken `record`. Replaying a transcript gives the same standing."""
        # Rule 6: my own vote freezes me.
        if isinstance(record, Vote) and record.seat == self._seat:
            last = self._latest.number if self._latest else self.log.position.last_drop
            if record.number > last:
                self._latest = record
        # Rule 7: when all who stay have signed my latest vote, adopt its base and a drop step.
        if self._latest and (dropped := self._referee.dropped_log(self._latest)):
            self.log, self._latest = dropped, None
        while not self.frozen and self.log.played:
            self.log = self.log.played

    def next_vote(self, polled: frozenset[int], wants_leavers_gone: bool) -> Vote | None:
        """The unsigned vote that is due now, if any. `polled` is whom a passed poll would drop."""
        base = self._referee.best
        if not (polled or wants_leavers_gone or self._referee.highest_vote) or not self.stays:
            return None
        # Rule 3: a thaw keeps everyone who can still sign.
        thaw = base.position.staying - self._referee.leavers(base)
        stay = thaw - polled if self.is_possible(base, thaw - polled) else thaw
        seen = [
            (number, pair)
            for seat in base.position.staying
            for number, pair in self._referee.conduct[seat].votes.items()
        ]
        highest = max((number for number, _ in seen), default=0)

        # Rule 11: vote when a poll passes, while frozen, or on seeing a vote above the last drop.
        someone_goes = stay != thaw or (wants_leavers_gone and thaw != base.position.staying)
        if not (someone_goes or self.frozen or highest > base.position.last_drop):
            return None
        # Hold on to my latest vote while it can still pass. Otherwise two streams of votes can leapfrog for ever,
        # each completing just after everyone has moved on to the other.
        if (latest := self._latest) and latest.stay == tuple(sorted(stay)):
            own = self._referee.logs[latest.head], stay
            if all(
                number < latest.number or (number, pair) == (latest.number, own)
                for number, pair in seen
            ):
                return None
        # Rule 4: I stay, and the base equals or extends my log.
        if not self.is_possible(base, stay) or not base.extends(self.log):
            return None

        # Rule 12: copy a higher number for this pair; a new pair takes the highest seen plus one.
        own_votes = self._referee.conduct[self._seat].votes
        mine = max(own_votes, default=0)
        number = max((number for number, pair in seen if pair == (base, stay)), default=0)
        if number <= mine:
            # Someone may be holding on to a higher vote on an older base, and waits to be outbid.
            outbid = any(other > mine and pair[1] == stay for other, pair in seen)
            if own_votes.get(mine) == (base, stay) and not outbid:
                return None
            number = highest + 1
        # Half of my votes are kept for drops, so that whoever starts thaw after thaw can still be voted out.
        if len(own_votes) >= (MAX_VOTES if someone_goes else MAX_VOTES // 2):
            return None
        return Vote(self._referee.game, self._seat, base.head, number, tuple(sorted(stay)))

    def is_possible(self, base: Log, stay: frozenset[int]) -> bool:
        """Rules 4 and 5: I stay, with a strict majority and a living seat."""
        return (
            self._seat in stay
            and self._referee.is_majority(base, stay)
            and base.position.can_go_on_with(stay)
        )
