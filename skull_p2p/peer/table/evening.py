"""From game to game: which one is ours, and what the player wishes next.

The phase is not stored. It follows from our game and the player's wish, so it can't disagree with them.

Say that Ben's laptop sleeps in mid-game, and the others drop him and start another. If nobody in reach can send him the
end of his game, he is `LEFT_BEHIND`, and his player is told. Once he asks for a rematch, his game is `SET_ASIDE` and he
is in the lobby. His seat stays saved, and he goes back to it if the host's table names it again.
"""

from dataclasses import dataclass
from enum import Enum, auto

from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.effects import DiscardGame, Flush, KeepMembership, OpenGame
from skull_p2p.peer.game.game import Game, SeatState, Services
from skull_p2p.peer.links import Link
from skull_p2p.peer.notices import Abandoned, Awaited, Leaving, LeftBehind
from skull_p2p.peer.routing import WITHOUT_A_SEAT, EveningPhase
from skull_p2p.peer.seat import OwnSeat
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.peer.table.members import Members
from skull_p2p.peer.table.succession import Succession
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits
from skull_p2p.wire.frames import BLANK_BEAT, NO_GAME, Beat, Begin, Wish
from skull_p2p.wire.settings import Settings

_TOSS_STEPS = 2
_OFTEN = 3  # broken tosses in a row


class Involvement(Enum):
    """How we stand to our game."""

    NEW = auto()  # it is not yet known to be past its toss
    JOINED = auto()  # it is part of the evening, running or ended
    LEFT_BEHIND = auto()  # it is unfinished, and everyone in reach has gone on
    SET_ASIDE = auto()  # we have gone on too, but go back if the host's table names it
    ABANDONED = auto()  # we have called it off, and go back only if our player says so


@dataclass
class _Departure:
    """The program is to end, by `deadline`, once the others have what they need from us."""

    deadline: float
    giving_up: bool = False  # the player typed `leave`
    owes_a_leave: bool = False  # it is signed once the others can do without our links
    trouble: Trouble | None = None  # what ends it, if the player does not


class Evening:
    """The participant's place in the evening."""

    def __init__(
        self, key: bytes, services: Services, members: Members, succession: Succession
    ) -> None:
        self._key = key
        self._services = services
        self._outbox = services.outbox
        self._links = services.links
        self._members = members
        self._succession = succession
        self._involvement = Involvement.NEW
        self._deserted = Stopwatch()
        self._lingering = Stopwatch()
        self._broken_tosses = 0
        self._saved: object = None  # as much of our membership as matters, as the disk has it
        self._savings = limits.saving_allowance()
        self._departure: _Departure | None = None
        self._heard_of = NO_GAME  # the latest that was on before we came to host
        self._abandoned = NO_GAME  # the latest that we called off
        self.game: Game | None = None  # the latest that we played or watched
        self.last_roster: Roster | None = None  # of the latest of those that got past its toss
        self.wish = Wish.NOTHING
        self.is_passed_over = False  # as the host, since our player keeps the others waiting

    @property
    def phase(self) -> EveningPhase:
        if self._outbox.has_exited:
            return EveningPhase.CLOSED
        if self._departure:
            return EveningPhase.LEAVING
        game = self.running
        if game and game.seated:
            return EveningPhase.PLAYING if game.started else EveningPhase.TOSS
        if game:
            return EveningPhase.WATCHING
        if not self._members.includes_us:
            return EveningPhase.JOINING
        return EveningPhase.FINISHED if self.wish is Wish.NOTHING else EveningPhase.LOBBY

    @property
    def current(self) -> Game | None:
        """Our game, running or ended, unless it is set aside."""
        is_aside = self._involvement in (Involvement.SET_ASIDE, Involvement.ABANDONED)
        return None if is_aside else self.game

    @property
    def running(self) -> Game | None:
        game = self.current
        return game if game and not game.ended else None

    @property
    def settings(self) -> Settings:
        """No table changes the settings of a running game."""
        game = self.running
        return game.settings if game else self._members.settings

    @property
    def is_leaving(self) -> bool:
        return self._departure is not None

    @property
    def is_left_behind(self) -> bool:
        return self._involvement is Involvement.LEFT_BEHIND

    @property
    def is_asking(self) -> bool:
        """Whether a request of ours stands with the host."""
        return self.phase in WITHOUT_A_SEAT and self.wish is not Wish.NOTHING

    @property
    def is_willing(self) -> bool:
        """Whether we would host."""
        return not (self.is_passed_over or self.is_leaving or self.wish is Wish.WATCH)

    def has_met(self, key: bytes) -> bool:
        """Whether it is a person of our game."""
        return self.game is not None and key in self.game.sync.people

    def is_done_with(self, game: bytes) -> bool:
        """Whether it has ended, or we have called it off."""
        if self.game and self.game.referee.game == game and self.game.ended:
            return True
        return game == self._abandoned or any(win.game == game for win in self._members.score.wins)

    def game_that_is_on(self) -> bytes:
        """For our own `table`: the game that we sit in, or else one that we know of and that a member still plays."""
        running = self.running
        ours = running.referee.game if running else NO_GAME
        if running and running.seated and not self.is_left_behind:
            return ours
        played = {link.me.game for link in self._members.linked() if link.me}
        for game in (self._heard_of, ours):
            if game != NO_GAME and game in played and not self.is_done_with(game):
                return game
        return NO_GAME

    def hear_of(self, game: bytes) -> None:
        """Another host's table names this game, if any."""
        if game != NO_GAME:
            self._heard_of = game

    def stir(self) -> None:
        if not self.is_passed_over:
            self._lingering = Stopwatch()

    def settle_willingness(self) -> None:
        """Our player is passed over after a minute on a result screen, if most of the others have gone on."""
        members = self._members
        is_idle = self.phase is EveningPhase.FINISHED or self.is_left_behind
        players = [link.me for link in members.linked() if link.me and members.has_played(link.key)]
        gone_on = [me for me in players if me.wish is Wish.SEAT or me.game != NO_GAME]
        # Whoever has taken over keeps the table until our rematch, also at moments when nobody waits.
        has_a_successor = self.is_passed_over and self._succession.host in self._links
        is_in_the_way = is_idle and (2 * len(gone_on) > len(players) or has_a_successor)
        now = self._outbox.now
        self.is_passed_over = self._lingering.has_held(is_in_the_way, limits.LINGERING, now)

    def beat(self) -> Beat:
        game = self.current
        return game.sync.beat() if game else BLANK_BEAT

    def begin(self, roster: Roster, settings: Settings, own: OwnSeat | None, late: bool) -> Game:
        """Take a seat in a new game, or watch it."""
        broken = self._unbegun_game()
        if broken and not _is_worth_keeping(broken):
            self._outbox.do(DiscardGame(broken.referee.game))
        self._outbox.do(OpenGame(roster, roster.seat_of(self._key) if own else 0, own))
        if own:
            self.wish, self._saved = Wish.NOTHING, self._worth_saving()
        return self._open(roster, settings, own, [] if late else None)

    def resume(self, own: OwnSeat, roster: Roster, history: list[Record]) -> None:
        game = self._open(roster, own.settings, own, history)
        if not game.started and not game.ended and len(roster.people) > 1:
            # The others may have given up on this toss long ago, so it is no game until it is seen to begin.
            self._heard_of, self.wish = own.game, Wish.SEAT
            self._put_aside(game, Involvement.SET_ASIDE)

    def rematch(self) -> None:
        if self.phase is EveningPhase.PLAYING and self.game and self.game.may_skip:
            self.game.skip()
            self.wish = Wish.SEAT
            return
        has_seat = self.phase in (EveningPhase.TOSS, EveningPhase.PLAYING)
        is_needed = has_seat and not self.is_left_behind
        if is_needed or self.wish is Wish.WATCH or not self.last_roster:
            raise TroubleError(Trouble.NO_REMATCH_YET)
        self.wish = Wish.SEAT

    def abandon(self) -> None:
        """Call off our game. A host with no seat may call off the table's too, as a guest could falsely claim one."""
        game, named = self.running, self._members.table.game
        if self.phase is EveningPhase.PLAYING and game:
            if not (game.patience.may_abandon or self.is_left_behind):
                raise TroubleError(Trouble.CAN_GO_ON)
        elif self.phase is EveningPhase.TOSS or named == NO_GAME:
            raise TroubleError(Trouble.NO_GAME)
        elif not self._succession.hosting:
            raise TroubleError(Trouble.ONLY_WATCHING)
        self._abandoned, self.wish = game.referee.game if game else named, Wish.SEAT
        if game:
            self._outbox.do(Flush())
            self._outbox.show(Abandoned())
            self._put_aside(game, Involvement.ABANDONED)

    def go_back(self) -> None:
        if not self._is_awaited():
            raise TroubleError(Trouble.NOT_AWAITED)
        self._abandoned, self.wish = NO_GAME, Wish.NOTHING
        self._become(Involvement.NEW)

    def depart(self, giving_up: bool) -> None:
        if self._departure:
            return
        if giving_up and self.game and self._is_awaited() and len(self.game.patience.rivals) > 1:
            self.go_back()  # to give up the seat that the others wait for
        if giving_up and self._would_reward_a_staller():
            self.abandon()
        game, unbegun = self.current, self._unbegun_game()
        self._departure = departure = _Departure(self._outbox.now + limits.LEAVE, giving_up)
        if game and game.seated and game.started and not game.ended:
            # Someone who is out has nothing to come back for, and must not hold up a vote.
            departure.owes_a_leave = giving_up or not game.has_living_seat
        elif giving_up and unbegun and unbegun.has_revealed:
            # Someone may hold every value, and so be in a game that waits for this seat.
            self._outbox.warn(Trouble.LEAVING_A_TOSS)
        elif giving_up and unbegun:
            self._discard(unbegun)
        if departure.owes_a_leave or (game and _owes_a_word(game)):
            self._outbox.show(Leaving())

    def end(self, trouble: Trouble) -> None:
        self._departure = self._departure or _Departure(self._outbox.now, trouble=trouble)

    def hear_beat(self, link: Link, beat: Beat) -> None:
        game = self.game
        if not game:
            return
        is_ours = beat.game == game.referee.game
        # A player compares records only with the game's people. A watcher does so with anyone in the game.
        is_source = link.key in game.sync.people or (is_ours and not game.seated)
        is_seat_1 = link.key == game.roster.player(1).key
        if self.phase is EveningPhase.TOSS and is_seat_1 and not is_ours:
            self._break_toss(game)
        elif is_source and (is_ours or self.current):
            game.hear_beat(link, beat)

    def settle(self) -> None:
        if not self._succession.hosting:
            self._heard_of = self._members.table.game
        if self.game:
            is_news = self._members.bar_cheats(self.game.cheats)
            self._review(self.game)
            # A game on the screen tells of its own cheats.
            if is_news and self.game and not self.current:
                self._outbox.warn(Trouble.CHEATING_ASIDE)

    def save_membership(self) -> None:
        """Write the table into our saved seats, so that a kick or a password still holds after `resume`."""
        has_a_seat = self.game is not None and self.game.seat_state is not SeatState.NOTHING
        if not has_a_seat or self._saved == self._worth_saving():
            return
        if self._savings.take(self._outbox.now):
            self._saved = self._worth_saving()
            self._outbox.do(KeepMembership(self._members.membership))

    def show_the_game(self) -> None:
        """Send the running game's roster to each member who asks for a place and has no seat in it."""
        game = self.running
        if not game or not game.is_up_to_date or self.is_left_behind:
            return
        if game.started or self._succession.hosting:
            seats, expected = game.sync.people, game.presence.expected
            unseated = [link for link in self._links if seats.get(link.key) not in expected]
            begin = Begin(game.settings, game.roster.players, late=int(game.started))
            self._links.tell(begin, *[link for link in unseated if link.me and link.me.is_asking])

    def show_the_way_back(self) -> None:
        self._outbox.show_changed(Awaited(self._is_awaited()), at_first=Awaited(False))

    def settle_departure(self) -> None:
        """Exit once we owe the others nothing, or time is up. If they link only through us, `leave` waits."""
        departure, game, outbox = self._departure, self.current, self._outbox
        if not departure:
            return
        if game and departure.owes_a_leave and (game.ended or not game.presence.is_carrying):
            departure.owes_a_leave, departure.deadline = False, outbox.now + limits.LEAVE
            game.leave()
            game.settle()
        is_owing = game is not None and (departure.owes_a_leave or _owes_a_word(game))
        if is_owing and outbox.now < departure.deadline:
            return
        if not game or not is_owing or departure.trouble:
            outbox.exit(departure.trouble)
        elif departure.giving_up and game.seated and not game.votes.may_leave:
            outbox.exit(Trouble.LEAVING_IN_A_VOTE)
        else:
            if departure.owes_a_leave:
                outbox.warn(Trouble.LEAVING_AS_RELAY)
            elif departure.giving_up and not game.ended:
                outbox.warn(Trouble.LEAVE_UNHEARD)
            outbox.exit()

    def _would_reward_a_staller(self) -> bool:
        """Whether our only rival stalls or has gone on. If we signed `leave`, they could come back and win by it."""
        game = self.running
        if not game or self.phase is not EveningPhase.PLAYING or not game.has_living_seat:
            return False
        has_gone_on = self.is_left_behind and len(game.patience.rivals) == 1
        return game.patience.is_stalled or has_gone_on

    def _worth_saving(self) -> object:
        """The part of our membership whose change is worth a write to the disk."""
        table, ahead = self._members.table, self._members.ahead_of(self._key)
        members = [(each.key, each.key in ahead or each.seen) for each in table.members]
        return table.settings, members, table.bars, self._members.score, self._members.password

    def _is_awaited(self) -> bool:
        """Whether a member still plays the game that we have put aside, and our seat is still in it."""
        game = self.game
        if not game or self.current or not game.started or game.referee.final:
            return False
        players = [link.me for link in self._members.linked() if link.key in game.sync.people]
        is_played = any(me and me.game == game.referee.game for me in players)
        return is_played and game.seated and game.seat in game.presence.expected

    def _unbegun_game(self) -> Game | None:
        """Our game, if we have never taken it past its toss."""
        game = self.game
        return game if game and game.roster != self.last_roster else None

    def _open(
        self, roster: Roster, settings: Settings, own: OwnSeat | None, history: list[Record] | None
    ) -> Game:
        self.game = Game(self._services, roster, settings, own, history)
        self._deserted = Stopwatch()
        self._become(Involvement.NEW)
        return self.game

    def _review(self, game: Game) -> None:
        is_aside = self._involvement is Involvement.SET_ASIDE
        is_named = self._members.table.game == game.referee.game
        if is_aside and is_named and game.started and self._is_on(game):
            self._become(Involvement.NEW)
        if self._involvement is Involvement.NEW and (game.started or game.ended):
            self._become(Involvement.JOINED)
            self.last_roster = game.roster
            self._broken_tosses = 0
        if self.phase is EveningPhase.TOSS:
            # Seat 1 calls off a toss that stands still. Anyone else does only if seat 1 has gone.
            stands_still = self._outbox.now >= game.moved_at + limits.TOSS
            if stands_still and game.roster.player(1).key not in self._links:
                self._break_toss(game)
        elif self.phase in (EveningPhase.PLAYING, EveningPhase.WATCHING):
            self._follow_the_table(game)
        elif self.is_left_behind:
            self._become(Involvement.JOINED)

    def _follow_the_table(self, game: Game) -> None:
        """Notice that the table has gone on from our game, and go too if the player wishes."""
        if game.seated and game.sync.caught_up and self._is_on(game):
            # Our game is still on, so a wish for the next one, from `join` or `rematch`, no longer holds.
            self.wish = Wish.NOTHING
        seems_deserted = not self._is_on(game) and self._has_the_table_gone_on(game)
        if not self._deserted.has_held(seems_deserted, limits.LEFT_BEHIND, self._outbox.now):
            if self.is_left_behind:
                self._become(Involvement.JOINED)
        elif not game.started:
            self._break_toss(game)
        elif self.wish is Wish.NOTHING:
            self._become(Involvement.LEFT_BEHIND)
        else:
            if game.seated:
                self._outbox.warn(Trouble.SEAT_SET_ASIDE)
            self._put_aside(game, Involvement.SET_ASIDE)

    def _is_on(self, game: Game) -> bool:
        # If players disagreed on whether it is on, a waiting watcher would go to and fro. So the host's word counts.
        if not game.seated and self.wish is not Wish.NOTHING:
            return self._members.table.game == game.referee.game
        people = game.sync.people
        return any(link.key in people and link.is_in(game.referee.game) for link in self._links)

    def _has_the_table_gone_on(self, game: Game) -> bool:
        """Given that nobody in reach is in our game: whether they have moved on, and are not merely cut off."""
        table = self._members.table
        if not game.seated and self.wish is not Wish.NOTHING:
            return True
        if game.seated and len(game.sync.people) == 1:
            return False
        if table.game != game.referee.game and table.key in self._links:
            return True
        return any(self._is_elsewhere(link, game) for link in self._links)

    def _is_elsewhere(self, link: Link, game: Game) -> bool:
        if not link.beat:
            return False
        if link.key in game.sync.people:
            return True
        is_member = link.key in self._members and link.me is not None
        return is_member and link.beat.game not in (NO_GAME, game.referee.game)

    def _break_toss(self, game: Game) -> None:
        self._broken_tosses += 1
        if self._broken_tosses < _OFTEN:
            self._outbox.warn(Trouble.TOSS_BROKEN)
        else:
            self._outbox.warn(Trouble.TOSS_BROKEN_OFTEN, self._broken_tosses)
        if game.seat:
            self.wish = Wish.SEAT
        if game.has_revealed:
            # Our toss value is out, so someone may hold all the values and be playing. We must keep the seat.
            self._put_aside(game, Involvement.SET_ASIDE)
        else:
            self._discard(game)

    def _put_aside(self, game: Game, how: Involvement) -> None:
        game.pause()
        self._become(how)

    def _discard(self, game: Game) -> None:
        self._outbox.do(DiscardGame(game.referee.game))
        self.game = None
        self._become(Involvement.NEW)

    def _become(self, involvement: Involvement) -> None:
        is_behind = involvement is Involvement.LEFT_BEHIND
        if is_behind != self.is_left_behind:
            self._outbox.show(LeftBehind(is_behind))
        if not is_behind:
            self._links.beat_soon()
        self._involvement = involvement


def _is_worth_keeping(toss: Game) -> bool:
    """Whether the others played on after all, or its transcript proves that someone cheated."""
    return toss.referee.best.length > _TOSS_STEPS or bool(toss.referee.faults)


def _owes_a_word(game: Game) -> bool:
    """Whether we have yet to sign our `leave`, or to get a receipt for our last signature."""
    return game.seat_state in (SeatState.LEAVING, SeatState.PARTING)
