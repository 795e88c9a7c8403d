"""Who is here, and whom people would go on without. None of it binds anyone: it only leads to a vote."""

from collections import Counter
from itertools import combinations

from skull_p2p.ledger.records import Vote
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.commands import Rejected
from skull_p2p.peer.effects import World
from skull_p2p.peer.game.sync import Sync
from skull_p2p.peer.notes import Notes
from skull_p2p.peer.notices import Away, Back, Kept, Voted
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Poll

NOBODY: frozenset[int] = frozenset()
_MANY_VOTES = 30


class Presence:
    def __init__(self, world: World, referee: Referee, sync: Sync, notes: Notes, seat: int) -> None:
        self._world = world
        self._referee = referee
        self._sync = sync
        self._notes = notes
        self._seat = seat
        self._opened = world.now
        self._seen = {seat}
        self._ever_linked = {seat, 1}
        self._wishes: dict[int, frozenset[int]] = {}
        self._wished_at = 0.0
        self._spared = NOBODY
        self.away = NOBODY

    @property
    def expected(self) -> frozenset[int]:
        """The people who are still part of the game."""
        best = self._referee.best
        return best.position.staying - self._referee.leavers(best)

    def refresh(self, frozen: bool) -> None:
        """Someone is here if we, or a player that we have a link to, have a link to them."""
        linked = self._sync.linked
        reported = (
            self._sync.linked_to(key) for key, seat in self._sync.people.items() if seat in linked
        )
        here = linked.union([self._seat], *reported)
        self._seen |= here
        self._ever_linked |= linked
        away = self.expected - here
        if not self._seat and len(here - {0}) <= 1:
            # A spectator who is changing links knows only that the old one has gone.
            away &= self._ever_linked | self.away
        if self._world.now < self._opened + limits.PRESENCE_GRACE:
            away &= self._seen
        back = self.away & here
        for seat in sorted(away - self.away):
            self._world.show(Away(seat))
        for seat in sorted(back):
            self._world.show(Back(seat))
        self.away = away

        # A wish must not lie in wait for an hour, nor outlast the absence that caused it.
        wish = self._wish(self._seat)
        if wish and not frozen and self._world.now > self._wished_at + limits.POLL:
            self._publish(NOBODY)
        elif spared := (wish & back) - self._spared:
            # Once only, or a link that keeps coming and going would veto its own drop.
            self._spared |= spared
            self._publish(wish - spared)

    def deadlines(self) -> list[float]:
        due = self._opened + limits.PRESENCE_GRACE
        return [due] if due > self._world.now else []

    def polled(self) -> frozenset[int]:
        """Whom to drop: the largest group that is in the wish of everyone who would stay, if they are enough."""
        wishes = {seat: self._wish(seat) for seat in self.expected} if self._wishes else {}
        # A larger wish never had a majority, and has too many parts to try.
        sound = [wish for wish in wishes.values() if 2 * len(wish) < MAX_SEATS]
        groups = {
            frozenset(part)
            for wish in sound
            for n in range(len(wish))
            for part in combinations(wish, n + 1)
        }
        for group in sorted(groups, key=lambda group: (-len(group), sorted(group))):
            # Without the majority, one person's wish to drop everyone else would pass, and hide the real one.
            if all(
                group <= wish for seat, wish in wishes.items() if seat not in group
            ) and self.has_majority(group):
                return group
        return NOBODY

    def has_majority(self, without: frozenset[int]) -> bool:
        best, stay = self._referee.best, self.expected - without
        return self._referee.is_majority(best, stay) and best.position.can_go_on_with(stay)

    def warn_of_churn(self) -> None:
        """Each vote stops play for a moment, so many of them are a way to stall."""
        if len(self._referee.conduct[self._seat].votes) == _MANY_VOTES:
            votes = [record for record in self._referee.records if isinstance(record, Vote)]
            starters = Counter({vote.number: vote.seat for vote in reversed(votes)}.values())
            name = self._referee.roster.player(starters.most_common(1)[0][0]).name
            self._world.warn(
                "many-votes", f"Votes keep stopping the game. Most reached us first from {name}."
            )

    def propose(self, seat: int) -> None:
        roster = self._referee.roster
        if seat not in roster.seats:
            raise Rejected(f"There is no seat {seat}.", "bad-seat")
        name, _, runner, _ = roster.player(seat)
        if runner == self._seat:
            raise Rejected(
                "You can't drop yourself or your bots. To give up your seat: leave.", "bad-seat"
            )
        if runner != seat:
            raise Rejected(
                f"{name} is a bot, and goes with whoever runs it: drop {runner}.", "bad-seat"
            )
        if seat not in self.expected:
            raise Rejected(f"{name} has already gone.", "bad-seat")
        # Add to what we already wish, unless that would leave too few: then the older wishes give way.
        before = self._wish(self._seat)
        wishes = (each | {seat} for each in (before, before & self.away, NOBODY))
        wish = next(filter(self.has_majority, wishes), None)
        if not wish:
            raise Rejected(
                "Those who would stay must be more than half of the players, with someone still in the game."
                " Wait, or shelve the game: quit now, and run `skull-p2p resume` when everyone is back.",
                "no-majority",
            )
        self._publish(wish)

    def keep(self) -> None:
        proposed = NOBODY.union(*map(self._wish, self.expected))
        if not proposed:
            raise Rejected("Nobody has proposed to drop anyone.")
        self._publish(NOBODY, proposed)

    def hear(self, by: int, poll: Poll) -> None:
        if poll.game != self._referee.game or by not in self.expected:
            return
        before = self._wish(by)
        self._wishes[by] = frozenset(poll.drop) - {by}
        wish, kept = self._wish(by), frozenset(poll.keep) & self.expected
        if kept:
            self._world.show(Kept(tuple(sorted(kept)), by))
        elif wish or before:
            hidden = wish - self._ever_linked if self._seat else NOBODY
            self._world.show(
                Voted(
                    tuple(sorted(wish)), by, tuple(sorted(wish - self.away)), tuple(sorted(hidden))
                )
            )
        # One "keep" from someone who would stay ends a proposal. The seat in question has no veto.
        mine = self._wish(self._seat)
        if mine & kept and by not in mine:
            self._publish(mine - kept)

    def _wish(self, seat: int) -> frozenset[int]:
        return self._wishes[seat] & self.expected if seat in self._wishes else NOBODY

    def _publish(self, drop: frozenset[int], keep: frozenset[int] = NOBODY) -> None:
        self._wished_at = self._world.now
        self.hear(
            self._seat,
            self._notes.publish(Poll, self._referee.game, tuple(sorted(drop)), tuple(sorted(keep))),
        )

    def withdraw(self) -> None:
        """After a restart, take back whatever we wished before it."""
        self._notes.publish(Poll, self._referee.game, (), ())
