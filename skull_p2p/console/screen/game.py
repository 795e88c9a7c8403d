"""The full-screen front end of a lobby, a game and its result."""

import asyncio
import time

from skull_p2p.console import answers
from skull_p2p.console.front import Front, Sender
from skull_p2p.console.screen import lobby, panels, table
from skull_p2p.console.screen.controls import Controls, wrong_key
from skull_p2p.console.screen.shell import Shell
from skull_p2p.console.screen.spans import Row
from skull_p2p.console.screen.state import State
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import StepAway

# Answers to a key: they are shown by the buttons, and are not history.
_ANSWERS = {
    "not-now",
    "not-your-turn",
    "illegal",
    "bad-seat",
    "bad-text",
    "too-few",
    "too-fast",
    "not-host",
    "full",
}
_WHILE_PACING = {"h", "t", ":", "q", "?", "y", "m", "pageup", "pagedown", "wheel-up", "wheel-down"}


def draw(state: State, width: int, height: int, now: float) -> list[Row]:
    view = state.view
    if state.panel in panels.PAGES:
        return panels.page(state, width, height)
    menu = panels.menu_rows(state, width) if state.panel else []
    if view.lobby or view.tossing or not view.game:
        return lobby.draw(state, width, height, menu)
    return table.draw(state, width, height, now, menu or None)


class GameScreen(Shell, Front):
    def __init__(self, ascii_only: bool, tutorial: bool) -> None:
        Shell.__init__(self, ascii_only)
        Front.__init__(self)
        self._state = State(
            self.view, self.ascii_only, tutorial, panel="welcome" if tutorial else ""
        )
        self._timer: asyncio.TimerHandle | None = None
        self._auditing: asyncio.Task[None] | None = None
        self._send: Sender = lambda _: None
        self._controls = Controls(self._state, lambda command: self._send(command))

    async def run(self, send: Sender) -> None:
        self._send = send
        self.later(0, self._advance)
        try:
            await self.show()
        finally:
            if self._timer:
                self._timer.cancel()
        send(StepAway())

    def notify(self, notice: nt.Notice) -> None:
        if isinstance(notice, nt.Problem) and notice.code in _ANSWERS:
            self._state.flash = notice.message
        elif isinstance(notice, nt.Said | nt.Problem):
            self.absorb(notice, time.monotonic())
        else:
            self._state.pacer.add(notice, time.monotonic())
        self._advance()

    def draw(self, width: int, height: int) -> list[Row]:
        return draw(self._state, width, height, time.monotonic())

    def on_interrupt(self) -> None:
        self._send(StepAway())

    def press(self, key: str) -> None:
        state = self._state
        if state.pacer.busy and not state.panel and key not in _WHILE_PACING:
            self._advance(skip=True)
        elif key == "t" and self.view.me and not state.panel:
            self.ask_line("Say:", lambda text: self._controls.type(f"say {text}"))
        elif key == ":" and not state.panel:
            self.ask_line("Command:", self._controls.type)
        elif not self._controls.press(key) and self.view.playing and key not in ("click", " "):
            state.flash = wrong_key(self.view)
        self._advance()

    def _advance(self, skip: bool = False) -> None:
        state, view, now = self._state, self.view, time.monotonic()
        for notice, arrived in state.pacer.release(now, skip):
            line = self.absorb(notice, arrived)
            if line and not isinstance(notice, nt.Away | nt.Back | nt.Voted | nt.Kept):
                state.moment, state.flash = line, ""
            if state.panel == "drop" and (
                isinstance(notice, nt.Back | nt.Kept) or not view.playing
            ):
                state.panel = ""
            if isinstance(notice, nt.Prompt | nt.Cancelled):
                state.chosen, state.digits, state.flash = None, "", ""
            elif isinstance(notice, nt.Started | nt.InLobby) and state.panel in (
                "reads",
                "proofs",
                "kick",
                "drop",
            ):
                state.panel = ""
        state.pacer.hurried = bool(view.game and view.game.settings.turn_ms)
        self.set_title("Your move - Skull" if view.prompt else "Skull", ring=bool(view.prompt))
        if state.panel == "proofs" and not state.proofs and not self._auditing:
            self._auditing = asyncio.create_task(self._audit())
        self.redraw()

        if self._timer:
            self._timer.cancel()
        counts = view.playing and (
            state.pacer.hurried or any(seat.away_since is not None for seat in view.seats)
        )
        if state.pacer.busy or counts:
            self._timer = self.later(
                state.pacer.until - now if state.pacer.busy else 0.5, self._advance
            )

    async def _audit(self) -> None:
        game = self.view.game
        self._state.proofs = (
            await asyncio.to_thread(answers.proofs, game.transcript) if game else ["No game yet."]
        )
        self._auditing = None
        self.redraw()
