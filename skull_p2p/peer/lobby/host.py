"""Answering those who have asked us: with the running game, or with the lobby if it is ours."""

from random import Random
from typing import Any

from skull_p2p.bots.bot import LEVELS
from skull_p2p.peer import commands
from skull_p2p.peer.evening import Wish
from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.requests import Requests
from skull_p2p.peer.lobby.seating import Place
from skull_p2p.peer.lobby.spelling import respelled, suits_old_guests
from skull_p2p.peer.lobby.starter import Starter
from skull_p2p.peer.part import Core, Part
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.score import Scorekeeper
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire import features
from skull_p2p.wire.frames import (
    Begin,
    Details,
    Frame,
    Heir,
    Lobby,
    News,
    Password,
    Refused,
    Request,
)


class Host(Part):
    """Sends each request its answer once, and obeys the host's commands."""

    def __init__(
        self,
        core: Core,
        application: Application,
        guest: Guest,
        requests: Requests,
        score: Scorekeeper,
        rng: Random,
    ) -> None:
        super().__init__(core)
        self._application = application
        self._guest = guest
        self._requests = requests
        self._score = score
        self._rng = rng
        self._starter = Starter(core)
        self._answered: dict[Link, tuple[Request, list[Frame] | bytes]] = {}  # a lobby, or a game
        self._chosen_order: dict[bytes | None, list[bytes]] = {}  # by the game that it follows
        self._seated_when_locked: set[bytes] = set()
        self._passwords_given: dict[Link, object] = {}

    def obey(self, command: commands.HostCommand) -> None:
        if self._evening.phase is not Phase.LOBBY:
            raise CommandRefused(Trouble.ONLY_IN_THE_LOBBY)
        if not self._evening.hosting:
            raise CommandRefused(Trouble.ONLY_THE_HOST)
        match command:
            case commands.Start():
                if len(self._places()) < MIN_SEATS:
                    raise CommandRefused(Trouble.TOO_FEW)
                self._starter.ask()
            case commands.Change(field, value):
                self._change(**{field: value})
                if field == "bot_level":
                    self._application.change_level(LEVELS, str(value))
            case commands.SetWatchers(allowed, quiet):
                self._change(watchers=int(allowed))
                self._door.quiet = quiet
            case commands.SetPassword(text):
                self._seated_when_locked = {*self._requests.seating.tickets}
                self._guest.hear_password(None, Password(text))
                self._guest.warn_of_older(Trouble.OLDER_KEEP_PASSWORD, self._lobby().players)
            case commands.MoveSeat(seat, to):
                self._move(seat, to)
            case commands.Shuffle():
                self._shuffle()
            case commands.Kick(seat):
                self._kick(seat)
            case commands.Unkick(name):
                self._requests.seating.lift_ban(name)

    def hand_on(self) -> None:
        """After a game the company knows who is next. Before the first, they have to be told."""
        if not self._evening.hosting or self._company.latest:
            return
        listeners = [link for link in self._requests.standing if link.hears(Heir)]
        able = {link.key for link in listeners}
        heir = next((place.key for place in self._places() if place.key in able), None)
        for link in self._links:
            if heir and link in listeners:
                self._links.send(Heir(heir), link)
            else:
                self._links.send(Refused(Trouble.CLOSED.value, link.key), link)

    def hear_heir(self, _: Link, heir: Heir) -> None:
        players = self._guest.lobby.players if self._guest.lobby else ()
        people = [each.key for seat, each in enumerate(players, 1) if each.runner == seat]
        can_host = heir.key != self._key or self._evening.wish is Wish.SEAT
        if heir.key in people and can_host and not self._company.latest:
            self._choose_order([player.key for player in players])
            self._evening.follow(heir.key)

    def settle(self) -> None:
        evening, standing = self._evening, self._requests.standing
        has_lobby = evening.hosting and evening.phase in (Phase.LOBBY, Phase.FINISHED)
        self._answered = {
            link: (request, answer)
            for link, (request, answer) in self._answered.items()
            if standing.get(link) is request and (has_lobby or isinstance(answer, bytes))
        }
        if not has_lobby:
            self._starter.call_off()
            if standing:
                self._show_game()
            return
        lobby, waiting = self._lobby(), self._waiting()
        is_time = self._starter.is_time(lobby, bool(waiting))
        self._announce(lobby, waiting)
        if is_time:
            self._start(lobby)

    def _places(self) -> list[Place]:
        chosen = self._chosen_order.get(self._last_game_id(), [])
        return self._requests.seating.in_order(self._key, self._requests.last_game, chosen)

    def _last_game_id(self) -> bytes | None:
        return self._company.latest.game if self._company.latest else None

    def _choose_order(self, keys: list[bytes]) -> None:
        self._chosen_order = {self._last_game_id(): keys}

    def _lobby(self) -> Lobby:
        assert self._evening.settings
        lobby = Lobby(self._evening.settings, self._requests.seating.players(self._places()))
        listeners = self._requests.standing
        version_1 = {link.key for link in listeners if features.ALPN not in link.features}
        return respelled(lobby, version_1) if version_1 else lobby

    def _waiting(self) -> tuple[bytes, ...]:
        seating, latest = self._requests.seating, self._company.latest
        people = latest.people if latest else []
        here = [key for key in people if key in self._links or key == self._key]
        return tuple(key for key in here if key not in seating.tickets)

    def _announce(self, lobby: Lobby, waiting: tuple[bytes, ...]) -> None:
        listeners, door = self._requests.standing, self._door
        lacking = {link.key for link in listeners if link.is_older}
        details = Details(
            older=tuple(player.key for player in lobby.players if player.key in lacking),
            waiting=waiting,
            quiet=int(door.quiet),
            locked=int(bool(door.password)),
            starting=int(self._starter.is_waiting),
        )
        self._guest.hear_details(None, details)
        self._guest.hear_lobby(None, lobby)
        self._score.follow_names(lobby.players)
        # Or one who was kicked could still tell the others that the lobby has moved to them.
        barred = filter(self._requests.seating.is_barred, self._company.order)
        kicks = [Refused(Trouble.KICKED.value, key) for key in barred]
        score = self._score.frame
        for link in listeners:
            frames: list[Frame] = [*kicks] if link.hears(News) else []
            frames += [score, details, lobby] if score.wins else [details, lobby]
            frames = [frame for frame in frames if link.hears(type(frame))]
            self._answer(link, frames, *frames)
        if door.is_password_new:
            self._hand_out_password()

    def _hand_out_password(self) -> None:
        """To the company too: they let callers in, and one of them may host next."""
        password, is_barred = Password(self._door.password), self._requests.seating.is_barred
        given = {}
        for link in self._links:
            is_trusted = link.key in self._seated_when_locked or self._company.has_sat(link.key)
            if is_trusted and not is_barred(link.key):
                given[link] = password, link.role, self._requests.standing.get(link)
                if self._passwords_given.get(link) != given[link]:
                    self._links.send(password, link)
        self._passwords_given = dict(given)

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

    def _answer(self, link: Link, answer: list[Frame] | bytes, *frames: Frame) -> None:
        answered = self._requests.standing[link], answer
        if self._answered.get(link) != answered:
            self._answered[link] = answered
            for frame in frames:
                self._links.send(frame, link)

    def _start(self, lobby: Lobby) -> None:
        self._starter.call_off()
        begin = Begin(lobby.settings, lobby.players, late=0)
        for link in self._requests.standing:
            self._answer(link, begin.roster.game, begin)
        self._guest.hear_begin(None, begin)
        for player in lobby.players:
            self._requests.forget(player.key)

    def _change(self, **changes: Any) -> None:
        before = self._evening.settings
        assert before
        self._evening.settings = before._replace(**changes)
        if self._evening.settings.rules != before.rules:
            self._starter.call_off()

    def _place(self, seat: int) -> Place:
        places = self._places()
        if not 1 <= seat <= len(places):
            raise CommandRefused(Trouble.NO_SUCH_SEAT, seat)
        return places[seat - 1]

    def _move(self, seat: int, to: int) -> None:
        moved, _ = self._place(seat), self._place(to)
        keys = [place.key for place in self._places() if place != moved]
        keys.insert(to - 1, moved.key)
        self._choose_order(keys)
        if keys[0] != self._key:
            self._outbox.warn(Trouble.HOST_STAYS_FIRST)

    def _shuffle(self) -> None:
        """Never into the same order, which would look as if nothing had been done."""
        host, *before = [place.key for place in self._places()]
        after = [*before]
        while len(before) > 1 and after == before:
            self._rng.shuffle(after)
        self._choose_order([host, *after])

    def _kick(self, seat: int) -> None:
        if seat == 1:
            raise CommandRefused(Trouble.KICKING_ONESELF)
        place = self._place(seat)
        link = self._links.get(place.key)
        self._requests.seating.ban(place, link.address if link else "")
        if place.owner == self._key:
            del self._application.bots[place.key]
            return
        self._requests.refuse(place, Trouble.KICKED)
        if link:
            self._links.close(link)
