"""Whom a peer dials, whom it lets in, and what it says of its table."""

from typing import NamedTuple

from skull_p2p.peer.peer import Peer
from skull_p2p.wire import limits


class Sign(NamedTuple):
    """What anyone on the network may learn of a table."""

    table: bytes
    title: str
    seats: int
    playing: int
    hosting: int
    locked: int


class Doorman:
    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        self._evening = peer.evening

    @property
    def password(self) -> str:
        return self._evening.password

    def sign(self) -> Sign | None:
        evening = self._evening
        game, settings = evening.running, evening.settings
        if not settings or not (evening.hosting or (game and game.seated)):
            return None
        seats = len(game.roster.players if game else evening.seating.players)
        return Sign(
            settings.table,
            settings.title,
            seats,
            int(bool(game)),
            int(evening.hosting),
            int(bool(self.password)),
        )

    def announces(self) -> bool:
        settings = self._evening.settings
        return bool(settings and settings.announce and self.sign())

    def wanted(self) -> list[bytes]:
        """The people whom this peer has no link to, and should."""
        evening, links = self._evening, self._peer.world.links
        game = evening.game
        # A toss that outlasts its limit may have been finished by the others, with the host since gone.
        if not game or (game.tossing and self._peer.world.now < game.opened + limits.TOSS):
            keys = [evening.host]
        elif game.ended:
            # The next lobby is with the lowest seat that answers.
            people = game.sync.people
            below = [
                key for key, seat in people.items() if seat < people.get(self._peer.key, seat + 1)
            ]
            keys = [] if game.roster.player(1).key in links else below
        else:
            expected = game.presence.expected
            keys = [key for key, seat in game.sync.people.items() if seat in expected]
            if not game.seat:
                keys = [] if any(key in links for key in keys) else keys
            elif not self._is_direct() and game.seat != 1:
                keys = [game.roster.player(1).key]
        return [key for key in keys if key != self._peer.key and key not in links]

    def goes_first(self, key: bytes) -> bool:
        """Of two players who both want a link, the later seat dials at once and the other a little later."""
        game = self._evening.game
        return not game or not game.seat or game.sync.people.get(key, 0) < game.seat

    def knows(self, key: bytes) -> bool:
        """A seat of this table needs no password, and is trusted with a higher rate of frames."""
        evening = self._evening
        games = (evening.game, evening.previous)
        return key == evening.host or any(game and key in game.sync.people for game in games)

    def objection(self, key: bytes, address: str) -> str | None:
        """The code with which to refuse a caller, if any."""
        evening, game = self._evening, self._evening.game
        if key == self._peer.key:
            return "bad-key"
        if game and key in game.sync.people:
            through_host = 1 in (game.seat, game.sync.people[key])
            return None if game.ended or through_host or self._is_direct() else "no-direct"
        if evening.seating.is_barred(key, address):
            return "kicked"
        if not (evening.hosting or (game and game.seat)):
            return "not-hosting"
        return None

    def _is_direct(self) -> bool:
        return self._peer.direct and bool(self._evening.settings and self._evening.settings.direct)
