"""The link policy: whom we dial, whom we let finish a handshake, and what we say of our table.

Members link to each other from both ends, in every phase. The people of a game do so too, whatever
any table says. Where guests take no direct links, each dials only the host and those ahead of it,
and in a game also the **relay**: the first of its people in reach, who passes on everyone's moves.
"""

from dataclasses import dataclass
from typing import NamedTuple

from skull_p2p.peer.table.door import Doorkeeper
from skull_p2p.peer.table.part import Part
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, Wish
from skull_p2p.wire.greeting import Sign


class Dial(NamedTuple):
    """How to dial someone: after `wait` seconds, and then once `every` so many."""

    wait: float
    every: float


@dataclass
class LinkPolicy(Part):
    """Answers the network's questions."""

    _door: Doorkeeper
    _takes_direct_links: bool

    def __post_init__(self) -> None:
        self._missed_since: dict[bytes, float] = {}
        self.entrance = self._key  # whom `join` reached on the way back to a saved seat

    @property
    def is_direct(self) -> bool:
        return self._takes_direct_links and bool(self._evening.settings.direct)

    @property
    def is_newcomer(self) -> bool:
        return not self._members.includes_us

    @property
    def password(self) -> str:
        return self._members.password.text

    @property
    def uses_discovery(self) -> bool:
        return bool(self._evening.settings.announce)

    def sign(self) -> Sign | None:
        if self.is_newcomer:
            return None
        table, game = self._members.table, self._evening.running
        return Sign(
            table.settings.table,
            table.settings.title,
            seats=len(game.roster.players if game else table.players),
            playing=int(game is not None or table.game != NO_GAME),
            hosting=int(self._succession.hosting),
            locked=int(bool(table.settings.lock)),
            lock=self._door.testable_lock,
        )

    def offers_password(self, sign: Sign | None) -> bool:
        """A listener gets one guess at a password that we try. So a member tries it only on the lock that it is for."""
        if not self.password or not sign or not sign.lock:
            return False
        return self.is_newcomer or sign.lock == self._members.password.lock

    def dials(self) -> dict[bytes, Dial]:
        """The people whom we have no link to, and should."""
        now, wanted = self._outbox.now, self._wanted()
        missed = [key for key in wanted if key != self._key and key not in self._links]
        self._missed_since = {key: self._missed_since.get(key, now) for key in missed}
        # Of two who both want a link, the later one dials at once and the other a little later.
        ours = wanted.index(self._key) if self._key in wanted else len(wanted)
        dials = {}
        for key, since in self._missed_since.items():
            wait = 0 if wanted.index(key) < ours else limits.SECOND_DIALLER_WAITS
            is_long_gone = now > since + limits.LONG_GONE and not self._is_needed(key)
            dials[key] = Dial(wait, limits.REDIAL_LONG_GONE if is_long_gone else limits.REDIAL)
        return dials

    def knows(self, key: bytes) -> bool:
        """Whether a caller needs no password."""
        return key in self._members or self._evening.has_met(key) or self._members.is_barred(key)

    def expects_much_from(self, key: bytes) -> bool:
        """Whether a link may bring the records of a whole game, and so many frames at once."""
        return key == self._succession.host or self._evening.has_met(key)

    def cares_about(self) -> set[bytes]:
        """Whose notes and address are worth keeping."""
        game = self._evening.game
        return {self.entrance, *self._members.keys, *(game.sync.people if game else ())}

    def objection(self, key: bytes) -> Trouble | None:
        """Why to refuse a caller in the handshake, if we do. The door sees to the rest."""
        if key == self._key:
            return Trouble.BAD_KEY
        if self.is_newcomer and key not in self._members:
            return Trouble.NOT_HOSTING
        is_member = key in self._members or self._evening.has_met(key)
        if is_member and not self.is_direct and key not in self._wanted():
            return Trouble.NO_DIRECT
        return None

    def close_unwanted(self) -> None:
        """Guests who take no direct links do dial each other while they look for a host. End those links after."""
        for link in self._links:
            if self.objection(link.key) is Trouble.NO_DIRECT:
                self._links.close(link)

    def _is_needed(self, key: bytes) -> bool:
        game = self._evening.running
        if game and game.sync.people.get(key) in game.presence.expected:
            return True
        # A host who is alone may be back from a long sleep. A caller at its door waits until it finds the others.
        is_alone = not self._members.linked()
        return key == self._succession.host or (is_alone and any(self._links))

    def _wanted(self) -> list[bytes]:
        """Everyone to whom we should have a link. The order decides which end dials first."""
        game, host = self._evening.running, self._succession.host
        everyone, people = self._members.keys, list(game.sync.people if game else ())
        if game:
            people.sort(key=game.roster.seat_of)
        entrance = [self.entrance] if self._evening.wish is Wish.SEAT else []
        is_seated = game is not None and game.seated
        relay = next(filter(self._can_relay, people), None) if is_seated else None
        if self.is_direct or self._key in (host, relay) or self._evening.is_leaving:
            return list(dict.fromkeys([*people, *everyone, *entrance]))
        last_person = people.index(relay) + 1 if relay else 0
        link = self._links.get(host)
        if not (link and link.me and link.me.willing and link.me.host == host):
            return list(dict.fromkeys([*people[:last_person], *everyone, host]))
        return list(dict.fromkeys([*people[:last_person], *self._members.ahead_of(host), host]))

    def _can_relay(self, key: bytes) -> bool:
        game, link = self._evening.running, self._links.get(key)
        assert game
        if game.sync.people[key] not in game.presence.expected:
            return False
        if key == self._key:
            return True
        is_in_the_game = link is not None and (not link.beat or link.is_in(game.referee.game))
        return is_in_the_game and not (link and link.me and link.me.wish is Wish.GONE)
