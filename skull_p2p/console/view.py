"""What a player can see now, folded from the peer's notices. Every front end draws from this."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from skull_p2p.console.reads import Reads
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face
from skull_p2p.rules.table import DISCS
from skull_p2p.wire.names import NAME_LENGTH, clean

MAX_HISTORY = 2000


class Line(NamedTuple):
    """One line of history. `private` replaces `text` unless the hand is hidden."""

    text: str
    kind: str = "game"
    private: str = ""
    speaker: str = ""
    seat: int = 0


@dataclass
class SeatView:
    number: int
    name: str
    run_by: str = ""  # for a bot
    discs: int = DISCS
    points: int = 0
    placed: int = 0
    shown: list[Face] = field(default_factory=list)  # top first
    bid: int = 0
    passed: bool = False
    dropped: bool = False
    left: bool = False
    away_since: float | None = None

    @property
    def face_down(self) -> int:
        return self.placed - len(self.shown)

    @property
    def alive(self) -> bool:
        return self.discs > 0 and not self.dropped


class View:
    def __init__(self) -> None:
        self.listening: nt.Listening | None = None
        self.lobby: nt.InLobby | None = None
        self.tossing: nt.Tossing | None = None
        self.game: nt.Started | None = None
        self.history: deque[Line] = deque(maxlen=MAX_HISTORY)
        self.winners: dict[bytes, str] = {}  # by game id, for the evening's score
        self.hidden = False
        self.on_hide: Callable[[], None] = lambda: None
        self.muted: set[str] = set()
        self._reset()

    def _reset(self) -> None:
        self.seats: list[SeatView] = []
        self.round = self.leader = self.challenger = self.bid = self.skull_owner = 0
        self.status: nt.Status | None = None
        self.prompt: nt.Prompt | None = None
        self.waiting_since = 0.0
        self.over: ev.Over | None = None
        self.cheat: nt.Cheat | None = None
        self.polls: dict[int, nt.Voted] = {}
        self.reads = Reads()
        self.catching_up = False

    @property
    def me(self) -> int:
        return self.lobby.seat if self.lobby else self.game.seat if self.game else 0

    @property
    def names(self) -> list[str]:
        return (
            [player.name for player in self.lobby.players]
            if self.lobby
            else [seat.name for seat in self.seats]
        )

    @property
    def playing(self) -> bool:
        return bool(self.game and not (self.lobby or self.over or self.cheat))

    @property
    def hand(self) -> Hand | None:
        return self.prompt.hand if self.prompt else self.status.hand if self.status else None

    @property
    def on_mats(self) -> int:
        return sum(seat.placed for seat in self.seats)

    @property
    def found(self) -> int:
        return sum(seat.shown.count(Face.FLOWER) for seat in self.seats)

    @property
    def fatal_bid(self) -> int | None:
        """The lowest bid on offer that would make the player turn over their own skull."""
        if not self.prompt or Face.SKULL not in self.prompt.hand.stack:
            return None
        depth = self.prompt.hand.stack[::-1].index(Face.SKULL) + 1
        return min(
            (m.count for m in self.prompt.moves if isinstance(m, Bid) and m.count >= depth),
            default=None,
        )

    @property
    def proposed(self) -> list[int]:
        """The seats that someone would drop."""
        return sorted({seat for poll in self.polls.values() for seat in poll.seats})

    @property
    def unanswered(self) -> list[int]:
        """Those of them that the player has not agreed to drop."""
        mine = self.polls[self.me].seats if self.me in self.polls else ()
        return [seat for seat in self.proposed if seat not in (self.me, *mine)]

    def hide(self, hidden: bool) -> None:
        self.hidden = hidden
        self.on_hide()

    def seat(self, number: int) -> SeatView:
        return self.seats[number - 1]

    def apply(self, notice: nt.Notice, now: float) -> None:
        if isinstance(notice, ev.Event):
            self.reads.observe(notice)
            self._play(notice)
            return
        match notice:
            case nt.Listening():
                self.listening = notice
            case nt.InLobby():
                self.lobby, self.tossing = notice, None
            case nt.Tossing():
                self.tossing = notice
            case nt.Started():
                self._start(notice)
            case nt.Status():
                if not self.status or (self.status.table.phase, self.status.waiting[:1]) != (
                    notice.table.phase,
                    notice.waiting[:1],
                ):
                    self.waiting_since = self.waiting_since if self.prompt else now
                self.status = notice
            case nt.Prompt():
                self.prompt, self.waiting_since = notice, now
            case nt.Cancelled() | nt.Answered():
                self.prompt = None
            case nt.CaughtUp():
                self.catching_up = False
            case nt.Away(seat):
                self.seat(seat).away_since = now
            case nt.Back(seat):
                self.seat(seat).away_since = None
            case nt.Left(seat):
                self.seat(seat).left = True
            case nt.Voted(_, by) | nt.Kept(_, by):
                self.polls.pop(by, None)
                if isinstance(notice, nt.Voted) and notice.seats:
                    self.polls[by] = notice
            case nt.Cheat():
                self.cheat = notice

    def _start(self, started: nt.Started) -> None:
        if self.game:
            self.history = deque(
                (line for line in self.history if line.kind == "chat"), MAX_HISTORY
            )
        self._reset()
        self.game, self.lobby, self.tossing, self.catching_up = (
            started,
            None,
            None,
            started.catching_up,
        )
        players = started.roster.players
        names = [
            clean(player.name, NAME_LENGTH) or f"Seat {n}" for n, player in enumerate(players, 1)
        ]
        self.seats = [
            SeatView(
                number,
                names[number - 1],
                names[player.runner - 1] if player.runner != number else "",
            )
            for number, player in enumerate(players, 1)
        ]

    def _play(self, event: ev.Event) -> None:
        match event:
            case ev.Round(number, leader):
                self.round, self.leader = number, leader
                self.challenger = self.bid = self.skull_owner = 0
                for each in self.seats:
                    each.placed, each.shown, each.bid, each.passed = 0, [], 0, False
            case ev.Placed(seat):
                self.seat(seat).placed += 1
            case ev.BidMade(seat, count):
                self.seat(seat).bid = self.bid = count
            case ev.Passed(seat):
                self.seat(seat).passed = True
            case ev.Challenger(seat):
                self.challenger = seat
            case ev.Flipped(seat, face):
                self.seat(seat).shown.append(face)
                self.skull_owner = seat if face is Face.SKULL else 0
            case ev.Scored(seat):
                self.seat(seat).points += 1
            case ev.Lost(seat):
                self.seat(seat).discs -= 1
            case ev.Dropped(seat):
                self.seat(seat).dropped, self.seat(seat).away_since = True, None
                self.polls = {
                    by: poll for by, poll in self.polls.items() if seat not in (by, *poll.seats)
                }
            case ev.Over(winner) if self.game:
                self.over = event
                self.winners[self.game.roster.game] = self.seat(winner).name
