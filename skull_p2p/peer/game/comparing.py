"""Whose copies of a finished game agree with ours."""

from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.sync import Sync
from skull_p2p.peer.links import Link
from skull_p2p.peer.notices import Compared
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Beat


class Comparing:
    """A copy agrees if its owner countersigned our result, or holds the very records that we do.

    Any other is fetched, so that a second story reaches the referee as evidence.
    """

    def __init__(self, outbox: Outbox, referee: Referee, sync: Sync, seat: int) -> None:
        self._outbox = outbox
        self._referee = referee
        self._sync = sync
        self._seat = seat
        self._same_records: set[int] = set()
        self._deadline: float | None = None
        self._told: Compared | None = None

    def hear_beat(self, link: Link, beat: Beat) -> None:
        final, seat = self._referee.final, self._sync.people.get(link.key)
        if not final or not seat or beat.game != self._referee.game:
            return
        if beat.digest == self._sync.beat().digest:
            self._same_records.add(seat)
        elif seat not in final.countersigners | self._same_records:
            self._sync.ask(link)

    def settle(self) -> None:
        final = self._referee.final
        if not final:
            return
        others = final.position.voters - {self._seat}
        agreeing = others & (final.countersigners | self._same_records)
        differing = (others & self._sync.on_another_story) - agreeing
        unheard = others - agreeing - differing
        self._deadline = self._deadline or self._outbox.now + limits.COMPARING
        compared = Compared(*(tuple(sorted(seats)) for seats in (agreeing, differing, unheard)))
        is_due = not unheard or self._outbox.now >= self._deadline
        if others and is_due and compared != self._told:
            self._told = compared
            self._outbox.show(compared)
