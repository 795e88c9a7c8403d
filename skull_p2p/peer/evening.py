"""From game to game: which one is ours, and what the player wishes next.

The phase is not stored. It follows from these two, so it can't disagree with them.
"""

from collections import deque
from enum import Enum, auto
from typing import NamedTuple

from skull_p2p.ledger import transcript
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.company import Company
from skull_p2p.peer.departure import Departure, owes_a_word
from skull_p2p.peer.desertion import has_someone_in, is_deserted
from skull_p2p.peer.effects import Append, DiscardGame, Flush, OpenGame
from skull_p2p.peer.game.game import Game, Services
from skull_p2p.peer.links import Link
from skull_p2p.peer.notices import Leaving, LeftBehind
from skull_p2p.peer.routing import WITHOUT_A_SEAT, Phase, Role
from skull_p2p.peer.seat import OwnSeat
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.peer.succession import Succession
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
    JOINED = auto()  # it is part of the evening, running or ended
    LEFT_BEHIND = auto()  # it is unfinished, and everyone in reach has gone on
    SET_ASIDE = auto()  # we have gone on too, but go back if any of its people turns up in it


class _KeptSeat(NamedTuple):
    """Ours in a toss that broke off after we had revealed, and so may have ended elsewhere."""

    own: OwnSeat
    roster: Roster
    records: list[Record]


class Evening:
    """The participant's place in the evening."""

    def __init__(self, services: Services, company: Company, key: bytes) -> None:
        self._services = services
        self._outbox = services.outbox
        self._links = services.links
        self._company = company
        self._key = key
        self._succession = Succession(services.outbox, services.links, company, key)
        self._involvement = Involvement.NEW
        self._deserted = Stopwatch()
        self._broken_tosses = 0
        self._kept_seats: deque[_KeptSeat] = deque(maxlen=_SEATS_REMEMBERED)
        self._departure: Departure | None = None
        self.game: Game | None = None  # the latest that we played or watched
        self.wish = Wish.NOTHING
        self.settings: Settings | None = None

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
    def host(self) -> bytes:
        return self._succession.host

    @property
    def hosting(self) -> bool:
        return self.host == self._key

    @property
    def is_asking(self) -> bool:
        """Whether a request of ours stands with the host."""
        return self.phase in WITHOUT_A_SEAT and self.wish is not Wish.NOTHING

    def has_met(self, key: bytes) -> bool:
        """Whether it is a person of our game, or of a toss in which we keep a seat."""
        if self.game and key in self.game.sync.people:
            return True
        return any(kept.roster.seat_of(key) in kept.roster.people for kept in self._kept_seats)

    def beat(self) -> Beat:
        game = self.current
        return game.sync.beat() if game else BLANK_BEAT

    def begin(self, roster: Roster, settings: Settings, own: OwnSeat | None, late: bool) -> Game:
        """Take a seat in a new game, or watch it."""
        self._make_way(is_signing=own is not None)
        self._outbox.do(OpenGame(roster, roster.seat_of(self._key) if own else 0, own))
        if own:
            self.wish = Wish.NOTHING
        return self._open(roster, settings, own, [] if late else None)

    def resume(self, own: OwnSeat, roster: Roster, history: list[Record]) -> None:
        self._open(roster, own.settings, own, history)

    def follow(self, heir: bytes) -> None:
        self._company.hand_to(heir)
        self._succession.host = heir

    def rematch(self) -> None:
        if self.phase is Phase.PLAYING and self.game and self.game.may_skip:
            self.game.skip()
            self.wish = Wish.SEAT
            return
        has_seat = self.phase in (Phase.TOSS, Phase.PLAYING)
        is_needed = has_seat and self._involvement is not Involvement.LEFT_BEHIND
        if is_needed or self.wish is Wish.WATCH or not self._company.latest:
            raise CommandRefused(Trouble.NO_REMATCH_YET)
        self.wish = Wish.SEAT

    def depart(self, giving_up: bool) -> None:
        if self._departure:
            return
        game = self.current
        if self.phase is Phase.PLAYING and game and (giving_up or not game.has_living_seat):
            # Someone who is out has nothing to come back for, and must not hold up a vote.
            game.leave()
        elif giving_up and (unbegun := self._unbegun_game()):
            self._discard(unbegun)
        self._departure = Departure(self._outbox.now + limits.LEAVE, giving_up)
        if game and owes_a_word(game):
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
        self._reclaim_seat()
        if self.game:
            self._review(self.game)
        if self._departure:
            self._departure.settle(self._outbox, self.current)
        self._succession.settle(self.current)

    def _unbegun_game(self) -> Game | None:
        game = self.game
        return game if game and not game.started and not game.ended else None

    def _open(
        self, roster: Roster, settings: Settings, own: OwnSeat | None, history: list[Record] | None
    ) -> Game:
        self.settings = settings
        self.game = Game(self._services, roster, settings, own, history)
        self._deserted = Stopwatch()
        self._become(Involvement.NEW)
        return self.game

    def _make_way(self, is_signing: bool) -> None:
        """Nothing was played in a broken toss, so signing the next roster gives its files up."""
        broken = self._unbegun_game()
        if broken and broken.own:
            self._kept_seats.append(_KeptSeat(broken.own, broken.roster, broken.referee.records))
        elif broken:
            self._outbox.do(DiscardGame(broken.referee.game))
        if is_signing:
            for kept in self._kept_seats:
                self._outbox.do(DiscardGame(kept.own.game))

    def _reclaim_seat(self) -> None:
        """Open a broken toss again if it is said to have begun. It stays aside until that is shown."""
        kept = next(filter(self._is_said_to_be_played, self._kept_seats), None)
        if not kept or not self.is_asking:
            return
        self._kept_seats.remove(kept)
        self._make_way(is_signing=True)
        self._outbox.do(DiscardGame(kept.own.game))
        self._outbox.do(OpenGame(kept.roster, kept.roster.seat_of(self._key), kept.own))
        self._outbox.do(Append(b"".join(map(transcript.entry, kept.records))))
        self._outbox.do(Flush())
        self._set_aside(self._open(kept.roster, kept.own.settings, kept.own, kept.records))

    def _is_said_to_be_played(self, kept: _KeptSeat) -> bool:
        told = [link.news for link in self._links if kept.roster.seat_of(link.key)]
        return any(news and news.seated and news.roster == kept.roster for news in told)

    def _review(self, game: Game) -> None:
        is_aside = self._involvement is Involvement.SET_ASIDE
        if is_aside and game.started and has_someone_in(game, self._links, self.host):
            self._become(Involvement.NEW)
        if self._involvement is Involvement.NEW and (game.started or game.ended):
            self._become(Involvement.JOINED)
            self._company.add_game(game.roster)
            self._broken_tosses = 0
        if self.phase is Phase.TOSS:
            # The host calls off a toss that stands still. A guest does only if the host has gone.
            stands_still = self._outbox.now >= game.moved_at + limits.TOSS
            if stands_still and self.host not in self._links:
                self._break_toss(game)
        elif self.phase in (Phase.PLAYING, Phase.WATCHING):
            self._follow_the_table(game)
        elif self._involvement is Involvement.LEFT_BEHIND:
            self._become(Involvement.JOINED)

    def _follow_the_table(self, game: Game) -> None:
        """Notice that the table has gone on from our game, and go too if the player wishes."""
        if game.seated and game.sync.caught_up and has_someone_in(game, self._links, self.host):
            # Whoever typed `join`, or was about to follow the others, has a game after all.
            self.wish = Wish.NOTHING
        seems_deserted = is_deserted(game, self._links, self._company, self.host, self.hosting)
        if not self._deserted.has_held(seems_deserted, limits.LEFT_BEHIND, self._outbox.now):
            if self._involvement is Involvement.LEFT_BEHIND:
                self._become(Involvement.JOINED)
        elif not game.started:
            self._break_toss(game)
        elif self.wish is Wish.NOTHING:
            self._become(Involvement.LEFT_BEHIND)
        else:
            if game.seated:
                self._outbox.warn(Trouble.SEAT_SET_ASIDE)
            self._set_aside(game)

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
            self._discard(game)

    def _set_aside(self, game: Game) -> None:
        game.pause()
        self._become(Involvement.SET_ASIDE)

    def _discard(self, game: Game) -> None:
        self._outbox.do(DiscardGame(game.referee.game))
        self.game = None
        self._become(Involvement.NEW)

    def _become(self, involvement: Involvement) -> None:
        was_behind = self._involvement is Involvement.LEFT_BEHIND
        is_behind = involvement is Involvement.LEFT_BEHIND
        if is_behind != was_behind:
            self._outbox.show(LeftBehind(is_behind))
        if not is_behind:
            self._links.beat_soon()
        self._involvement = involvement
