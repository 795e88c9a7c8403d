"""The full-screen front end of a lobby, a game and its result."""

import asyncio
import time
from collections.abc import Callable

from skull_p2p.console.fronts.front import OnHide, Settled
from skull_p2p.console.input import answers
from skull_p2p.console.screen.controls import Controls
from skull_p2p.console.screen.draw import panels
from skull_p2p.console.screen.draw.reveal import FACE_DOWN_FOR
from skull_p2p.console.screen.replay_screen import Projector
from skull_p2p.console.screen.terminal.rhythm import Stroke
from skull_p2p.console.screen.terminal.shell import Shell
from skull_p2p.console.screen.terminal.spans import Press, Row
from skull_p2p.console.view import NEW_SEATING
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import StepAway

_COUNT_EVERY = 0.5
_FRAME = 0.07  # of an animation


class GameScreen(Shell, Controls):
    """Gives the controls a terminal, a clock and a peer."""

    def __init__(
        self, ascii_only: bool, tutorial: bool, confirms: bool, *, hidden: bool, on_hide: OnHide
    ) -> None:
        Shell.__init__(self, ascii_only)
        Controls.__init__(self, self.rhythm, hidden=hidden, on_hide=on_hide)
        self.state.ascii_only = self.ascii_only
        self.state.tutorial = tutorial
        self.state.confirms = confirms
        if tutorial:
            self.state.panel = panels.WELCOME
        self._projector: Projector | None = None  # it has the screen while the game is replayed
        self._auditing: asyncio.Task[None] | None = None

    async def run(self, settled: Settled) -> None:
        await self.show()
        self.send(StepAway())

    def notify(self, notice: nt.Notice) -> None:
        if self.view.rings(notice):
            self.ring()
        if isinstance(notice, NEW_SEATING):
            self._projector = None
        self.hear_notice(notice, time.monotonic())
        self.refresh()

    def draw(self, width: int, height: int) -> list[Row]:
        if self._projector:
            return self._projector.draw(width, height)
        self.state.is_typing = self.is_typing
        return panels.draw_screen(self.state, width, height, time.monotonic()).rows

    def interrupt(self) -> None:
        Controls.interrupt(self)

    def press(self, key: Press, stroke: Stroke) -> None:
        self.stir()
        if self._projector:
            self._projector.press(key, stroke, time.monotonic())
        else:
            self.hear_key(key, stroke, time.monotonic())
        self.refresh()

    def hover(self, over: Press) -> None:
        self.hear_hover(over)

    def rewatch(self) -> None:
        self._projector = Projector(self.replay_of_the_last_game(), self.ascii_only)

    def ask_line(self, label: str, on_line: Callable[[str], None]) -> None:
        def then_refresh(line: str) -> None:
            self.advance(time.monotonic())
            on_line(line)
            self.refresh()

        super().ask_line(label, then_refresh)

    def refresh(self) -> None:
        state = self.state
        now = time.monotonic()
        self.advance(now)
        if self._projector and self._projector.is_closed:
            self._projector = None
        if self._projector:
            self._projector.advance(now)
        if self.view.awaits_a_move:
            self.set_title("Your move - Skull", ring=True)
        else:
            self.set_title("Skull", ring=False)
        if state.panel is panels.PROOFS and not state.proofs and not self._auditing:
            self._auditing = asyncio.create_task(self._audit())
        self.redraw(refresh_at=self._next_change(now))

    def _next_change(self, now: float) -> float | None:
        state, game = self.state, self.view.running_game
        times = [state.peek_until, state.pending.due if state.pending else None]
        times += [bubble.until for bubble in state.bubbles.values()]
        times += [self.slides.next_turn]
        times += [at for at in (state.slide.since + FACE_DOWN_FOR, state.keys_until) if at > now]
        if self._projector:
            times.append(self._projector.next_change)
        if state.pacer.busy:
            times += [state.pacer.until, now + _FRAME]
        if game and (
            game.settings.turn_ms or game.away_since or game.slow_since or game.poll.counting
        ):
            times.append(now + _COUNT_EVERY)
        return min(filter(None, times), default=None)

    async def _audit(self) -> None:
        self.state.proofs = await asyncio.to_thread(answers.proofs, self.view, 0)
        self._auditing = None
        self.refresh()
