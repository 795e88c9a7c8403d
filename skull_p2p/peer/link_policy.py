"""The link policy: whom we dial, whom we let in, and what we say of our table.

It is the same in every phase. The company keeps linking to all of the company, from both ends.
Anyone else, and anyone who takes no direct links, dials only the host and whoever would be a
better one.
"""

from typing import NamedTuple

from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.seating import Seating
from skull_p2p.peer.part import Core, Part
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.greeting import Sign


class Dial(NamedTuple):
    """How to dial someone: after `wait` seconds, and then once `every` so many."""

    wait: float
    every: float


class LinkPolicy(Part):
    """Answers the network's questions. It changes nothing in the peer."""

    def __init__(self, core: Core, guest: Guest, seating: Seating, direct: bool) -> None:
        super().__init__(core)
        self._guest = guest
        self._seating = seating
        self._takes_direct_links = direct
        self._missed_since: dict[bytes, float] = {}

    @property
    def password(self) -> str:
        return self._door.password

    @property
    def uses_discovery(self) -> bool:
        settings = self._evening.settings
        return settings is None or bool(settings.announce)

    def sign(self) -> Sign | None:
        evening, settings = self._evening, self._evening.settings
        if not settings or not self._company.includes_us:
            return None
        game, lobby, latest = evening.running, self._guest.lobby, self._company.latest
        table = game.roster if game else lobby or (latest and latest.roster)
        return Sign(
            settings.table,
            settings.title,
            seats=len(table.players) if table else 0,
            playing=int(game is not None),
            hosting=int(evening.hosting),
            locked=int(bool(self.password)),
        )

    def dials(self) -> dict[bytes, Dial]:
        """The people whom we have no link to, and should."""
        now, wanted = self._outbox.now, self._wanted()
        missed = [key for key in wanted if key != self._key and key not in self._links]
        missed = [key for key in missed if not self._seating.is_barred(key)]
        self._missed_since = {key: self._missed_since.get(key, now) for key in missed}
        # Of two who both want a link, the later seat dials at once and the other a little later.
        ours = wanted.index(self._key) if self._key in wanted else len(wanted)
        dials = {}
        for key, since in self._missed_since.items():
            wait = 0 if wanted.index(key) < ours else limits.SECOND_DIALLER_WAITS
            is_long_gone = now > since + limits.LONG_GONE and not self._is_needed(key)
            dials[key] = Dial(wait, limits.REDIAL_LONG_GONE if is_long_gone else limits.REDIAL)
        return dials

    def knows(self, key: bytes) -> bool:
        """Someone who has sat here needs no password, and is trusted with more frames a second."""
        return key in self._company or self._evening.has_met(key)

    def cares_about(self) -> set[bytes]:
        """Whose address is worth keeping."""
        lobby, game = self._guest.lobby, self._evening.game
        keys = {*self._company.order, *self._company.others, *self._applicants_elsewhere()}
        keys.update(link.key for link in self._links)
        if lobby:
            keys.update(player.key for player in lobby.players)
        if game:
            keys.update(game.sync.people)
        return keys

    def objection(self, key: bytes, address: str) -> Trouble | None:
        """Why to refuse a caller, if we do."""
        game = self._evening.running
        if key == self._key:
            return Trouble.BAD_KEY
        if game and game.seated and key in game.sync.people:
            is_with_host = 1 in (game.seat, game.sync.people[key])
            return None if is_with_host or self._is_direct() else Trouble.NO_DIRECT
        # Someone else at a kicked player's address may have sat here all evening.
        if self._seating.is_barred(key, "" if self.knows(key) else address):
            return Trouble.KICKED
        return None if self.knows(key) or self._company.includes_us else Trouble.NOT_HOSTING

    def _is_direct(self) -> bool:
        settings = self._evening.settings
        return self._takes_direct_links and bool(settings and settings.direct)

    def _is_needed(self, key: bytes) -> bool:
        game = self._evening.running
        if game and game.sync.people.get(key) in game.presence.expected:
            return True
        return key == self._evening.host

    def _wanted(self) -> list[bytes]:
        evening, game = self._evening, self._evening.running
        people = sorted(game.sync.people, key=game.roster.seat_of) if game and game.seated else []
        if (people or self._company.includes_us) and (self._is_direct() or evening.hosting):
            applicants = self._applicants_elsewhere() if evening.hosting else []
            return list(dict.fromkeys([*people, *self._company.order, *applicants]))
        if people:
            return [evening.host]
        if evening.host not in self._links:
            return list(dict.fromkeys([*self._company.order, evening.host]))
        return self._company.ahead_of(evening.host)

    def _applicants_elsewhere(self) -> list[bytes]:
        """A firewall may keep a newcomer from reaching the host, so the host dials them."""
        told = [link.news for link in self._links if link.news and link.key in self._company]
        return [key for news in told for key in news.applicants]
