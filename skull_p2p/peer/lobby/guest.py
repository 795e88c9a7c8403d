"""Our own side of the lobby: ask the host for a place, show what comes back, and sit down.

The host is a guest of their own lobby too.
"""

from collections.abc import Iterable

from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.roster import Player, check_roster
from skull_p2p.peer.commands import AddBot, GuestCommand, Remove, Rename, Share
from skull_p2p.peer.evening import Wish
from skull_p2p.peer.game.turns import table_level
from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.reading import Reading
from skull_p2p.peer.notices import PasswordChanged, Renamed
from skull_p2p.peer.part import Core, Part
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import (
    Begin,
    Called,
    Details,
    Lobby,
    Password,
    Refused,
    Request,
    Settings,
    Watch,
)
from skull_p2p.wire.names import clash_key, folded, is_title, name_problem

_ABOUT_A_NAME = (Trouble.NAME_TAKEN, Trouble.BAD_NAME, Trouble.KICKED)


class Guest(Part):
    """Keeps our request with the host of the moment, and that host's latest lobby."""

    def __init__(self, core: Core, application: Application) -> None:
        super().__init__(core)
        self._application = application
        self._watched = limits.watched_games_allowance()
        self._asked: tuple[Link, Request] | None = None
        self._source: Link | None = None  # where the lobby came from; None for our own
        self._reading = Reading()
        self._unsigned: Begin | None = None  # it waits until the lobby's rules have been read
        self._next_details = Details()
        self.details = Details()
        self.lobby: Lobby | None = None

    @property
    def name(self) -> str:
        return self._application.name

    @property
    def older(self) -> set[bytes]:
        """Who is known to lack a feature of ours."""
        return {*self.details.older, *(link.key for link in self._links if link.is_older)}

    @property
    def request(self) -> Request | None:
        if not self._evening.is_asking:
            return None
        if self._evening.wish is Wish.WATCH:
            return Watch()
        return self._application.request

    def obey(self, command: GuestCommand) -> None:
        evening = self._evening
        if evening.phase is not Phase.LOBBY or evening.wish is not Wish.SEAT:
            raise CommandRefused(Trouble.NO_SEAT_IN_THE_LOBBY)
        self._gossip.check_pace()
        players = self.lobby.players if self.lobby else ()
        seated = [player.name for player in players]
        match command:
            case AddBot(level):
                self._application.add_bot(level or table_level(evening.settings), seated)
            case Share(name):
                self._application.share(name, seated)
                self.warn_of_older(Trouble.OLDER_NOT_TOLD, players)
            case Remove(seat):
                if not 1 <= seat <= len(players):
                    raise CommandRefused(Trouble.NO_SUCH_SEAT, seat)
                self._application.remove(players[seat - 1].key)
            case Rename(name):
                others = [player.name for player in players if player.key != self._key]
                self._application.rename(name, others)

    def warn_of_older(self, trouble: Trouble, players: Iterable[Player]) -> None:
        names = [player.name for player in players if player.key in self.older]
        if names:
            self._outbox.warn(trouble, ", ".join(names))

    def hear_details(self, _: Link | None, details: Details) -> None:
        self._next_details = details

    def hear_password(self, source: Link | None, password: Password) -> None:
        if source and source.key != self._evening.host:
            return
        if password.text != self._door.password:
            self._door.password, self._door.is_password_new = password.text, True
            self._outbox.show(PasswordChanged(bool(password.text)))

    def hear_lobby(self, source: Link | None, lobby: Lobby) -> None:
        details, self._next_details = self._next_details, Details()
        if self._unsigned:
            # The host counts our request as used, so we make another.
            self._unsigned = None
            self._application.renew_ticket()
        if source and not self._can_be_shown(lobby):
            self._outbox.warn_rarely(Trouble.BAD_LOBBY)
            self.lobby = None
            return
        if source and len({clash_key(each.name) for each in lobby.players}) < len(lobby.players):
            self._outbox.warn_rarely(Trouble.LOOK_ALIKES)
        self._source, self.lobby, self.details = source, lobby, details
        if source and not self._evening.running:
            self._adopt(bounded(lobby.settings), details)
        if self._application.see(lobby.players):
            self._outbox.show(Renamed(self.name))

    def hear_begin(self, source: Link | None, begin: Begin) -> None:
        evening, roster = self._evening, begin.roster
        is_known = evening.game is not None and evening.game.roster == roster
        if is_known or not evening.is_asking:
            return
        if roster.seat_of(self._key) and not begin.late:
            if source and not self._has_read(begin):
                self._unsigned = begin
                return
            self._sit_down(source, begin)
        elif not self._is_sound(begin):
            self._outbox.warn_rarely(Trouble.BAD_ROSTER)
        elif not self._watched.take(self._outbox.now):
            self._outbox.warn_rarely(Trouble.TOO_MANY_GAMES)
        else:
            game = evening.begin(roster, bounded(begin.settings), None, bool(begin.late))
            if source and begin.late:
                game.sync.ask(source)
        self.lobby = None

    def hear_refusal(self, _: Link | None, refused: Refused) -> None:
        application, trouble = self._application, Trouble.from_code(refused.code)
        if not self._evening.is_asking:
            return
        if refused.key in application.bots:
            bot = application.bots.pop(refused.key)
            was_kicked = trouble is Trouble.KICKED
            self._outbox.warn(
                Trouble.BOT_REMOVED if was_kicked else Trouble.NO_SEAT_FOR_BOT, bot.name
            )
        elif refused.key != self._key or application.try_another_name(trouble):
            return
        elif trouble in _ABOUT_A_NAME and application.take_name_back():
            self._asked = None
            self._outbox.warn(Trouble.NAME_REFUSED)
        else:
            self._outbox.exit(trouble)

    def settle(self) -> None:
        host, request = self._links.get(self._evening.host), self.request
        if self.lobby and not self._is_lobby_of(host):
            self.lobby = None
        if self._unsigned and (not self.lobby or self._has_read(self._unsigned)):
            begin, self._unsigned = self._unsigned, None
            self.hear_begin(self._source, begin)
            request = self.request
        if self.lobby and self._evening.phase is Phase.LOBBY:
            self._reading.show(self.lobby.settings, self._outbox.now)
        else:
            self._reading.hide(self._outbox.now)
        if host is None or request is None:
            self._asked = None
        elif self._asked != (host, request):
            self._asked = host, request
            if isinstance(request, Watch):
                self._links.send(Called(self.name), host)
            self._links.send(request, host)

    def _is_lobby_of(self, host: Link | None) -> bool:
        """Whether the lobby that we hold still stands."""
        if self._source is None:
            return self._evening.hosting
        if self._source is not host:
            return False
        news = host.news
        return not news or (news.host == host.key and not news.playing)

    def _adopt(self, settings: Settings, details: Details) -> None:
        """They are ours to go on with, if the lobby comes to us."""
        before, self._evening.settings = self._evening.settings, settings
        self._door.quiet = bool(details.quiet)
        self._application.change_level([table_level(before)], table_level(settings))

    def _has_read(self, begin: Begin) -> bool:
        """A roster that is not the lobby's needs no reading: it will not be signed."""
        if self.lobby != Lobby(begin.settings, begin.players):
            return True
        if self._evening.phase is Phase.LOBBY:
            self._reading.show(begin.settings, self._outbox.now)
        return self._reading.has_read(begin.settings, self._outbox.now)

    def _sit_down(self, source: Link | None, begin: Begin) -> None:
        """Sign only the lobby that was shown, with the host first and us as we asked."""
        evening, roster = self._evening, begin.roster
        is_agreed = (
            evening.wish is Wish.SEAT
            and self.lobby == Lobby(begin.settings, begin.players)
            and self._is_sound(begin)
            and (roster.seat_of(evening.host), roster.player(1).runner) == (1, 1)
            and self._application.is_granted_by(roster)
        )
        if is_agreed:
            settings = bounded(begin.settings) if source else begin.settings
            own = self._application.take_seat(roster, settings, self._door)
            evening.begin(roster, settings, own, late=False)
            return
        if self.lobby:
            self._outbox.warn_rarely(Trouble.BAD_ROSTER)
        # The host counts our request as used, so we make another.
        self._application.renew_ticket()

    def _is_sound(self, begin: Begin) -> bool:
        try:
            check_roster(begin.roster)
        except Refusal:
            return False
        return self._can_be_shown(Lobby(begin.settings, begin.players))

    def _can_be_shown(self, lobby: Lobby) -> bool:
        """It is of this table, and its names are fit to show as they are, and to tell apart."""
        names = [player.name for player in lobby.players]
        ours = self._evening.settings
        return (
            (ours is None or ours.table == lobby.settings.table)
            and is_title(lobby.settings.title)
            and not any(map(name_problem, names))
            and len(set(map(folded, names))) == len(names)
            and all(player.runner <= len(names) for player in lobby.players)
        )


def bounded(settings: Settings) -> Settings:
    """Another host's settings, as far as we follow them: our bots must not seem to stall."""
    return settings._replace(bot_ms=min(settings.bot_ms, round(1000 * limits.BOT_PAUSE)))
