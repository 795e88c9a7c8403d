"""Answering those who have asked us: with the running game, or with the lobby if it is ours."""

from skull_p2p.peer.commands import HostCommand, Kick, Start, Unkick
from skull_p2p.peer.company import Company
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.evening import Evening
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.requests import Requests
from skull_p2p.peer.lobby.seating import Place
from skull_p2p.peer.lobby.spelling import respelled, suits_old_guests
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire import features, limits
from skull_p2p.wire.frames import Begin, Frame, Lobby, News, Older, Refused, Request


class Host:
    """Sends each request its answer once, and obeys the host's commands."""

    def __init__(
        self,
        outbox: Outbox,
        links: Links,
        evening: Evening,
        company: Company,
        guest: Guest,
        requests: Requests,
        key: bytes,
    ) -> None:
        self._outbox = outbox
        self._links = links
        self._evening = evening
        self._company = company
        self._guest = guest
        self._requests = requests
        self._key = key
        self._answered: dict[Link, tuple[Request, Lobby | bytes]] = {}  # with a lobby or a game
        self._full = Stopwatch()

    def obey(self, command: HostCommand) -> None:
        if self._evening.phase is not Phase.LOBBY:
            raise CommandRefused(Trouble.ONLY_IN_THE_LOBBY)
        if not self._evening.hosting:
            raise CommandRefused(Trouble.ONLY_THE_HOST)
        match command:
            case Start():
                self._start()
            case Kick(seat):
                self._kick(seat)
            case Unkick(name):
                self._requests.seating.lift_ban(name)

    def close_table(self) -> None:
        """After a game the lobby passes to the next seat. Before the first, it ends with its host."""
        if self._evening.hosting and not self._company.latest:
            for link in self._links:
                self._links.send(Refused(Trouble.CLOSED.value, link.key), link)

    def settle(self) -> None:
        evening, standing = self._evening, self._requests.standing
        has_lobby = evening.hosting and evening.phase in (Phase.LOBBY, Phase.FINISHED)
        self._answered = {
            link: (request, answer)
            for link, (request, answer) in self._answered.items()
            if standing.get(link) is request and (has_lobby or not isinstance(answer, Lobby))
        }
        if has_lobby:
            self._announce()
        elif standing:
            self._show_game()
        if self._is_time_to_start():
            self._start()

    def _places(self) -> list[Place]:
        return self._requests.seating.in_order(self._key, self._requests.last_game)

    def _announce(self) -> Lobby:
        assert self._evening.settings
        listeners = self._requests.standing
        lobby = Lobby(self._evening.settings, self._requests.seating.players(self._places()))
        version_1 = {link.key for link in listeners if features.ALPN not in link.features}
        if version_1:
            lobby = respelled(lobby, version_1)
        lacking = {link.key for link in listeners if not link.features >= features.OURS}
        older = Older(tuple(player.key for player in lobby.players if player.key in lacking))
        # Or one who was kicked could still tell the others that the lobby has moved to them.
        barred = filter(self._requests.seating.is_barred, self._company.order)
        kicks = [Refused(Trouble.KICKED.value, key) for key in barred]
        for link in listeners:
            self._answer(link, lobby, *(kicks if link.hears(News) else ()), older, lobby)
        self._guest.hear_older(None, older)
        self._guest.hear_lobby(None, lobby)
        return lobby

    def _show_game(self) -> None:
        """An older guest takes no news, so it is shown even an ended game, to learn whom to ask."""
        game, settings = self._evening.current, self._evening.settings
        if not game or not settings or not game.started:
            return
        begin = Begin(settings, game.roster.players, late=1)
        for link in self._requests.standing:
            if features.ALPN in link.features:
                can_be_shown = not game.ended
            else:
                can_be_shown = suits_old_guests(begin) and link.key not in game.sync.people
            if can_be_shown and link.hears(Begin):
                self._answer(link, game.referee.game, begin)

    def _answer(self, link: Link, answer: Lobby | bytes, *frames: Frame) -> None:
        answered = self._requests.standing[link], answer
        if self._answered.get(link) != answered:
            self._answered[link] = answered
            for frame in frames:
                self._links.send(frame, link)

    def _is_time_to_start(self) -> bool:
        """With `--players`. A latecomer must not fill the seat of someone who is about to ask."""
        evening, lobby, latest = self._evening, self._guest.lobby, self._company.latest
        is_full = False
        if lobby and evening.hosting and evening.phase is Phase.LOBBY:
            is_full = MIN_SEATS <= lobby.settings.players <= len(lobby.players)
        has_waited = self._full.has_held(is_full, limits.STRAGGLERS, self._outbox.now)
        if not is_full:
            return False
        awaited = {key for key in latest.people if key in self._links} if latest else set()
        return has_waited or awaited <= self._requests.seating.tickets.keys()

    def _start(self) -> None:
        lobby = self._announce()
        if len(lobby.players) < MIN_SEATS:
            raise CommandRefused(Trouble.TOO_FEW)
        begin = Begin(lobby.settings, lobby.players, late=0)
        for link in self._requests.standing:
            self._answer(link, begin.roster.game, begin)
        self._guest.hear_begin(None, begin)
        for player in lobby.players:
            self._requests.forget(player.key)

    def _kick(self, seat: int) -> None:
        places = self._places()
        if seat == 1:
            raise CommandRefused(Trouble.KICKING_ONESELF)
        if not 1 <= seat <= len(places):
            raise CommandRefused(Trouble.NO_SUCH_SEAT, seat)
        place = places[seat - 1]
        link = self._links.get(place.key)
        self._requests.seating.ban(place, link.address if link else "")
        if place.owner == self._key:
            self._guest.remove_bot(place.key)
            return
        self._requests.refuse(place, Trouble.KICKED)
        if link:
            self._links.close(link)
