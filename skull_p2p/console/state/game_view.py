"""One game as a player sees it.

`GameView.take` folds in one notice at a time. Its seat numbers mean nothing in a lobby or another game.
"""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.console.state.tallies import Challenge, Reads
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Face, Flip, Lead, Move, Pick
from skull_p2p.rules.table import DISCS, POINTS_TO_WIN, Phase
from skull_p2p.wire.limits import PASSING_ON
from skull_p2p.wire.names import NAME_LENGTH, clean, first_hand


@dataclass
class GameSeat(SeatView):
    """What everyone can see of one seat."""

    discs: int = DISCS
    points: int = 0
    placed: int = 0
    shown: list[Face] = field(default_factory=list)  # top first
    bid: int = 0
    passed: bool = False
    dropped: bool = False
    left: bool = False
    on_auto: bool = False
    has_gone_on: bool = False  # to the next lobby
    has_quit: bool = False

    @property
    def face_down(self) -> int:
        return self.placed - len(self.shown)

    @property
    def alive(self) -> bool:
        return self.discs > 0 and not self.dropped


class GameView:
    """The mats, the decision at hand, and who is away or would drop whom."""

    def __init__(self, started: nt.Started, colours: Sequence[str], may_cover: bool) -> None:
        self.roster = started.roster
        self._colours = colours
        self.settings = started.settings
        self.me = started.seat  # 0 for a watcher
        players = started.roster.players
        self.people_here = (self.me, *started.sharing) if self.me else ()  # with second hands
        # The other people at this computer, from whom discs must be kept.
        self.sharing = tuple(seat for seat in started.sharing if first_hand(players, seat) == seat)
        self._covers = may_cover and bool(self.sharing)
        self.looking_from = 1  # the seat over whose shoulder a watcher looks
        self.words = started.words
        self.transcript = started.transcript
        self.status: nt.Status | None = None
        self.prompt: nt.Prompt | None = None
        self.covered: nt.Prompt | None = None  # it becomes the prompt when its player is ready
        self._last_asked = 0
        # The person who has just answered on a shared computer, until the table moves on.
        self._holder = 0
        self._rounds_on_auto: set[tuple[int, int]] = set()  # by seat and round
        self.has_new_people = True  # since the last game, so the table words must be compared
        self.match_won: nt.MatchWon | None = None
        self.compared: nt.Compared | None = None
        self.skipping = False
        self.has_next_seat = False  # of a latecomer
        self.revealed: list[int] = []  # the seats that have shown every mat
        self.shown_mats: dict[tuple[int, int], tuple[Face, ...]] = {}  # by seat and round
        self.face_of_x = _any_face()  # `c` stands for the other
        self.waiting_since = 0.0
        self.away_since: dict[int, float] = {}
        self.proposals: dict[int, tuple[int, ...]] = {}  # whom each person would drop
        self.poll = nt.Unanswered()
        self.counting_since = 0.0
        self.slow_since: dict[int, float] = {}  # of the seats that have kept the game waiting
        self.cheat: nt.Cheat | None = None
        self.rewind(started.catching_up)

    def rewind(self, catching_up: bool) -> None:
        """Forget all that the game's events have said, since they follow from the beginning."""
        self.catching_up = catching_up
        self.seats = [_seat(self.roster, *each) for each in enumerate(self._colours, 1)]
        for number in self.people_here[1:]:
            self.seat(number).is_shared = True
        self.events: list[ev.Event] = []
        self.bids: dict[tuple[int, int], int] = {}  # the highest, by seat and round
        self._mats: dict[tuple[int, int], list[Face | None]] = defaultdict(list)  # likewise
        self.round = 0
        self.ended_round = 0
        self.pointing = 0  # the mat that the challenger's hand is over
        self.urging: dict[int, int] = {}  # likewise, for each other player who points
        self.leader = 0
        self.challenger = 0
        self.bid = 0
        self.over: ev.Over | None = None
        self.reads = Reads(self.roster)
        self.challenges: list[Challenge] = []

    def seat(self, number: int) -> GameSeat:
        return self.seats[number - 1]

    def mat(self, seat: int, number: int) -> Sequence[Face | None]:
        """A seat's mat in a round, from the top, with the faces that everyone has been shown."""
        return (self.shown_mats.get((seat, number)) or self._mats[seat, number])[::-1]

    def was_bluff(self, seat: int, number: int) -> bool:
        """Whether the seat's bid in a round is known to have reached its own skull."""
        return Face.SKULL in self.mat(seat, number)[: self.bids.get((seat, number), 0)]

    def bluffed_in(self, seat: int) -> list[int]:
        return [number for number in range(1, self.round + 1) if self.was_bluff(seat, number)]

    def was_played_by_a_bot(self, seat: int, number: int) -> bool:
        return self.seat(seat).is_bot or (seat, number) in self._rounds_on_auto

    def uncover(self, now: float) -> None:
        self.prompt, self.covered = self.prompt or self.covered, None
        self.waiting_since = min(now, self.waiting_since + PASSING_ON)

    def seconds_left(self, now: float) -> int | None:
        """On the turn's clock. That of a shared computer starts only as it is handed over, unseen from here."""
        status = self.status
        if not (self.settings.turn_ms and status and status.waiting and self.running):
            return None
        friends = [seat for seat in self.seats if seat.is_shared and not seat.is_second_hand]
        shared = {self.roster.player(seat.number).runner for seat in friends}
        is_unknown = not self.prompt and self.roster.player(status.waiting[0]).runner in shared
        if status.voting or is_unknown:
            return None
        return max(0, ceil(self.waiting_since + self.settings.turn_ms / 1000 - now))

    @property
    def you(self) -> int:
        """The seat that sentences call "you". Where one computer has several, all go by name."""
        return self.me if len(self.people_here) == 1 else 0

    @property
    def nearest(self) -> int:
        """The seat at the bottom of the screen."""
        if self.sharing and self._last_asked:
            return self._last_asked
        return self.me or self.looking_from

    @property
    def could_end_now(self) -> bool:
        """Whether the next flip could decide the game. Everyone knows that before it is made."""
        if not self.challenger:
            return False
        challenger = self.seat(self.challenger)
        could_win = challenger.points == POINTS_TO_WIN - 1 and self.found == self.bid - 1
        could_lose = challenger.discs == 1 and sum(seat.alive for seat in self.seats) == 2
        return could_win or could_lose

    @property
    def mats_to_point_at(self) -> list[int]:
        """While someone else's challenger chooses."""
        is_choosing = self.status is not None and self.status.table.phase is Phase.FLIPPING
        if not is_choosing or not self.has_a_say or self.prompt:
            return []
        return [seat.number for seat in self.seats if seat.face_down]

    @property
    def is_practice(self) -> bool:
        """Whether every other seat is a bot of the player's own."""
        return self.me != 0 and not self.sharing and len(self.roster.people) == 1

    @property
    def may_skip(self) -> bool:
        """Whether only the player's own bots are left to play."""
        is_alone = self.me != 0 and len(self.roster.people) == 1
        return is_alone and self.running and not self.is_alive and not self.skipping

    @property
    def may_abandon(self) -> bool:
        return self.status is not None and self.status.may_abandon

    @property
    def running(self) -> bool:
        return not (self.over or self.cheat)

    @property
    def has_a_say(self) -> bool:
        """Whether the player may propose a drop, or agree to one."""
        return self.running and self.me != 0 and not self.seat(self.me).dropped

    @property
    def is_alive(self) -> bool:
        return any(self.seat(number).alive for number in self.people_here)

    @property
    def was_dropped(self) -> bool:
        return self.me != 0 and self.seat(self.me).dropped

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.prompt.moves if self.prompt else ()

    @property
    def hand(self) -> Hand | None:
        """The one that has to move, or else the player's first."""
        return self.hands.get(self.prompt.seat if self.prompt else self.me)

    @property
    def hands(self) -> dict[int, Hand]:
        """All that may be on screen now, by seat."""
        held = (self.status.hand, self.status.second) if self.status else ()
        hands = {seat: hand for seat, hand in zip(self.people_here, held, strict=False) if hand}
        if self.prompt and (not self._covers or _needs_the_hand(self.prompt)):
            hands[self.prompt.seat] = self.prompt.hand
        return hands

    @property
    def on_mats(self) -> int:
        return sum(seat.placed for seat in self.seats)

    @property
    def found(self) -> int:
        return sum(seat.shown.count(Face.FLOWER) for seat in self.seats)

    @property
    def proposed(self) -> list[int]:
        """The other seats that someone would drop."""
        seats = {seat for proposal in self.proposals.values() for seat in proposal}
        return sorted(seats - {self.me})

    @property
    def agreed(self) -> tuple[int, ...]:
        """The seats that the player would drop."""
        return self.proposals.get(self.me, ())

    @property
    def unanswered(self) -> list[int]:
        return [seat for seat in self.proposed if seat not in self.agreed]

    def take(self, notice: nt.Notice, now: float) -> None:
        if isinstance(notice, ev.Event):
            self.events.append(notice)
            self.reads.observe(notice)
            if self.challenges:
                self.challenges[-1].observe(notice)
            self._play(notice)
            self._holder = 0
            self._note_who_plays()
            if isinstance(notice, ev.Flipped):
                self._count_bluffs(notice.seat)
            return
        if isinstance(notice, nt.Prompt) and notice.seat != self._last_asked:
            self._last_asked, self.face_of_x = notice.seat, _any_face()
        match notice:
            case nt.Status():
                if not (self.prompt or self.covered) and self._is_new_turn(notice):
                    self.waiting_since = now
                is_same_wait = self.status is not None and self.status.table == notice.table
                still = self.slow_since.keys() & notice.waiting if is_same_wait else ()
                self.slow_since = {seat: self.slow_since[seat] for seat in still}
                self.status = notice
            case nt.Slow(seats, seconds):
                self.slow_since = dict.fromkeys(seats, now - seconds)
            case nt.Unanswered(seats, counting=counting):
                if (seats, counting) != (self.poll.seats, self.poll.counting):
                    self.counting_since = now
                self.poll = notice
            case nt.Prompt(seat=seat) if self._must_cover(seat) and _needs_the_hand(notice):
                self.covered = notice
                self.waiting_since = now
            case nt.Prompt():
                self.prompt = notice
                self.waiting_since = now
            case nt.Answered() | nt.Cancelled(out_of_time=True):
                self._holder = self.seat(self.prompt.seat).owner if self.prompt else 0
                self.prompt = self.covered = None
                self.face_of_x = _any_face()
            case nt.Cancelled():
                # The same question may come back after a vote, and a peek at it must still hold.
                self.prompt = self.covered = None
            case nt.CaughtUp():
                self.catching_up = False
            case nt.Away(seat):
                self.away_since[seat] = now
            case nt.Back(seat):
                self.away_since.pop(seat, None)
            case nt.Left(seat):
                self.seat(seat).left = True
            case nt.Voted(seats, by) if seats:
                self.proposals[by] = seats
            case nt.Voted(by=by) | nt.Kept(by=by):
                self.proposals.pop(by, None)
            case nt.Cheat():
                self.cheat = notice
            case nt.Shared(seats):
                for each in self.seats:
                    each.is_shared = each.number in seats
            case nt.OnAuto(seat, on):
                self.seat(seat).on_auto = on
                self._note_who_plays()
            case nt.GoneOn(seat, has_quit=has_quit):
                self.seat(seat).has_gone_on, self.seat(seat).has_quit = not has_quit, has_quit
            case nt.MatchWon():
                self.match_won = notice
            case nt.Arrived(is_us=True):
                self.has_next_seat = True
            case nt.Compared():
                self.compared = notice
            case nt.Skipping():
                self.skipping = True
            case nt.Revealed(seat, mats):
                self.revealed = [*dict.fromkeys([*self.revealed, seat])]
                self.shown_mats |= {(seat, number): mat for number, mat in mats.items()}
                self._count_bluffs(seat)
            case nt.Boasted(seat, number, faces):
                self.shown_mats[seat, number] = faces
                self._count_bluffs(seat)
            case nt.Pointing(seat, at, urging=True):
                self.urging[seat] = at
            case nt.Pointing(at=at):
                self.pointing = at

    def _must_cover(self, seat: int) -> bool:
        return self._covers and self.seat(seat).owner != self._holder

    def _note_who_plays(self) -> None:
        self._rounds_on_auto.update(
            (seat.number, self.round) for seat in self.seats if seat.on_auto
        )

    def _count_bluffs(self, seat: int) -> None:
        self.reads.counts[seat]["bluffs"] = len(self.bluffed_in(seat))

    def _is_new_turn(self, status: nt.Status) -> bool:
        if not self.status or self.status.table.phase is not status.table.phase:
            return True
        return self.status.waiting[:1] != status.waiting[:1]

    def _play(self, event: ev.Event) -> None:
        match event:
            case ev.Placed(seat):
                self.seat(seat).placed += 1
                self._mats[seat, self.round].append(None)
            case ev.BidMade(seat, count):
                self.seat(seat).bid = count
                self.bid = self.bids[seat, self.round] = count
            case ev.Passed(seat):
                self.seat(seat).passed = True
            case ev.Challenger(seat, bid):
                self.challenger = seat
                is_match_point = self.seat(seat).points == POINTS_TO_WIN - 1
                self.challenges.append(Challenge(self.round, seat, bid, is_match_point))
            case ev.Flipped(seat, face):
                self.seat(seat).shown.append(face)
                self.pointing, self.urging = 0, {}
                mat = self._mats[seat, self.round]
                if mat and not event.forfeit:
                    mat[-len(self.seat(seat).shown)] = face
            case ev.Scored(seat):
                self.seat(seat).points += 1
                self.ended_round = self.round
            case ev.Lost():
                self._lose(event)
            case ev.Round():
                self._begin_round(event)
            case ev.Dropped(seat):
                self._drop(seat)
            case ev.Over():
                self.over = event
                self.ended_round = self.round

    def _lose(self, lost: ev.Lost) -> None:
        self.seat(lost.seat).discs -= 1
        if self.seat(lost.seat).discs:  # or the round may go on, for them to name a leader
            self.ended_round = self.round
        # The next status says the same, but the screen shows this moment for a while before it.
        hand = self.hands.get(lost.seat)
        if self.status and hand and lost.face is not None:
            if lost.seat == self.me:
                self.status = replace(self.status, hand=hand.lose(lost.face))
            else:
                self.status = replace(self.status, second=hand.lose(lost.face))

    def _begin_round(self, event: ev.Round) -> None:
        self.ended_round = event.round - 1
        self.pointing, self.urging = 0, {}
        self.round = event.round
        self.leader = event.leader
        self.challenger = 0
        self.bid = 0
        for seat in self.seats:
            seat.placed = 0
            seat.shown = []
            seat.bid = 0
            seat.passed = False

    def _drop(self, number: int) -> None:
        self.seat(number).dropped = True
        self.away_since.pop(number, None)
        for by, seats in list(self.proposals.items()):
            if number == by or number in seats:
                del self.proposals[by]


def _needs_the_hand(prompt: nt.Prompt) -> bool:
    return not isinstance(prompt.moves[0], Flip | Pick | Lead)


def _any_face() -> Face:
    return secrets.choice(list(Face))


def _seat(roster: Roster, number: int, colour: str) -> GameSeat:
    player = roster.player(number)
    run_by = "" if player.runner == number else _name(roster, player.runner)
    owner = first_hand(roster.players, number)
    return GameSeat(number, _name(roster, number), player.key, run_by, owner, colour)


def _name(roster: Roster, number: int) -> str:
    return clean(roster.player(number).name, NAME_LENGTH) or f"Seat {number}"
