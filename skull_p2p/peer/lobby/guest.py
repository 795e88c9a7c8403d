"""Our own side of the lobby: ask the host for a place, take its answer, and sit down.

The host is a guest of their own lobby too.
"""

from dataclasses import dataclass
from typing import assert_never

from skull_p2p import __version__
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.roster import Player, check_roster
from skull_p2p.peer.commands import AddBot, GuestCommand, Remove, Rename, Second, Share
from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.reading import Reading
from skull_p2p.peer.notices import Renamed
from skull_p2p.peer.routing import EveningPhase, Role
from skull_p2p.peer.table.part import Part
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, NOBODY, Begin, Me, Refused, TableNote, Wish
from skull_p2p.wire.names import clashes, folded, is_name, is_title
from skull_p2p.wire.settings import Settings


@dataclass
class Guest(Part):
    """Says what we want, and works out from the host's table whether there is a lobby for us."""

    _application: Application

    def __post_init__(self) -> None:
        self._watched = limits.watched_games_allowance()
        self._reading = Reading()
        self._level = ""  # the table's bot level, as we last saw it
        self._knock: object = None  # the circumstances in which we were told to wait at the door
        self.lobby: TableNote | None = None

    @property
    def name(self) -> str:
        return self._application.name

    @property
    def me(self) -> Me:
        evening, game = self._evening, self._evening.running
        wish = evening.wish if evening.is_asking else Wish.NOTHING
        is_playing = game is not None and game.seated and game.started
        return Me(
            self.name,
            __version__,
            Wish.GONE if evening.is_leaving else wish,
            self._application.ticket,
            self._application.entrants,
            self._succession.host,
            int(self._succession.willing),
            game.referee.game if game and is_playing else NO_GAME,
            self._members.score.match_after,
        )

    @property
    def is_knocking(self) -> bool:
        return self._knock == self._at_the_door()

    def introduce_ourselves(self) -> None:
        """Send our `me` on every link. A stranger gets a blank one, which tells little but whether we host."""
        me = self.me
        host = self._key if me.host == self._key else NOBODY
        wish = Wish.GONE if me.wish is Wish.GONE else Wish.NOTHING
        blank = Me(wish=wish, host=host, willing=me.willing)
        for link in self._links:
            self._links.introduce(blank if link.role is Role.STRANGER else me, link)

    def obey(self, command: GuestCommand) -> None:
        evening = self._evening
        if evening.phase is not EveningPhase.LOBBY or evening.wish is not Wish.SEAT:
            raise TroubleError(Trouble.NO_SEAT_IN_THE_LOBBY)
        self._gossip.check_pace()
        players = self.lobby.players if self.lobby else ()
        seated = [player.name for player in players]
        match command:
            case AddBot(level):
                level = level or evening.settings.level
                self._application.add_bot(level, seated, evening.last_roster)
            case Share(name):
                self._application.share(name, seated)
            case Second(name):
                self._application.add_second_hand(name or self.name, seated)
            case Remove(seat):
                if not 1 <= seat <= len(players):
                    raise TroubleError(Trouble.NO_SUCH_SEAT, seat)
                self._application.remove(players[seat - 1].key)
            case Rename(name):
                others = [player.name for player in players if player.key != self._key]
                self._application.rename(name, others)
            case _:
                assert_never(command)

    def hear_refusal(self, refused: Refused) -> None:
        application, trouble = self._application, Trouble.from_wire_code(refused.code)
        if not self._evening.is_asking:
            return
        if trouble is Trouble.NOT_HOSTING:
            # A member knows the list, and needs nobody's word on who hosts.
            if not self._members.includes_us and refused.key != self._key:
                self._members.come_in_at(refused.key)
                self._succession.begin_with(refused.key)
        elif refused.key in application.bots:
            bot = application.bots.pop(refused.key)
            why = Trouble.BOT_REMOVED if trouble is Trouble.KICKED else Trouble.NO_SEAT_FOR_BOT
            self._outbox.warn(why, bot.name)
        elif refused.key != self._key:
            return
        elif trouble is Trouble.KNOCKING:
            self._knock = self._at_the_door()
        elif trouble is Trouble.NAME_REFUSED:
            if application.take_name_back(self._members.table.players):
                self._outbox.warn(trouble)
        elif not (trouble is Trouble.NAME_TAKEN and application.try_another_name()):
            self._evening.end(trouble)

    def start_afresh_if_forgotten(self) -> None:
        """Someone who has been forgotten forgets too, or they would host an empty copy of the table for good."""
        is_waiting = self._evening.phase is EveningPhase.LOBBY
        host = self._succession.host_who_forgot_us() if is_waiting else None
        if host:
            self._links.close_all()
            self._gossip.forget_tables()
            self._members.come_in_at(host)
            self._succession.begin_with(host)

    def settle(self) -> None:
        self._follow_the_lobby(self._lobby())
        table = self._members.table
        for link in self._links:
            # Only the host says which game is on, but any of its players can show it.
            if link.begin and self._evening.is_asking and link.begin.roster.game == table.game:
                self._hear_begin(link, link.begin)

    def sit_down(self, lobby: TableNote) -> None:
        settings = lobby.settings if self._succession.hosting else lobby.settings.bounded()
        own = self._application.take_seat(lobby.roster, settings, self._members.membership)
        self._evening.begin(lobby.roster, settings, own, late=False)
        self.lobby = None

    def _at_the_door(self) -> object:
        """What a knock depends on. It is over once our link to the host changes, or the host sends a new table."""
        host = self._succession.host
        return self._links.get(host), self._gossip.latest(TableNote, host)

    def _lobby(self) -> TableNote | None:
        """The host's table, if it answers our request with a lobby."""
        table, host = self._members.table, self._succession.host
        link, us = self._links.get(host), table.member(self._key)
        # A host who no longer lists us treats us as a stranger, and so gives no name.
        said = link.me if link else None
        is_hosted = self._succession.hosting or bool(said and said.name and said.host == host)
        if not is_hosted or table.key != host or not self._evening.is_asking:
            return None
        if not us or us.wish is not self._evening.wish:
            return None
        # The lobby that has become a game stays on our screen until we have read it and signed.
        if table.game != NO_GAME and not self._answers_our_request(table.players):
            return None
        if not _can_be_shown(table.settings, table.players):
            self._outbox.warn_rarely(Trouble.BAD_LOBBY)
            return None
        return table

    def _answers_our_request(self, players: tuple[Player, ...]) -> bool:
        tickets = [player.ticket for player in players if player.key == self._key]
        return tickets == [self._application.ticket]

    def _follow_the_lobby(self, lobby: TableNote | None) -> None:
        before, self.lobby = self.lobby, lobby
        if lobby and self._evening.phase is EveningPhase.LOBBY:
            self._reading.show(lobby.settings, self._outbox.now)
        else:
            self._reading.hide(self._outbox.now)
        if not lobby or lobby == before:
            return
        names = [player.name for player in lobby.players]
        if any(clashes(name, names[:place]) for place, name in enumerate(names)):
            self._outbox.warn_rarely(Trouble.LOOK_ALIKES)
        self._application.change_level([self._level], lobby.settings.level)
        self._level = lobby.settings.level
        if self._application.see(lobby.players):
            self._outbox.show(Renamed(self.name))

    def _hear_begin(self, link: Link, begin: Begin) -> None:
        evening, lobby, roster = self._evening, self.lobby, begin.roster
        # A game that we have yet to sign can't be past its toss, whatever `late` says.
        is_unsigned = not begin.late or self._answers_our_request(begin.players)
        is_ours = bool(roster.seat_of(self._key)) and is_unsigned
        if is_ours and lobby and not self._reading.has_read(lobby.settings, self._outbox.now):
            return
        link.begin = None
        if evening.game and evening.game.roster == roster:
            return
        if is_ours and link.key != self._succession.host:
            return
        if is_ours and lobby and self._is_agreed(begin, lobby):
            self.sit_down(lobby)
        elif is_ours:
            if lobby:
                self._outbox.warn_rarely(Trouble.BAD_ROSTER)
            # The host has used up our request on this roster. A new ticket makes it a new request.
            self._application.renew_ticket()
        elif not _is_sound(begin):
            self._outbox.warn_rarely(Trouble.BAD_ROSTER)
        elif not self._watched.take(self._outbox.now):
            self._outbox.warn_rarely(Trouble.TOO_MANY_GAMES)
        else:
            # The game's id covers only the roster's settings. For the rest we go by the host.
            ours = self._members.settings
            settings = ours if ours.roster(begin.players) == roster else begin.settings
            game = evening.begin(roster, settings.bounded(), None, bool(begin.late))
            if begin.late:
                game.sync.ask(link)

    def _is_agreed(self, begin: Begin, lobby: TableNote) -> bool:
        """Sign only the lobby that was shown, with the host first and us as we asked."""
        roster = begin.roster
        return (
            self._evening.wish is Wish.SEAT
            and roster == lobby.roster
            and _is_sound(begin)
            and (roster.seat_of(self._succession.host), roster.player(1).runner) == (1, 1)
            and self._application.is_granted_by(roster)
        )


def _is_sound(begin: Begin) -> bool:
    try:
        check_roster(begin.roster)
    except Refusal:
        return False
    return _can_be_shown(begin.settings, begin.players)


def _can_be_shown(settings: Settings, players: tuple[Player, ...]) -> bool:
    """The names are fit to show as they are, and to tell apart."""
    names = [player.name for player in players]
    return (
        is_title(settings.title)
        and all(map(is_name, names))
        and len(set(map(folded, names))) == len(names)
        and all(player.runner <= len(names) for player in players)
    )
