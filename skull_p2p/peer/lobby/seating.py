"""Who sits where in the next game. It is worked out from the requests, with no link in sight."""

from collections import deque
from collections.abc import Collection, Sequence
from typing import NamedTuple

from skull_p2p.crypto.keys import is_key
from skull_p2p.ledger.roster import Player, Roster
from skull_p2p.peer.lobby.spelling import old_spellings
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Sit
from skull_p2p.wire.names import RESERVED, clash_key, name_problem


class Place(NamedTuple):
    """One seat that is asked for, or kept."""

    name: str
    key: bytes
    owner: bytes  # the key of the person who plays it

    @property
    def is_person(self) -> bool:
        return self.key == self.owner

    def is_same_seat(self, other: "Place") -> bool:
        return (self.key, self.owner) == (other.key, other.owner)

    def is_among(self, places: Sequence["Place"]) -> bool:
        """Its name may have been spelled there for an older guest."""
        spellings = (self.name, *old_spellings(self.name))
        return any(self.is_same_seat(each) and each.name in spellings for each in places)


class _Ban(NamedTuple):
    """A seat that was kicked, and the address that it came from."""

    place: Place
    address: str

    def bars(self, key: bytes, address: str, name: str) -> bool:
        """A new process has a new key, so a person's name and address are barred too."""
        same_name = bool(name) and clash_key(name) == clash_key(self.place.name)
        same_address = bool(address) and address == self.address
        return key == self.place.key or same_name or same_address


def places_in(roster: Roster) -> list[Place]:
    return [Place(each.name, each.key, roster.player(each.runner).key) for each in roster.players]


class Seating:
    """The seats that are asked for, in order of arrival, and the bans."""

    def __init__(self) -> None:
        self._places: list[Place] = []
        self._arrivals: list[bytes] = []  # their keys; unlike its claim, this outlasts a new name
        self._bans: deque[_Ban] = deque(maxlen=limits.MAX_BANS)
        self.tickets: dict[bytes, bytes] = {}  # of each person who asks

    def ask(self, key: bytes, request: Sit) -> None:
        """A later request replaces an earlier one. A seat keeps its turn unless it is renamed."""
        wanted = {bot.key: Place(bot.name, bot.key, key) for bot in request.bots}
        wanted = {key: Place(request.name, key, key)} | {
            k: p for k, p in wanted.items() if k != key
        }
        places = []
        for place in self._places:
            if place.owner != key:
                places.append(place)
            elif wanted.get(place.key) == place:
                places.append(wanted.pop(place.key))
        self._places = [*places, *wanted.values()]
        self.tickets[key] = request.ticket
        keys = [place.key for place in self._places]
        self._arrivals = [*dict.fromkeys(each for each in (*self._arrivals, *keys) if each in keys)]

    def withdraw(self, key: bytes) -> None:
        if self.tickets.pop(key, None):
            self._places = [place for place in self._places if place.owner != key]

    def remove(self, place: Place) -> None:
        if place.is_person:
            self.withdraw(place.key)
        elif place in self._places:
            self._places.remove(place)

    @property
    def barred(self) -> tuple[str, ...]:
        return tuple(ban.place.name for ban in self._bans if ban.place.is_person)

    def ban(self, place: Place, address: str) -> None:
        self._bans.append(_Ban(place, address))
        self.remove(place)

    def lift_ban(self, name: str) -> None:
        for ban in [ban for ban in self._bans if ban.place.is_person and ban.place.name == name]:
            self._bans.remove(ban)

    def is_barred(self, key: bytes, address: str = "", name: str = "") -> bool:
        """A bot's key is only claimed, so its ban is not held against a person."""
        return any(ban.place.is_person and ban.bars(key, address, name) for ban in self._bans)

    def review(
        self,
        host: bytes,
        last_game: list[Place],
        awaited: Collection[bytes],
        names: dict[bytes, str],
    ) -> list[tuple[Place, Trouble]]:
        """Take out whoever can have no seat, and say why.

        The host comes first. Then come the last game's seats, also those of the `awaited` people
        who have not asked yet, so that nobody else can take their names or their room. Those
        who sat that game out keep only their `names`.
        """
        kept = [p for p in last_game if p.owner in awaited and p.owner not in self.tickets]
        claims = [*kept, *self._places]
        claims.sort(key=lambda p: (p.key != host or not p.is_person, not p.is_among(last_game)))
        people = {host, *self.tickets, *(place.owner for place in last_game)}
        room = MAX_SEATS if any(place.owner == host for place in claims) else MAX_SEATS - 1
        granted: list[Place] = []
        refusals = []
        for place in claims:
            if place not in kept and place.owner not in self.tickets:
                continue
            others = [name for key, name in names.items() if key != place.key]
            taken = [] if place.is_among(last_game) else others
            trouble = self._objection(place, granted, taken, people, room)
            if not trouble:
                granted.append(place)
            elif place not in kept:
                refusals.append((place, trouble))
                self.remove(place)
        return refusals

    def in_order(self, host: bytes, last_game: list[Place], chosen: list[bytes]) -> list[Place]:
        """The `chosen` order, the last game's circle, and then the newcomers. The host is first."""
        circle = [*dict.fromkeys([*chosen, *(place.key for place in last_game)])]
        start = circle.index(host) if host in circle else 0
        order = [host, *circle[start:], *circle[:start], *self._arrivals]
        return sorted(self._places, key=lambda place: order.index(place.key))

    def players(self, places: Sequence[Place]) -> tuple[Player, ...]:
        seats = {place.key: seat for seat, place in enumerate(places, 1)}
        return tuple(
            Player(place.name, place.key, seats[place.owner], self.tickets[place.owner])
            for place in places
        )

    def _objection(
        self, place: Place, granted: list[Place], taken: list[str], people: set[bytes], room: int
    ) -> Trouble | None:
        was_kicked = any(ban.place.is_same_seat(place) for ban in self._bans)
        if was_kicked or self.is_barred(place.key, name=place.name):
            return Trouble.KICKED
        # A person has proved their key. A bot's is only claimed.
        if not place.is_person and (place.key in people or not is_key(place.key)):
            return Trouble.BAD_KEY
        if any(other.key == place.key for other in granted):
            return Trouble.BAD_KEY
        if name_problem(place.name):
            return Trouble.BAD_NAME
        taken = [*RESERVED, *taken, *(other.name for other in granted)]
        if clash_key(place.name) in map(clash_key, taken):
            return Trouble.NAME_TAKEN
        if len(granted) >= room:
            return Trouble.FULL
        return None
