"""The requests that others have made of us, and whom we turn down.

Every peer keeps them, since any player can show a latecomer the game, and may be the next host.
"""

from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.seating import Place, Seating, places_in
from skull_p2p.peer.part import Core, Part
from skull_p2p.peer.routing import Role
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import features, limits
from skull_p2p.wire.frames import News, Refused, Request, Sit, Watch
from skull_p2p.wire.old_names import suits_old


class Requests(Part):
    """Who has asked us for what. A request lasts until it is used, refused or withdrawn."""

    def __init__(self, core: Core, guest: Guest) -> None:
        super().__init__(core)
        self._guest = guest
        self._own: Sit | None = None
        self._reviewed: object = None  # the circumstances of the last review of the seating
        self.seating = Seating()
        self.standing: dict[Link, Request] = {}

    @property
    def last_game(self) -> list[Place]:
        game, latest = self._evening.running, self._company.latest
        if game and game.started:
            return places_in(game.roster)
        # A toss may yet break off.
        rosters = [each.roster for each in (latest, game) if each]
        return list(dict.fromkeys(place for roster in rosters for place in places_in(roster)))

    def role_of(self, link: Link) -> Role | None:
        """The role that a link has by its request, if any."""
        if link not in self.standing or self._is_shut_out():
            return None
        return Role.WATCHER if isinstance(self.standing[link], Watch) else Role.APPLICANT

    def hear(self, link: Link, request: Request) -> None:
        if not link.requests.take(self._outbox.now):
            self._links.close(link)
            return
        self.standing.pop(link, None)
        trouble = self._objection(link, request)
        if trouble:
            self.refuse(Place("", link.key, link.key), trouble)
            return
        self.standing[link] = request
        self._reviewed = None
        if isinstance(request, Sit):
            self.seating.ask(link.key, request)
        else:
            self.seating.withdraw(link.key)

    def hear_news(self, link: Link, news: News) -> None:
        if news.host != self._key or not news.asking:
            self.forget(link.key)

    def refuse(self, place: Place, trouble: Trouble) -> None:
        refusal = Refused(trouble.value, place.key)
        link = self._links.get(place.owner)
        if place.is_person:
            self.forget(place.key)
        if place.owner == self._key:
            self._guest.hear_refusal(None, refusal)
        elif link:
            self._links.send(refusal, link)

    def forget(self, key: bytes) -> None:
        self.standing = {link: each for link, each in self.standing.items() if link.key != key}
        self.seating.withdraw(key)

    def settle(self) -> None:
        for link in list(self.standing):
            if not self._links.is_up(link) or self._is_used(link.key):
                self.forget(link.key)
            elif self._is_unwelcome(link):
                self.refuse(Place("", link.key, link.key), Trouble.NO_WATCHERS)
        self._enter_own_request()
        if self.seating.tickets:
            self._review()

    def _objection(self, link: Link, request: Request) -> Trouble | None:
        alike = sum(type(other) is type(request) for other in self.standing.values())
        if isinstance(request, Sit):
            is_crowded = alike >= limits.MAX_APPLICANTS and not self._has_sat(link)
            return Trouble.FULL if is_crowded else None
        if not self._evening.settings or not self._evening.settings.watchers:
            return Trouble.NO_WATCHERS
        return Trouble.CROWDED if alike >= limits.MAX_WATCHERS else None

    def _is_shut_out(self) -> bool:
        """Whether a game is on that nobody may watch."""
        settings = self._evening.settings
        return bool(self._evening.running and settings and not settings.watchers)

    def _is_unwelcome(self, link: Link) -> bool:
        settings = self._evening.settings
        if isinstance(self.standing[link], Watch):
            return not (settings and settings.watchers)
        return self._is_shut_out() and not self._has_sat(link)

    def _has_sat(self, link: Link) -> bool:
        return link.key in self._company or self._evening.has_met(link.key)

    def _is_used(self, key: bytes) -> bool:
        """An older guest can't withdraw a request, so one is over once its ticket has been played."""
        latest, ticket = self._company.latest, self.seating.tickets.get(key)
        players = latest.roster.players if latest else ()
        return any((player.key, player.ticket) == (key, ticket) for player in players)

    def _enter_own_request(self) -> None:
        request = self._guest.request
        if not isinstance(request, Sit) or not self._evening.hosting:
            self.seating.withdraw(self._key)
        elif request != self._own or self._key not in self.seating.tickets:
            self._own, self._reviewed = request, None
            self.seating.ask(self._key, request)

    def _review(self) -> None:
        game = self._evening.running
        awaited = {self._key, *(link.key for link in self._links)}
        if game and game.started:
            awaited.update(game.roster.player(seat).key for seat in game.presence.expected)
        last_game = self.last_game
        if self._reviewed == (last_game, awaited):
            return
        self._reviewed = last_game, awaited
        self._refuse_unreadable_names()
        names = {key: self._company.name_of(key) for key in awaited if self._company.has_sat(key)}
        for place, trouble in self.seating.review(self._key, last_game, awaited, names):
            self.refuse(place, trouble)

    def _refuse_unreadable_names(self) -> None:
        """An older guest signs no name but its own, and another older guest may not know its letters."""
        older = [link.key for link in self.standing if features.ALPN not in link.features]
        for place in self.seating.in_order(self._key, [], []):
            if (
                len(older) > 1
                and place.is_person
                and place.key in older
                and not suits_old(place.name)
            ):
                self.refuse(place, Trouble.BAD_NAME)
