"""Our own side of the lobby: ask the host for a place, show what comes back, and sit down.

The host is a guest of their own lobby too.
"""

from skull_p2p.bots.bot import LEVELS
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.roster import check_roster
from skull_p2p.peer.commands import AddBot, GuestCommand
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.evening import Evening, Wish
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Begin, Lobby, Older, Refused, Request, Settings, Watch
from skull_p2p.wire.names import clash_key, folded, is_title, name_problem


class Guest:
    """Keeps our request with the host of the moment, and that host's latest lobby."""

    def __init__(
        self,
        outbox: Outbox,
        links: Links,
        evening: Evening,
        application: Application,
        password: str,
    ) -> None:
        self._outbox = outbox
        self._links = links
        self._evening = evening
        self._application = application
        self._password = password
        self._key = application.key.public
        self._watched = limits.watched_games_allowance()
        self._asked: tuple[Link, Request] | None = None
        self._source: Link | None = None  # where the lobby came from; None for our own
        self.lobby: Lobby | None = None
        self.older: tuple[bytes, ...] = ()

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
        match command:
            case AddBot(level):
                self._add_bot(level)

    def remove_bot(self, key: bytes) -> None:
        del self._application.bots[key]

    def hear_older(self, _: Link | None, older: Older) -> None:
        self.older = older.keys

    def hear_lobby(self, source: Link | None, lobby: Lobby) -> None:
        if source and not self._can_be_shown(lobby):
            self._outbox.warn_rarely(Trouble.BAD_LOBBY)
            self.lobby = None
            return
        if source and len({clash_key(each.name) for each in lobby.players}) < len(lobby.players):
            self._outbox.warn_rarely(Trouble.LOOK_ALIKES)
        self._source, self.lobby = source, lobby
        if not self._evening.settings:
            self._evening.settings = bounded(lobby.settings)

    def hear_begin(self, source: Link | None, begin: Begin) -> None:
        evening, roster = self._evening, begin.roster
        is_known = evening.game is not None and evening.game.roster == roster
        if is_known or not evening.is_asking:
            return
        if roster.seat_of(self._key) and not begin.late:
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
        elif refused.key == self._key and not application.try_another_name(trouble):
            self._outbox.exit(trouble)

    def settle(self) -> None:
        host, request = self._links.get(self._evening.host), self.request
        if self.lobby and not self._is_lobby_of(host):
            self.lobby = None
        if host is None or request is None:
            self._asked = None
        elif self._asked != (host, request):
            self._asked = host, request
            self._links.send(request, host)

    def _is_lobby_of(self, host: Link | None) -> bool:
        """Whether the lobby that we hold still stands."""
        if self._source is None:
            return self._evening.hosting
        if self._source is not host:
            return False
        news = host.news
        return not news or (news.host == host.key and not news.playing)

    def _add_bot(self, level: str | None) -> None:
        settings = self.lobby.settings if self.lobby else self._evening.settings
        if not level and settings:
            level = settings.bot_level
        seated = [player.name for player in self.lobby.players] if self.lobby else []
        self._application.add_bot(level if level in LEVELS else "normal", seated)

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
            own = self._application.take_seat(roster, settings, self._password)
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
