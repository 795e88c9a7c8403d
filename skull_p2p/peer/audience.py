"""Who is here besides the players, and which players have gone on to the next lobby.

A request reaches only the host, who tells everyone else. That is the host's word, and binds nobody.
"""

from collections import deque

from skull_p2p.peer.evening import Wish
from skull_p2p.peer.game.game import Game
from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.requests import Requests
from skull_p2p.peer.notices import Arrived, GoneOn, Onlookers
from skull_p2p.peer.part import Core, Part
from skull_p2p.peer.routing import Phase, Role
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Asker, Askers, Called, Sit
from skull_p2p.wire.names import name_problem

_REMEMBERED = 256
_NOBODY = Askers(0, ())


class Audience(Part):
    """Tells others who has asked us for a place, and tells the player of each who has asked anyone."""

    def __init__(self, core: Core, guest: Guest, requests: Requests) -> None:
        super().__init__(core)
        self._guest = guest
        self._requests = requests
        self._sent: dict[Link, tuple[Role, Askers]] = {}
        self._announced: deque[tuple[bytes, bytes]] = deque(maxlen=_REMEMBERED)
        self._arrivals = limits.onlookers_allowance()
        self._shown = Onlookers(())

    @property
    def keys(self) -> set[bytes]:
        return {each.key for askers in self._lists() for each in askers.people}

    def hear_name(self, link: Link, called: Called) -> None:
        if not name_problem(called.name):
            link.name = called.name

    def hear(self, link: Link, askers: Askers) -> None:
        if not any(each.name and name_problem(each.name) for each in askers.people):
            link.askers = askers

    def speaker(self, key: bytes) -> Asker | None:
        """An onlooker whose talk the table hears."""
        if self._door.quiet:
            return None
        lists = [askers for askers in self._lists() if askers.may_talk]
        named = [each for askers in lists for each in askers.people if each.name]
        return next((each for each in named if each.key == key), None)

    def settle(self) -> None:
        self._send()
        game, phase = self._evening.current, self._evening.phase
        askers = {each.key: each for askers in self._lists() for each in askers.people}
        if phase is Phase.LOBBY:
            self._announce([each for each in askers.values() if not each.for_a_seat], b"")
        elif game and game.is_on_screen:
            if phase is Phase.WATCHING and self._evening.wish is Wish.SEAT:
                us = Arrived(self._guest.name, for_a_seat=True, is_us=True)
                self._tell_once(self._key, game.referee.game, us)
            onlookers = [each for key, each in askers.items() if key not in game.sync.people]
            self._announce(onlookers, game.referee.game)
            self._tell_who_has_gone_on(game, askers)

    def _lists(self) -> list[Askers]:
        told = [link.askers for link in self._links if link.role in (Role.HOST, Role.PLAYER)]
        return [*filter(None, told), self._own_list()]

    def _own_list(self) -> Askers:
        people = []
        if self._evening.hosting and isinstance(self._guest.request, Sit):
            people.append(Asker(self._key, self._guest.name, 1))
        for link, request in self._requests.standing.items():
            if isinstance(request, Sit):
                people.append(Asker(link.key, request.name, 1))
            else:
                people.append(Asker(link.key, link.name, 0))
        if not people:
            return _NOBODY
        people.sort(key=lambda each: each.key not in self._company)
        return Askers(int(not self._door.quiet), tuple(people[: limits.MAX_ASKERS]))

    def _send(self) -> None:
        """Again when a link's role changes, since it may have ignored the list until then."""
        askers, sent = self._own_list(), {}
        for link in self._links:
            sent[link] = link.role, askers
            before = self._sent.get(link, (link.role, _NOBODY))
            if before != sent[link] and (before[1].people or askers.people):
                self._links.send(askers, link)
        self._sent = sent

    def _announce(self, onlookers: list[Asker], game: bytes) -> None:
        others = [each for each in onlookers if each.key != self._key][: limits.MAX_ASKERS]
        for each in others:
            # A spectator is announced once in the evening, and a latecomer once for each game.
            occasion = game if each.for_a_seat else b""
            is_new = (each.key, occasion) not in self._announced
            if is_new and self._arrivals.take(self._outbox.now):
                self._tell_once(each.key, occasion, Arrived(each.name, bool(each.for_a_seat)))
        shown = Onlookers(tuple(each.name for each in others))
        if shown != self._shown:
            self._shown = shown
            self._outbox.show(shown)

    def _tell_who_has_gone_on(self, game: Game, askers: dict[bytes, Asker]) -> None:
        for key, seat in game.sync.people.items():
            link = self._links.get(key)
            news = link.news if link else None
            says_so = news and news.roster == game.roster and news.asking
            is_free = game.ended or seat not in game.log.position.voters
            if key != self._key and is_free and (says_so or key in askers):
                self._tell_once(key, game.referee.game, GoneOn(seat, game.roster.player(seat).name))

    def _tell_once(self, key: bytes, occasion: bytes, notice: Arrived | GoneOn) -> None:
        if (key, occasion) not in self._announced:
            self._announced.append((key, occasion))
            self._outbox.show(notice)
