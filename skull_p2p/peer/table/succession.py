"""Who the host is: the first member in reach who is willing, and says so."""

from math import inf

from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.links import Links
from skull_p2p.peer.table.members import Members
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Wish


class Succession:
    """An earlier member gets the table at once. A later one gets it only after a wait."""

    def __init__(self, key: bytes, outbox: Outbox, links: Links, members: Members) -> None:
        self._key = key
        self._outbox = outbox
        self._links = links
        self._members = members
        self._held_at = -inf  # when the host was last heard to claim the table
        self._has_stepped_down = False
        self.host = key
        self.willing = False
        self.has_quit = False  # the host has said so, and nobody has taken over yet

    @property
    def hosting(self) -> bool:
        return self.host == self._key and self.willing

    @property
    def next_in_line(self) -> bytes | None:
        """Whom a caller should ask, if not us: the host, or else the first member in reach who is willing."""
        for key in (self.host, *self._members.keys):
            link = self._links.get(key)
            if key == self._key and self.willing:
                break
            if link and link.me and link.me.willing:
                return key
        return None

    def host_who_forgot_us(self) -> bytes | None:
        """A later member who hosts, if nobody in reach has us on their list. They tell a stranger no name."""
        members, ahead = self._members, self._members.ahead_of(self._key)
        are_strangers = all(link.me and not link.me.name for link in members.linked())
        # Nobody can forget the founder, or someone who has played.
        if not ahead or members.has_played(self._key) or not are_strangers:
            return None
        claimants = [key for key in members.keys if key != self._key and self._claims(key)]
        return claimants[0] if claimants and claimants[0] not in ahead else None

    def begin_with(self, host: bytes) -> None:
        self.host, self._held_at = host, self._outbox.now
        self._has_stepped_down = self.has_quit = False

    def settle(self, willing: bool) -> None:
        members, link = self._members, self._links.get(self.host)
        self.willing = willing and members.includes_us
        claimant = next(filter(self._claims, members.keys), None)
        if claimant == self.host:
            self.begin_with(self.host)
            self._held_at = link.heard if link else self._outbox.now
            return
        said = link.me if link else None
        if self.host == self._key or self.host not in members or (said and not said.willing):
            self._has_stepped_down = True
        self.has_quit |= said is not None and said.wish is Wish.GONE
        is_earlier = self.host in members and claimant in members.ahead_of(self.host)
        if claimant and (is_earlier or self._outbox.now >= self._turn_of(claimant)):
            self.begin_with(claimant)

    def _claims(self, key: bytes) -> bool:
        if key == self._key:
            return self.willing
        link = self._links.get(key)
        return bool(link and link.me and link.me.willing and link.me.host == key)

    def _turn_of(self, claimant: bytes) -> float:
        """When to stop waiting for the host, and for the members between it and `claimant`."""
        lost_at, link = self._held_at, self._links.get(self.host)
        if not self._has_stepped_down and not (link and link.me):
            lost_at += limits.HOST_GRACE
        wait = 0.0
        for key in self._members.ahead_of(claimant):
            link, member = self._links.get(key), self._members.table.member(key)
            if link and link.me and link.me.willing:
                # They may be about to claim it, or may follow someone whom we can't reach.
                return lost_at + limits.HOST_GRACE
            was_here = member is not None and member.wish not in (Wish.AWAY, Wish.GONE)
            if was_here and key not in (self.host, self._key) and not (link and link.me):
                wait = limits.HAND_OVER
        return lost_at + wait
