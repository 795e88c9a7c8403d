"""Whom people would go on without. A poll binds nobody: when one passes, it leads to a vote."""

from itertools import combinations

from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.presence import NOBODY, Presence
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.notices import Kept, Voted
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Poll


class Polls:
    """Each person's wish to drop others, ours among them."""

    def __init__(
        self, outbox: Outbox, gossip: Gossip, referee: Referee, presence: Presence, seat: int
    ) -> None:
        self._outbox = outbox
        self._gossip = gossip
        self._referee = referee
        self._presence = presence
        self._seat = seat
        self._unread: dict[int, Poll] = {}  # they wait until the player has been shown the game
        self._wishes: dict[int, frozenset[int]] = {}
        self._wished_at = 0.0
        self._spared = NOBODY
        self._objectors = NOBODY  # whose "keep" has lately ended a wish of ours
        self._objected_to = NOBODY  # and whom they kept

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    def passed(self) -> frozenset[int]:
        """The largest group that is in the wish of everyone who would stay, if they are enough."""
        if not self._wishes:
            return NOBODY
        wishes = {seat: self._wish(seat) for seat in self._presence.expected}
        groups = set()
        for wish in wishes.values():
            # A larger wish never had a majority, and has too many parts to try.
            if 2 * len(wish) < MAX_SEATS:
                groups.update(_parts(wish))
        for group in sorted(groups, key=lambda group: (-len(group), sorted(group))):
            agreed = all(group <= wish for seat, wish in wishes.items() if seat not in group)
            # With no majority needed, a wish to drop everyone else would hide the real one.
            if agreed and self._presence.has_majority(group):
                return group
        return NOBODY

    def propose(self, seat: int) -> None:
        roster, presence = self._referee.roster, self._presence
        if seat not in roster.seats:
            raise CommandRefused(Trouble.NO_SUCH_SEAT, seat)
        player = roster.player(seat)
        if player.runner == self._seat:
            raise CommandRefused(Trouble.DROPPING_ONESELF)
        if player.runner != seat:
            raise CommandRefused(Trouble.DROPPING_A_BOT, player.runner)
        if seat not in presence.expected:
            raise CommandRefused(Trouble.ALREADY_GONE, player.name)
        # Add to what we already wish. If that would leave too few, the older wishes give way.
        before = self._wish(self._seat)
        # Asking to go on without an objector undoes the objection, or spoilers could keep each other.
        revived = self._objected_to & presence.expected if seat in self._objectors else NOBODY
        for kept in (before | revived, before, before & presence.away, NOBODY):
            if presence.has_majority(kept | {seat}):
                self._gossip.check_pace()
                self._publish(kept | {seat})
                return
        raise CommandRefused(Trouble.NO_MAJORITY)

    def keep(self) -> None:
        proposed = NOBODY.union(*map(self._wish, self._presence.expected))
        if not proposed:
            raise CommandRefused(Trouble.NOTHING_TO_KEEP)
        self._gossip.check_pace()
        self._publish(NOBODY, proposed)

    def withdraw(self) -> None:
        """After a restart, take back whatever we wished before it."""
        self._gossip.wish(self._referee.game, NOBODY, NOBODY)

    def receive(self, by: int, poll: Poll) -> None:
        self._unread[by] = poll

    def read(self) -> None:
        while self._unread:
            self._hear(*self._unread.popitem())

    def expire(self, back: frozenset[int], frozen: bool) -> None:
        """A wish must not lie in wait for an hour, nor outlast the absence that caused it."""
        wish = self._wish(self._seat)
        # Each person is spared once only, or a link that comes and goes would veto its own drop.
        spared = (wish & back) - self._spared
        has_lapsed = self._outbox.now > self._wished_at + limits.POLL
        if has_lapsed:
            self._objectors = self._objected_to = NOBODY
        if wish and not frozen and has_lapsed:
            self._publish(NOBODY)
        elif spared:
            self._spared |= spared
            self._publish(wish - spared)

    def _hear(self, by: int, poll: Poll) -> None:
        presence = self._presence
        if by not in presence.expected:
            return
        before = self._wish(by)
        self._wishes[by] = frozenset(poll.drop) - {by}
        kept = frozenset(poll.keep) & presence.expected
        if kept:
            self._outbox.show(Kept(tuple(sorted(kept)), by))
        elif self._wish(by) or before:
            self._show_wish(by)
        # One "keep" from someone who would stay ends a proposal. Its subject has no veto.
        mine = self._wish(self._seat)
        if mine & kept and by not in mine:
            self._objectors |= {by}
            self._objected_to |= mine & kept
            self._publish(mine - kept)

    def _show_wish(self, by: int) -> None:
        wish, presence = self._wish(by), self._presence
        connected = wish - presence.away
        only_through_host = wish - presence.ever_linked if self._seat else NOBODY
        self._outbox.show(Voted(_listed(wish), by, _listed(connected), _listed(only_through_host)))

    def _wish(self, seat: int) -> frozenset[int]:
        if seat not in self._wishes:
            return NOBODY
        return self._wishes[seat] & self._presence.expected

    def _publish(self, drop: frozenset[int], keep: frozenset[int] = NOBODY) -> None:
        self._wished_at = self._outbox.now
        self._hear(self._seat, self._gossip.wish(self._referee.game, drop, keep))


def _parts(wish: frozenset[int]) -> list[frozenset[int]]:
    sizes = range(1, len(wish) + 1)
    return [frozenset(part) for size in sizes for part in combinations(wish, size)]


def _listed(seats: frozenset[int]) -> tuple[int, ...]:
    return tuple(sorted(seats))
