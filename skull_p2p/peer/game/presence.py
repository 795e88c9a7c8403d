"""Who is here. It binds nobody: it is only what a player needs in order to decide on a drop."""

from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.sync import Sync
from skull_p2p.peer.links import Link
from skull_p2p.peer.notices import Away, Back
from skull_p2p.wire import limits

NO_SEATS: frozenset[int] = frozenset()


class Presence:
    """Keeps track of which people of a game can be reached, and tells the player."""

    def __init__(self, outbox: Outbox, referee: Referee, sync: Sync, seat: int) -> None:
        self._outbox = outbox
        self._referee = referee
        self._sync = sync
        self._seat = seat
        self._opened = outbox.now
        self._seen = {seat}
        self.ever_linked = {seat, 1}
        self.linked: tuple[int, ...] = ()  # the people whom we reach with nobody in between
        self.is_carrying = False  # the others would fall apart without us
        self.away = NO_SEATS

    @property
    def expected(self) -> frozenset[int]:
        """The people who are still part of the game."""
        best = self._referee.best
        return best.position.staying - self._referee.leavers(best)

    def has_majority(self, without: frozenset[int]) -> bool:
        best, stay = self._referee.best, self.expected - without
        return self._referee.is_majority(best, stay) and best.position.can_go_on_with(stay)

    def forget(self) -> None:
        """Every absence is told again."""
        self.away = NO_SEATS

    def refresh(self) -> frozenset[int]:
        """Someone is here if we, or a player linked to us, have a link to them. Gives who is back."""
        links = self._sync.links_to_people()
        here = {self._seat, *links}
        for link in links.values():
            if link.beat:
                here.update(link.beat.linked)
        self.linked = tuple(sorted(links))
        self.is_carrying = bool(self._seat) and not self._are_joined(links)
        self.ever_linked.update(links)
        self._seen |= here

        away = self.expected - here
        if not self._seat and not any(link.beat for link in links.values()):
            # A watcher who is changing links knows only that the old one has gone.
            away &= self.ever_linked | self.away
        if self._outbox.now < self._opened + limits.PRESENCE_GRACE:
            away &= self._seen
        back = self.away & here
        for seat in sorted(away - self.away):
            self._outbox.show(Away(seat))
        for seat in sorted(back):
            self._outbox.show(Back(seat))
        self.away = away
        return back

    def _are_joined(self, links: dict[int, Link]) -> bool:
        """Whether the people whom we reach can all reach each other without us."""
        others = self.expected.intersection(links)
        joined = {min(others)} if others else set()
        for _ in others:
            for seat in tuple(joined):
                beat = links[seat].beat
                joined.update(others.intersection(beat.linked if beat else ()))
        return joined == others
