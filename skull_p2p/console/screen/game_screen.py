"""The full-screen front end of a lobby, a game and its result."""

import asyncio
import time
from collections.abc import Callable

from skull_p2p.console.fronts.front import Settled
from skull_p2p.console.input import answers
from skull_p2p.console.screen.controls import Controls
from skull_p2p.console.screen.draw import panels
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal.shell import Shell
from skull_p2p.console.screen.terminal.spans import Press, Row
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import StepAway

_COUNT_EVERY = 0.5


class GameScreen(Shell, Controls):
    """Gives the controls a terminal, a clock and a peer."""

    def __init__(
        self,
        ascii_only: bool,
        tutorial: bool,
        confirms: bool,
        *,
        hidden: bool,
        on_hide: Callable[[bool], None],
    ) -> None:
        Shell.__init__(self, ascii_only)
        Controls.__init__(self, hidden=hidden, on_hide=on_hide)
        self.state = State(self.view, self.ascii_only, tutorial, confirms)
        if tutorial:
            self.state.panel = panels.WELCOME
        self._timer: asyncio.TimerHandle | None = None
        self._auditing: asyncio.Task[None] | None = None

    async def run(self, settled: Settled) -> None:
        self.later(0, self._refresh)
        try:
            await self.show()
        finally:
            if self._timer:
                self._timer.cancel()
        self.send(StepAway())

    def notify(self, notice: nt.Notice) -> None:
        if self.view.rings(notice):
            self.ring()
        self.hear_notice(notice, time.monotonic())
        self._refresh()

    def draw(self, width: int, height: int) -> list[Row]:
        return panels.draw_screen(self.state, width, height, time.monotonic()).rows

    def interrupt(self) -> None:
        self.send(StepAway())

    def press(self, key: Press) -> None:
        self.hear_key(key, time.monotonic())
        self._refresh()

    def ask_line(self, label: str, on_line: Callable[[str], None]) -> None:
        def then_refresh(line: str) -> None:
            self.advance(time.monotonic())
            on_line(line)
            self._refresh()

        super().ask_line(label, then_refresh)

    def _refresh(self) -> None:
        state = self.state
        now = time.monotonic()
        self.advance(now)
        if self.view.awaits_a_move:
            self.set_title("Your move - Skull", ring=True)
        else:
            self.set_title("Skull", ring=False)
        if state.panel is panels.PROOFS and not state.proofs and not self._auditing:
            self._auditing = asyncio.create_task(self._audit())
        self.redraw()
        self._set_timer(now)

    def _set_timer(self, now: float) -> None:
        if self._timer:
            self._timer.cancel()
        state, game = self.state, self.view.running_game
        times = [state.peek_until, state.pending and state.pending.due]
        if state.pacer.busy:
            times.append(state.pacer.until)
        if game and (
            game.settings.turn_ms or game.away_since or game.slow_since or game.poll.counting
        ):
            times.append(now + _COUNT_EVERY)
        due = [when for when in times if when]
        if due:
            self._timer = self.later(min(due) - now, self._refresh)

    async def _audit(self) -> None:
        self.state.proofs = await asyncio.to_thread(answers.proofs, self.view, 0)
        self._auditing = None
        self.redraw()
