"""From game to game: which one is ours, what the player wishes next, and who the host is.

The phase is not stored. It follows from these three, so it can't disagree with them.
"""

from collections import deque
from enum import Enum, auto

from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.company import Company
from skull_p2p.peer.effects import DiscardGame, OpenGame
from skull_p2p.peer.game.game import Game, SeatState, Services
from skull_p2p.peer.links import Link
from skull_p2p.peer.notices import Leaving, LeftBehind
from skull_p2p.peer.routing import Phase, Role
from skull_p2p.peer.seat import OwnSeat
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import BLANK_BEAT, Beat, Settings

_SEATS_REMEMBERED = 4
_OFTEN = 3  # broken tosses in a row


class Wish(Enum):
    """What the player has asked of the next game."""

    NOTHING = auto()
    SEAT = auto()
    WATCH = auto()


class Involvement(Enum):
    """How we stand to our game."""

    NEW = auto()  # it is not yet known to be past its toss
    KEPT = auto()  # it is part of the evening
    LEFT_BEHIND = auto()  # it is unfinished, and everyone in reach has gone on
    SET_ASIDE = auto()  # we have gone on too, but go back if any of its people turns up in it


class Evening:
    """The participant's place in the evening."""

    def __init__(self, services: Services, company: Company, key: bytes, first_host: bytes) -> None:
        self._services = services
        self._outbox = services.outbox
        self._links = services.links
        self._company = company
        self._key = key
        self._first_host = first_host
        self._involvement = Involvement.NEW
        self._behind = Stopwatch()
        self._toss_progress = 0, 0.0  # how many records the toss has, and since when
        self._broken_tosses = 0
        self._own: OwnSeat | None = None  # of the latest game in which we had a seat
        self._given_up: deque[OwnSeat] = deque(maxlen=_SEATS_REMEMBERED)
        self._departure: tuple[float, bool] | None = None  # by when, and whether it was `leave`
        self.game: Game | None = None  # the latest that we played or watched
        self.wish = Wish.NOTHING
        self.settings: Settings | None = None
        self.host = first_host
        self.may_host = first_host == key  # we opened the table, or have played at it

    @property
    def phase(self) -> Phase:
        if self._outbox.has_exited:
            return Phase.CLOSED
        if self._departure:
            return Phase.LEAVING
        game = self.running
        if game and game.seated:
            return Phase.PLAYING if game.started else Phase.TOSS
        if game:
            return Phase.WATCHING
        if not self.settings:
            return Phase.JOINING
        return Phase.FINISHED if self.wish is Wish.NOTHING else Phase.LOBBY

    @property
    def current(self) -> Game | None:
        """Our game, running or ended, unless it is set aside."""
        return None if self._involvement is Involvement.SET_ASIDE else self.game

    @property
    def running(self) -> Game | None:
        game = self.current
        return game if game and not game.ended else None

    @property
    def hosting(self) -> bool:
        return self.host == self._key

    @property
    def is_asking(self) -> bool:
        """Whether a request of ours stands with the host."""
        has_no_seat = self.phase in (Phase.JOINING, Phase.LOBBY, Phase.WATCHING)
        return has_no_seat and self.wish is not Wish.NOTHING

    def beat(self) -> Beat:
        game = self.current
        return game.sync.beat() if game else BLANK_BEAT

    def begin(self, roster: Roster, settings: Settings, own: OwnSeat | None, late: bool) -> Game:
        """Take a seat in a new game, or watch it."""
        last = self.game
        if last and not last.started and not last.ended and (own or not last.seat):
            # Nothing was played in a broken toss, so signing the next roster gives its files up.
            self._outbox.do(DiscardGame())
        if last and not last.started and last.seat and self._own:
            self._given_up.append(self._own)
        self._outbox.do(OpenGame(roster, roster.seat_of(self._key) if own else 0, own))
        if own:
            self.wish = Wish.NOTHING
            self._own = own
        return self._open(roster, settings, own, [] if late else None)

    def reclaim(self, roster: Roster) -> OwnSeat | None:
        """Our seat in a game whose toss we gave up as broken, if it turns out to have begun."""
        own = next((own for own in self._given_up if own.game == roster.game), None)
        if own:
            self._given_up.remove(own)
        return own

    def resume(self, own: OwnSeat, roster: Roster, history: list[Record]) -> None:
        self.may_host |= self._company.has_sat(self._key)
        self._own = own
        self._open(roster, own.settings, own, history)

    def rematch(self) -> None:
        is_playing = (
            self.phase in (Phase.TOSS, Phase.PLAYING)
            and self._involvement is not Involvement.LEFT_BEHIND
        )
        if is_playing or self.wish is Wish.WATCH or not self._company.latest:
            raise CommandRefused(Trouble.NO_REMATCH_YET)
        self.wish = Wish.SEAT

    def depart(self, giving_up: bool) -> None:
        """End the program, once the others have what they need from us."""
        game = self.current
        if self._departure:
            return
        if self.phase is Phase.PLAYING and game and (giving_up or not game.has_living_seat):
            # Someone who is out has nothing to come back for, and must not hold up a vote.
            game.leave()
        elif giving_up and self.game and not self.game.started and not self.game.ended:
            self._discard()
        self._departure = self._outbox.now + limits.LEAVE, giving_up
        if game and game.seat_state in (SeatState.LEAVING, SeatState.PARTING):
            self._outbox.show(Leaving())

    def hear_beat(self, link: Link, beat: Beat) -> None:
        game = self.game
        if not game:
            return
        is_ours = beat.game == game.referee.game
        if self.phase is Phase.TOSS and link.key == self.host and not is_ours:
            self._break_toss(game)
        elif link.role in (Role.HOST, Role.PLAYER) and (is_ours or self.current):
            game.hear_beat(link, beat)

    def settle(self) -> None:
        game = self.game
        if game:
            self._review_game(game)
        if self._departure:
            self._finish_departure(*self._departure)
        self._hear_news()
        self.host = self._choose_host()

    def _open(
        self, roster: Roster, settings: Settings, own: OwnSeat | None, history: list[Record] | None
    ) -> Game:
        self._set_involvement(Involvement.NEW)
        self.settings = settings
        self.game = Game(self._services, roster, settings, own, history)
        self._toss_progress = 0, self._outbox.now
        self._behind = Stopwatch()
        self._links.beat_soon()
        return self.game

    def _review_game(self, game: Game) -> None:
        if self._involvement is Involvement.SET_ASIDE:
            if not game.started or not self._has_someone_in(game):
                return
            self._set_involvement(Involvement.NEW)
            self._links.beat_soon()
        if self._involvement is Involvement.NEW and (game.started or game.ended):
            self._set_involvement(Involvement.KEPT)
            self._company.add_game(game.roster)
            self._broken_tosses = 0
            self.may_host |= bool(game.seat)
        if self.phase is Phase.TOSS:
            self._review_toss(game)
        elif self.phase in (Phase.PLAYING, Phase.WATCHING):
            self._review_company(game)
        elif self._involvement is Involvement.LEFT_BEHIND:
            self._set_involvement(Involvement.KEPT)

    def _review_toss(self, game: Game) -> None:
        """The host calls off a toss that stands still. A guest does so only if the host has gone."""
        records, since = self._toss_progress
        if len(game.referee.records) != records:
            self._toss_progress = len(game.referee.records), self._outbox.now
        elif self._outbox.now >= since + limits.TOSS and self.host not in self._links:
            self._break_toss(game)

    def _break_toss(self, game: Game) -> None:
        self._broken_tosses += 1
        if self._broken_tosses < _OFTEN:
            self._outbox.warn(Trouble.TOSS_BROKEN)
        else:
            self._outbox.warn(Trouble.TOSS_BROKEN_OFTEN, self._broken_tosses)
        if game.seat:
            self.wish = Wish.SEAT
        if game.has_revealed:
            # Someone may hold every value, and so be playing.
            self._set_aside(game)
        else:
            self._discard()

    def _review_company(self, game: Game) -> None:
        """Notice that the table has gone on from our game, and follow it if the player wishes."""
        if game.seated and game.sync.caught_up and self._has_someone_in(game):
            # Whoever typed `join`, or was about to follow the others, has a game after all.
            self.wish = Wish.NOTHING
        if not self._behind.has_held(self._is_deserted(game), limits.LEFT_BEHIND, self._outbox.now):
            if self._involvement is Involvement.LEFT_BEHIND:
                self._set_involvement(Involvement.KEPT)
        elif not game.started:
            self._break_toss(game)
        elif self.wish is Wish.NOTHING:
            self._set_involvement(Involvement.LEFT_BEHIND)
        else:
            if game.seated:
                self._outbox.warn(Trouble.SEAT_SET_ASIDE)
            self._set_aside(game)

    def _is_deserted(self, game: Game) -> bool:
        game_id, host = game.referee.game, self._links.get(self.host)
        if not game.seated and host and host.beat:
            return not host.is_in(game_id)
        if not game.seated and self.hosting:
            return not game.presence.expected & game.sync.links_to_people().keys()
        if self._has_someone_in(game):
            return False
        return any(self._has_gone_on(link, game) for link in self._links)

    def _has_gone_on(self, link: Link, game: Game) -> bool:
        if link.key in game.sync.people or link.key == self._first_host:
            return link.beat is not None
        return link.key in self._company and bool(link.news and self._company.is_later(link.news))

    def _has_someone_in(self, game: Game) -> bool:
        people, game_id = game.sync.people, game.referee.game
        if not game.seated:
            # A spectator goes by the host alone, or two who differ would send it to and fro.
            people = {self.host: 0}
        return any(link.key in people and link.is_in(game_id) for link in self._links)

    def _set_aside(self, game: Game) -> None:
        game.pause()
        self._set_involvement(Involvement.SET_ASIDE)
        self._links.beat_soon()

    def _discard(self) -> None:
        self._outbox.do(DiscardGame())
        self.game = None
        self._set_involvement(Involvement.NEW)
        self._links.beat_soon()

    def _set_involvement(self, involvement: Involvement) -> None:
        was_behind, is_behind = (
            self._involvement is Involvement.LEFT_BEHIND,
            involvement is Involvement.LEFT_BEHIND,
        )
        self._involvement = involvement
        if is_behind != was_behind:
            self._outbox.show(LeftBehind(is_behind))

    def _finish_departure(self, by: float, giving_up: bool) -> None:
        game = self.current
        if not game or game.seat_state in (SeatState.PLAYING, SeatState.NOTHING):
            self._outbox.exit()
        elif self._outbox.now < by:
            return
        elif giving_up and game.seated and not game.votes.may_leave:
            self._outbox.exit(Trouble.LEAVING_IN_A_VOTE)
        else:
            if giving_up and not game.ended:
                self._outbox.warn(Trouble.LEAVE_UNHEARD)
            self._outbox.exit()

    def _hear_news(self) -> None:
        game = self.running
        may_move = not (game and game.seated)
        for link in self._links:
            if link.news and link.key in self._company:
                self._company.hear(link.news, may_move)

    def _choose_host(self) -> bytes:
        """In a game of ours, seat 1. Otherwise the first of the company who can be reached."""
        game = self.running
        if game and game.seated:
            return game.roster.player(1).key
        reachable = [key for key in self._company.order if self._can_host(key)]
        if any(map(self._plays_latest_game, self._links)):
            # Someone who has gone on from a game that is still played can't show it to anyone.
            reachable = [key for key in reachable if self._holds_latest_game(key)]
        return reachable[0] if reachable else self.host

    def _can_host(self, key: bytes) -> bool:
        return self.may_host if key == self._key else key in self._links

    def _plays_latest_game(self, link: Link) -> bool:
        news, latest = link.news, self._company.latest
        if not news or not latest or link.key not in self._company:
            return False
        return bool(news.seated) and news.roster == latest.roster

    def _holds_latest_game(self, key: bytes) -> bool:
        latest, link = self._company.latest, self._links.get(key)
        if not latest:
            return False
        if link:
            return not link.beat or link.beat.game == latest.game
        return self.current is not None and self.current.referee.game == latest.game
