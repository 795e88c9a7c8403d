"""Suspense. The peer may tell three flips in a millisecond, so notices wait here to be shown one by one.

A flip has three beats. The challenger's hand reaches for the mat, the disc turns over, and then the notice
is let out and lingers. How long the first two take depends only on what the screen already shows, so the
timing can't tell a face early. The game does not wait for any of this, and any key lets everything out.
"""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import NEW_SEATING, View
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face

# In seconds.
REACH = 0.7
TURN = 0.6
DECISIVE_TURN = 2.2
_FLOWER, _SKULL = 0.7, 1.8
_RESULT = 6.0  # for a watcher, who may go straight on to the next lobby
_BEFORE_A_PODIUM = 2.5
_PAUSES: dict[type, float] = {
    ev.Challenger: 0.9,
    ev.Scored: 1.6,
    ev.Lost: 1.6,
    ev.Eliminated: 1.6,
    ev.Void: 1.6,
}
_BEHIND = 6.0  # with this much waiting, all but a decisive flip goes faster
_FASTER = 4
_ON_A_CLOCK = 2  # how much faster everything goes where a pause may cost someone their time


class Beat(Enum):
    """What the screen is doing with a notice."""

    REACHING = auto()
    TURNING = auto()
    LINGERING = auto()


class Held(NamedTuple):
    """A notice that waits its turn."""

    notice: nt.Notice
    arrived: float


class Pacer:
    """Lets notices out no faster than a person can follow them. Its caller gives each to the view."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._queue: deque[Held] = deque()
        self._began = 0.0
        self.until = 0.0
        self.beat: Beat | None = None
        self.mat = 0  # the seat whose disc is about to be seen
        self.lingering: nt.Notice | None = None

    @property
    def busy(self) -> bool:
        return bool(self._queue or self.beat)

    @property
    def holds_new_seating(self) -> bool:
        """The peer has gone on to another table than the one on screen."""
        return any(isinstance(held.notice, NEW_SEATING) for held in self._queue)

    def progress(self, now: float) -> float:
        """How far the beat has come, from 0 to 1."""
        if now >= self.until:
            return 1
        return max(0, now - self._began) / (self.until - self._began)

    def add(self, notice: nt.Notice, now: float) -> None:
        self._queue.append(Held(notice, now))

    def linger_on(self, notice: nt.Notice, now: float = 0, seconds: float = 0) -> None:
        self._begin(Beat.LINGERING, now, seconds)
        self.lingering = notice

    def release(self, now: float, skip: bool = False) -> Iterator[Held]:
        """The notices that are due, or with `skip` all of them."""
        while skip or now >= self.until:
            ended, self.mat, self.lingering = self.beat, 0, None
            self._begin(None, 0, 0)
            if not self._queue:
                return
            held, game = self._queue[0], self._view.game
            if skip or not game or game.catching_up or game.skipping:
                yield self._queue.popleft()
                continue
            speed = _speed(game, lag=now - held.arrived)
            if isinstance(held.notice, ev.Flipped) and ended is not Beat.TURNING:
                self._lead_up_to(held.notice.seat, game, ended, now, speed)
                return
            yield self._queue.popleft()
            pause = _pause_after(held.notice, game, speed)
            if pause:
                self.linger_on(held.notice, now, pause)

    def _lead_up_to(
        self, mat: int, game: GameView, ended: Beat | None, now: float, speed: int
    ) -> None:
        self.mat = mat
        if ended is not Beat.REACHING and mat not in (game.challenger, game.pointing):
            self._begin(Beat.REACHING, now, REACH / speed)
        elif game.could_end_now:
            self._begin(Beat.TURNING, now, DECISIVE_TURN / _speed(game, lag=0))
        else:
            self._begin(Beat.TURNING, now, TURN / speed)

    def _begin(self, beat: Beat | None, now: float, seconds: float) -> None:
        self.beat, self._began, self.until = beat, now, now + seconds


def _speed(game: GameView, lag: float) -> int:
    if lag > _BEHIND or (game.settings.turn_ms and lag > _BEHIND / _FASTER):
        return _FASTER
    return _ON_A_CLOCK if game.settings.turn_ms else 1


def _pause_after(notice: nt.Notice, game: GameView, speed: int) -> float:
    match notice:
        case ev.Over() if not game.me or game.was_dropped:
            return _RESULT
        case ev.Over() if game.settings.match:
            return _BEFORE_A_PODIUM
        case ev.Flipped(face=face):
            return (_SKULL if face is Face.SKULL else _FLOWER) / speed
    return _PAUSES.get(type(notice), 0) / speed
