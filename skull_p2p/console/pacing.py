"""Suspense. The peer may tell three flips in a millisecond, so notices wait here to be shown one by one.

A flip has three beats. The challenger's hand reaches for the mat, the disc turns over, and then the notice
is let out and lingers. How long the first two take depends only on what the screen already shows, so the
timing can't tell a face early, and every screen in the room shows it at one moment.
The game does not wait for any of this, and any key lets everything out.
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
from skull_p2p.wire.settings import STANDARD_RULES

# In seconds.
REACH = 0.7
TURN = 0.6
DECISIVE_TURN = 2.2
_FLOWER, _SKULL = 0.7, 1.8
_PAUSES: dict[type, float] = {
    ev.Challenger: 0.9,
    ev.Scored: 1.6,
    ev.Lost: 1.6,
    ev.Eliminated: 1.6,
    ev.Void: 1.6,
    ev.Over: 2.5,
}
_BEHIND = 6.0  # with this much waiting, all but a decisive flip goes faster
_FASTER = 4
# These say nothing of the table, so they never wait.
AT_ONCE = (nt.Said, nt.Troubled, nt.Leaving, nt.AtTheDoor)


class Beat(Enum):
    """What the screen is doing with a notice."""

    REACHING = auto()
    TURNING = auto()
    LINGERING = auto()


class Held(NamedTuple):
    """A notice that waits its turn."""

    notice: nt.Notice
    arrived: float

    def time(self, now: float) -> float:
        """A turn's clock starts when the screen asks. All else happened when it came."""
        return now if isinstance(self.notice, nt.Prompt | nt.Status) else self.arrived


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

    def must_hurry(self, notice: nt.Notice) -> bool:
        """The peer signs new rules a few seconds after it has told them, so nothing may keep them off the screen."""
        if not isinstance(notice, nt.InLobby):
            return isinstance(notice, nt.Skipping)
        # A latecomer has seen no lobby, but was told the rules as the game began.
        last = self._view.latest_lobby or self._view.latest_game
        return notice.settings.rules != (last.settings.rules if last else STANDARD_RULES)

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
            speed = _FASTER if now - held.arrived > _BEHIND else 1
            if isinstance(held.notice, ev.Flipped) and ended is not Beat.TURNING:
                self._lead_up_to(held.notice.seat, game, ended, now, speed)
                return
            yield self._queue.popleft()
            pause = _pause_after(held.notice) / speed
            if pause:
                self.linger_on(held.notice, now, pause)

    def _lead_up_to(
        self, mat: int, game: GameView, ended: Beat | None, now: float, speed: int
    ) -> None:
        self.mat = mat
        if ended is not Beat.REACHING and mat not in (game.challenger, game.pointing):
            self._begin(Beat.REACHING, now, REACH / speed)
        elif game.could_end_now:
            self._begin(Beat.TURNING, now, DECISIVE_TURN)
        else:
            self._begin(Beat.TURNING, now, TURN / speed)

    def _begin(self, beat: Beat | None, now: float, seconds: float) -> None:
        self.beat, self._began, self.until = beat, now, now + seconds


def _pause_after(notice: nt.Notice) -> float:
    if isinstance(notice, ev.Flipped):
        return _SKULL if notice.face is Face.SKULL else _FLOWER
    return _PAUSES.get(type(notice), 0)
