"""Who sits where in the next game. It is worked out from the requests, with no link in sight."""

from collections import deque
from collections.abc import Collection, Mapping
from random import Random
from typing import NamedTuple

from skull_p2p.crypto.keys import is_key
from skull_p2p.ledger.roster import Player, Roster
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Me
from skull_p2p.wire.names import RESERVED, clashes, name_problem, pairs_with, second_hand

Request = tuple[object, Me]  # with whatever tells it from an equal one that was made before


class Reservation(NamedTuple):
    """One seat that is asked for, or kept."""

    name: str
    key: bytes
    owner: bytes  # the key of the person who plays it

    @property
    def is_person(self) -> bool:
        return self.key == self.owner


Refusals = list[tuple[Reservation, Trouble]]


class Seating:
    """The seats that are asked for, in order of arrival."""

    def __init__(self, host: bytes, order: list[bytes]) -> None:
        """`order` is that of the seats in the table that the host took over."""
        self._host = host
        self._order = order  # by key; a seat that is given up for a moment keeps its place in it
        self._claims: list[Reservation] = []
        self._have_sat = deque(order, maxlen=limits.MAX_MEMBERS)  # the keys of people, at least
        self._tickets: dict[bytes, bytes] = {}  # of each person who asks
        self._answered: dict[bytes, object] = {}  # each person's request, as it was last read
        self._roster: Roster | None = None
        self._last_game: list[Reservation] = []  # under the names that its people go by now
        self._banned_bots: deque[tuple[bytes, bytes]] = deque(maxlen=limits.MAX_BARS)
        self._reviewed: object = None  # the circumstances of the last review

    @property
    def places(self) -> list[Reservation]:
        """The circle, turned so that the host is first, and then the newcomers."""
        start = self._order.index(self._host) if self._host in self._order else 0
        arrivals = [place.key for place in self._claims]
        order = [self._host, *self._order[start:], *self._order[:start], *arrivals]
        return _with_hands_opposite(sorted(self._claims, key=lambda place: order.index(place.key)))

    @property
    def players(self) -> tuple[Player, ...]:
        places = self.places
        seats = {place.key: seat for seat, place in enumerate(places, 1)}
        return tuple(
            Player(place.name, place.key, seats[place.owner], self._tickets[place.owner])
            for place in places
        )

    def bot_with(self, key: bytes) -> Reservation | None:
        bots = (each for each in self._claims if each.key != each.owner)
        return next((bot for bot in bots if bot.key == key), None)

    def ban(self, bot: Reservation) -> None:
        """Nobody proves a bot's key, so it could be some person's. The ban is thus on that key with this owner."""
        self._banned_bots.append((bot.key, bot.owner))
        self._claims.remove(bot)

    def move(self, seat: int, to: int) -> None:
        keys = [place.key for place in self.places]
        for number in (seat, to):
            if not 1 <= number <= len(keys):
                raise TroubleError(Trouble.NO_SUCH_SEAT, number)
        keys.insert(to - 1, keys.pop(seat - 1))
        self._reorder(keys)

    def shuffle(self, rng: Random) -> None:
        """Never into the same order, which would look as if nothing had been done."""
        host, *before = [place.key for place in self.places]
        after = [*before]
        while len(before) > 1 and after == before:
            rng.shuffle(after)
        self._reorder([host, *after])

    def _reorder(self, keys: list[bytes]) -> None:
        before, order, self._order = self.places, self._order, keys
        is_turned = any(
            [*keys[at:], *keys[:at]] == [place.key for place in before] for at in range(len(keys))
        )
        if self.places == before and not is_turned:
            self._order = order
            raise TroubleError(Trouble.HANDS_STAY_OPPOSITE)

    def use_up(self) -> None:
        """A game has begun with these seats. A request counts again only once it has changed."""
        self._order = [place.key for place in self.places]
        self._claims, self._tickets = [], {}

    def reopen(self) -> None:
        """That game is over. Whoever never heard of it has had no cause to ask again, so their request counts anew."""
        self._answered = {key: each for key, each in self._answered.items() if key in self._tickets}
        self._reviewed = None

    def review(
        self,
        requests: Mapping[bytes, Request],
        last_game: Roster | None,
        awaited: Collection[bytes],
        names: dict[bytes, str],
    ) -> Refusals:
        """Read the requests, and take out whoever can have no seat.

        The host comes first. Then come the last game's seats, also those of the `awaited` people
        who have not asked yet, so that nobody else can take their names or their room. Those
        who sat that game out keep only their `names`.
        """
        if self._reviewed == (requests, last_game, awaited):
            return []
        self._reviewed = requests, last_game, awaited
        if last_game and last_game != self._roster:
            self._follow(last_game)
        for key in self._answered.keys() - requests.keys():
            del self._answered[key]
            self._withdraw(key)
        refusals = []
        for key, (source, me) in requests.items():
            request = source, me.name, me.ticket, me.bots
            if self._answered.get(key) != request:
                self._answered[key] = request
                refusals += self._ask(key, me, names)
        return refusals + self._grant(awaited, names)

    def _follow(self, roster: Roster) -> None:
        players = roster.players
        self._roster = roster
        self._last_game = [Reservation(p.name, p.key, players[p.runner - 1].key) for p in players]
        self._order = [player.key for player in players]

    def _ask(self, key: bytes, me: Me, names: dict[bytes, str]) -> Refusals:
        """A later request replaces an earlier one, and each seat that stays in it keeps its turn."""
        person, refusals = Reservation(me.name, key, key), []
        before = next((place for place in self._claims if place.key == key == place.owner), None)
        if before and before != person:
            rivals = [place for place in (*self._claims, *self._last_game) if place.key != key]
            taken = [*(place.name for place in rivals), *_names_of_others(names, key)]
            strangers = [place.name for place in rivals if place.owner != key]
            if _objection_to_name(me.name, taken) or pairs_with(me.name, strangers):
                refusals.append((person, Trouble.NAME_REFUSED))
                person = before
            self._claims[self._claims.index(before)] = person
            self._last_game = [person if place == before else place for place in self._last_game]
        # A second hand is named after the name that its owner gets, whichever they asked for.
        renamed = {second_hand(me.name): second_hand(person.name)}
        asked = [bot for bot in me.bots if bot.key != key]
        bots = {
            bot.key: Reservation(renamed.get(bot.name, bot.name), bot.key, key) for bot in asked
        }
        wanted = [person, *bots.values()]
        staying = [place for place in self._claims if place.owner != key or place in wanted]
        self._claims = [*dict.fromkeys([*staying, *wanted])]
        self._tickets[key] = me.ticket
        return refusals

    def _withdraw(self, key: bytes) -> None:
        self._tickets.pop(key, None)
        self._claims = [place for place in self._claims if place.owner != key]

    def _grant(self, awaited: Collection[bytes], names: dict[bytes, str]) -> Refusals:
        """Go through the claims by rank, and refuse each that clashes with an earlier one or finds no room."""
        host, last_game = self._host, self._last_game
        kept = [p for p in last_game if p.owner in awaited and p.owner not in self._tickets]
        claims = [*kept, *self._claims]
        claims.sort(key=self._rank)
        people = {host, *self._tickets, *names, *(place.owner for place in last_game)}
        room = MAX_SEATS if any(place.owner == host for place in claims) else MAX_SEATS - 1
        granted: list[Reservation] = []
        refusals = []
        for place in claims:
            if place not in kept and place.owner not in self._tickets:
                continue
            taken = [] if place in last_game else _names_of_others(names, place.key)
            trouble = self._objection(place, granted, taken, people)
            if not trouble and len(granted) >= room:
                trouble = Trouble.FULL
            if not trouble:
                granted.append(place)
                if place.is_person and place.key not in self._have_sat:
                    self._have_sat.append(place.key)
            elif place not in kept:
                refusals.append((place, trouble))
                self._claims.remove(place)
                if place.is_person:
                    self._withdraw(place.key)
        return refusals

    def _rank(self, place: Reservation) -> tuple[bool, bool, bool]:
        """Someone who is back from a drop-out goes before a bot that has taken their room or name."""
        is_host = place.is_person and place.key == self._host
        has_sat = place.is_person and place.key in self._have_sat
        return not is_host, place not in self._last_game, not has_sat

    def _objection(
        self, place: Reservation, granted: list[Reservation], taken: list[str], people: set[bytes]
    ) -> Trouble | None:
        if (place.key, place.owner) in self._banned_bots:
            return Trouble.KICKED
        # A person has proved their key. A bot's is only claimed.
        if not place.is_person and (place.key in people or not is_key(place.key)):
            return Trouble.BAD_KEY
        if any(other.key == place.key for other in granted):
            return Trouble.BAD_KEY
        if pairs_with(place.name, [other.name for other in granted if other.owner != place.owner]):
            return Trouble.NAME_TAKEN
        return _objection_to_name(place.name, [*taken, *(other.name for other in granted)])


def _with_hands_opposite(places: list[Reservation]) -> list[Reservation]:
    """Each first hand goes in the near half of the circle, and its second as far into the far half."""
    extras = {(place.name, place.owner): place for place in places if not place.is_person}
    seconds: dict[Reservation, Reservation] = {}
    for place in places:
        second = extras.get((second_hand(place.name), place.owner))
        if second and second != place and {place, second}.isdisjoint([*seconds, *seconds.values()]):
            seconds[place] = second
    singles = [place for place in places if place not in [*seconds, *seconds.values()]]
    near_singles = (len(singles) + 1) // 2
    near = [place for place in places if place in [*seconds, *singles[:near_singles]]]
    far_singles = iter(singles[near_singles:])
    far = [seconds.get(place) or next(far_singles, None) for place in near]
    return [*near, *filter(None, far)]


def _objection_to_name(name: str, taken: list[str]) -> Trouble | None:
    if name_problem(name):
        return Trouble.BAD_NAME
    if clashes(name, [*RESERVED, *taken]):
        return Trouble.NAME_TAKEN
    return None


def _names_of_others(names: dict[bytes, str], key: bytes) -> list[str]:
    return [name for other, name in names.items() if other != key]
