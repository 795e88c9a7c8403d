"""The host's one job: who sits where in the next game.

Every peer keeps the requests that it is sent, since any player may become the host of a rematch.
"""

from collections import deque
from typing import NamedTuple

from skull_p2p.crypto.keys import is_key
from skull_p2p.ledger.roster import Player
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.frames import Refused, Sit
from skull_p2p.wire.names import folded, name_problem

MAX_BANS = 256


class _Place(NamedTuple):
    name: str
    owner: bytes  # the key of the person who plays it
    ticket: bytes


class Seating:
    def __init__(self, own_key: bytes) -> None:
        self._own_key = own_key
        self._places: dict[bytes, _Place] = {}
        self._bans: deque[bytes | str] = deque(maxlen=MAX_BANS)
        self.watchers: set[bytes] = set()

    @property
    def people(self) -> list[bytes]:
        return [key for key, place in self._places.items() if place.owner == key]

    @property
    def players(self) -> tuple[Player, ...]:
        """The host first, then in order of arrival."""
        keys = sorted(self._places, key=lambda key: key != self._own_key)
        places = [self._places[key] for key in keys]
        return tuple(
            Player(place.name, key, keys.index(place.owner) + 1, place.ticket)
            for key, place in zip(keys, places, strict=True)
        )

    def sit(self, key: bytes, request: Sit, kept: set[str | bytes]) -> list[Refused]:
        """Seat a person and their bots, none with a name or key in `kept`. Gives whoever got no seat."""
        # A person has proved their key; a bot's is only claimed.
        if key in self._places and self._places[key].owner != key:
            del self._places[key]
        wanted = {key: request.name} | {bot.key: bot.name for bot in request.bots if bot.key != key}
        self._places = {k: p for k, p in self._places.items() if p.owner != key or k in wanted}
        refusals = []
        for each, name in wanted.items():
            if code := self._objection(each, name, key, kept):
                if each == key:
                    self.remove(key)
                    return [Refused(code, key)]
                refusals.append(Refused(code, each))
            else:
                self._places[each] = _Place(name, key, request.ticket)
        return refusals

    def remove(self, key: bytes) -> None:
        self._places = {
            k: place for k, place in self._places.items() if key not in (k, place.owner)
        }
        self.watchers.discard(key)

    def clear(self) -> None:
        self._places = {}

    def kick(self, key: bytes, address: str) -> None:
        """A new process has a new key, so a person's name and address are barred too."""
        place = self._places[key]
        self._bans.append(key)
        if place.owner == key:
            self._bans += filter(None, [f"name {folded(place.name)}", address])
        self.remove(key)

    def is_barred(self, key: bytes, address: str) -> bool:
        return key in self._bans or address in self._bans

    def _objection(self, key: bytes, name: str, owner: bytes, kept: set[str | bytes]) -> str | None:
        others = [place for other, place in self._places.items() if other != key]
        if key in self._bans or f"name {folded(name)}" in self._bans:
            return "kicked"
        if (
            not is_key(key)
            or key in kept
            or (key in self._places and self._places[key].owner != owner)
        ):
            return "bad-key"
        if name_problem(name):
            return "bad-name"
        if folded(name) in kept or any(folded(place.name) == folded(name) for place in others):
            return "name-taken"
        for_the_host = self._own_key != key and self._own_key not in self._places
        if key not in self._places and len(others) + for_the_host >= MAX_SEATS:
            return "full"
        return None
