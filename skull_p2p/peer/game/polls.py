"""Whom people would go on without. A poll binds nobody: when one passes, it leads to a vote.

A vote needs everyone who stays, so a poll passes only when all of them propose it. Where a majority has asked and
nobody objects, a silent player's computer adds that proposal for them: it **goes along**.

Say that five play and Eve vanishes. Ana, Ben and Chloé type `drop`, and Dev is making tea. After 15 seconds his
computer goes along, and the poll passes. Had he typed `keep`, the other three computers would have withdrawn their
proposals.

A proposal is about now. It ends at anyone's next move, or for someone who is away at their first return.
"""

from itertools import combinations

from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.presence import NO_SEATS, Presence
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.notices import Kept, Unanswered, Voted
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.table import MAX_SEATS, Table
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NOBODY, Poll


class Polls:
    """Each person's proposal to drop others, ours among them."""

    def __init__(
        self, outbox: Outbox, gossip: Gossip, referee: Referee, presence: Presence, seat: int
    ) -> None:
        self._outbox = outbox
        self._gossip = gossip
        self._referee = referee
        self._presence = presence
        self._seat = seat
        self._unread: dict[int, Poll] = {}  # they wait until the player has been shown the game
        self._asked: dict[int, frozenset[int]] = {}
        self._along: dict[int, frozenset[int]] = {}
        # For each group that a majority has asked to drop: since when nobody has objected.
        self._unopposed: dict[frozenset[int], float] = {}
        self._told = Unanswered()
        self._table: Table | None = None  # as it has stood since the last move
        self._spared = NO_SEATS

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    @property
    def unanswered(self) -> tuple[int, ...]:
        return self._told.waiting

    @property
    def has_asked(self) -> bool:
        return bool(self._request(self._seat))

    def passed(self) -> frozenset[int]:
        """The largest group that is in the proposal of everyone who would stay."""
        return next((group for group in self._groups() if not self._silent_on(group)), NO_SEATS)

    def settle(self, table: Table) -> None:
        """End our proposal at a move, go along with a majority once that is due, and tell who has not answered."""
        if table != self._table:
            self._table = table
            self._take_out(self._presence.expected - self._presence.away)
        if self._presence.expected - self._presence.away <= {self._seat}:
            self._take_out(self._presence.expected)  # we would not hear of a move
        if not self._asked:
            return
        now, groups = self._outbox.now, [*filter(self._has_been_asked_for, self._groups())]
        self._unopposed = {group: self._unopposed.get(group, now) for group in groups}
        due = [group for group in groups if now >= self._unopposed[group] + limits.GOING_ALONG]
        group = next(iter(due or groups), NO_SEATS)
        has_a_say = self._seat in self._presence.expected - group
        unasked = group - self._request(self._seat) if has_a_say else NO_SEATS
        # If we never had a link to someone, the host alone could be faking their absence. Then our player must answer.
        must_answer = not unasked <= self._presence.ever_linked
        along = unasked if due and not must_answer else NO_SEATS
        if along != self._along.get(self._seat, NO_SEATS) & self._presence.expected:
            self.send(self._request(self._seat), along=along)
        seats = group or NO_SEATS.union(*map(self._proposal, self._presence.expected))
        waiting = self._silent_on(seats) if seats else NO_SEATS
        state = Unanswered(_listed(seats), _listed(waiting), bool(group), must_answer)
        if state != self._told:
            self._told = state
            self._outbox.show(state)

    def propose(self, seats: frozenset[int]) -> None:
        for seat in sorted(seats):
            self._check_can_be_dropped(seat)
        if seats and seats.isdisjoint(self._presence.expected):
            raise TroubleError(Trouble.ALREADY_GONE, self._referee.roster.player(min(seats)).name)
        seats &= self._presence.expected
        # Add to what we already propose. If that would leave too few, the older proposals give way.
        before = self._request(self._seat)
        for kept in (before, before & self._presence.away, NO_SEATS):
            if self._presence.has_majority(kept | seats):
                self._gossip.check_pace()
                self.send(kept | seats)
                return
        raise TroubleError(Trouble.NO_MAJORITY)

    def keep(self) -> None:
        proposed = NO_SEATS.union(*map(self._proposal, self._presence.expected))
        if not proposed:
            raise TroubleError(Trouble.NOTHING_TO_KEEP)
        self._gossip.check_pace()
        self.send(NO_SEATS, keep=proposed)

    def receive(self, by: int, poll: Poll) -> None:
        self._unread[by] = poll

    def read(self) -> None:
        while self._unread:
            self._hear(*self._unread.popitem())

    def spare(self, back: frozenset[int]) -> None:
        """Each person is spared once only, or a link that comes and goes would veto its own drop."""
        spared = (self._request(self._seat) & back) - self._spared
        self._spared |= spared
        self._take_out(spared)

    def _check_can_be_dropped(self, seat: int) -> None:
        roster = self._referee.roster
        if seat not in roster.seats:
            raise TroubleError(Trouble.NO_SUCH_SEAT, seat)
        player = roster.player(seat)
        if player.runner == self._seat:
            raise TroubleError(Trouble.DROPPING_ONESELF)
        if player.runner != seat:
            raise TroubleError(Trouble.DROPPING_A_BOT, player.runner)

    def _take_out(self, seats: frozenset[int]) -> None:
        """Of our own proposal."""
        proposal = self._request(self._seat)
        if proposal & seats:
            self.send(proposal - seats)

    def _hear(self, by: int, poll: Poll) -> None:
        presence = self._presence
        if by not in presence.expected:
            return
        before = self._proposal(by)
        self._asked[by] = frozenset(poll.drop) - {by}
        self._along[by] = frozenset(poll.along) - {by}
        kept = frozenset(poll.keep) & presence.expected
        if kept:
            self._outbox.show(Kept(_listed(kept), by))
        elif self._proposal(by) or before:
            self._show_proposal(by)
        # One "keep" from someone who would stay ends a proposal. Its subject has no veto.
        for group in self._unopposed:
            if kept & group and by not in group:
                self._unopposed[group] = self._outbox.now
        if by not in self._request(self._seat):
            self._take_out(kept)

    def _groups(self) -> list[frozenset[int]]:
        """Those that someone has asked to drop and that could be dropped, the largest first."""
        groups = set()
        for proposal in map(self._request, self._asked):
            # A larger proposal never had a majority, and has too many parts to try.
            if 2 * len(proposal) < MAX_SEATS:
                groups.update(_parts(proposal))
        # The largest group goes first. Unless those with no majority are left out, "drop everyone" would always win.
        possible = filter(self._presence.has_majority, groups)
        return sorted(possible, key=lambda group: (-len(group), sorted(group)))

    def _has_been_asked_for(self, group: frozenset[int]) -> bool:
        stay = self._presence.expected - group
        askers = frozenset(seat for seat in stay if group <= self._request(seat))
        return self._referee.is_majority(self._referee.best, askers)

    def _silent_on(self, group: frozenset[int]) -> frozenset[int]:
        stay = self._presence.expected - group
        return frozenset(seat for seat in stay if not group <= self._proposal(seat))

    def _show_proposal(self, by: int) -> None:
        proposal, presence = self._proposal(by), self._presence
        connected = _listed(proposal - presence.away)
        never_linked = _listed(proposal - presence.ever_linked) if self._seat else ()
        silent, goes_along = _listed(self._silent_on(proposal)), proposal != self._request(by)
        self._outbox.show(Voted(_listed(proposal), by, connected, never_linked, silent, goes_along))

    def _request(self, seat: int) -> frozenset[int]:
        """What the player has asked for themselves."""
        return self._asked.get(seat, NO_SEATS) & self._presence.expected

    def _proposal(self, seat: int) -> frozenset[int]:
        return self._request(seat) | self._along.get(seat, NO_SEATS) & self._presence.expected

    def send(
        self,
        drop: frozenset[int],
        keep: frozenset[int] = NO_SEATS,
        along: frozenset[int] = NO_SEATS,
    ) -> None:
        poll = Poll(NOBODY, 0, self._referee.game, _listed(drop), _listed(keep), _listed(along))
        self._hear(self._seat, self._gossip.publish(poll))


def _parts(proposal: frozenset[int]) -> list[frozenset[int]]:
    sizes = range(1, len(proposal) + 1)
    return [frozenset(part) for size in sizes for part in combinations(proposal, size)]


def _listed(seats: frozenset[int]) -> tuple[int, ...]:
    return tuple(sorted(seats))
