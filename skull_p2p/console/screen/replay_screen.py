"""`replay` on the table screen."""

import asyncio

from skull_p2p.console.fronts.playback import Replay
from skull_p2p.console.screen.draw import foot, panels, tabletop
from skull_p2p.console.screen.draw.state import Page, State
from skull_p2p.console.screen.terminal.shell import Shell
from skull_p2p.console.screen.terminal.spans import Press, Row, Span, flow, hint, paragraph

_HINTS = (
    hint("left", "back", "←"),
    hint("right", "next", "→"),
    hint("p", "play"),
    hint("down", "round", "↑↓"),
    hint("i", "your next move"),
    hint("home", "start", "Home"),
    hint("end", "end", "End"),
    hint("r", "reads"),
    hint("q", "quit"),
)
_STEP = 1.0  # seconds, when it plays by itself


class ReplayScreen(Shell):
    """Steps through a transcript with the arrow keys."""

    def __init__(self, replay: Replay, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self._replay = replay
        self._page: Page | None = None
        self._next_step: asyncio.TimerHandle | None = None  # while it plays by itself

    def draw(self, width: int, height: int) -> list[Row]:
        view = self._replay.view
        assert view.game
        state = State(view, self.ascii_only, moment=view.history[-1])
        if self._page:
            return panels._in_a_column(self._page, state, width, height, waiting="").rows
        state.pacer.lingering = True
        return tabletop.draw(state, view.game, width, height, 0, self._foot).rows

    def press(self, key: Press) -> None:
        replay = self._replay
        if self._next_step:
            self._next_step.cancel()
            self._next_step = None
            return
        if self._page:
            self._page = None
            return
        match key:
            case "p":
                self._play_on()
            case "e":
                self._page = panels.RECAP
            case "r":
                self._page = panels.READS
            case "?":
                self._page = panels.HELP
            case "q" | "escape":
                self.finish()
            case "right" | " " | "enter" | "n" | "wheel-down":
                replay.go(1)
            case "left" | "backspace" | "b" | "wheel-up":
                replay.go(-1)
            case "down" | "pagedown":
                replay.go(replay.to_round(1))
            case "up" | "pageup":
                replay.go(replay.to_round(-1))
            case "i":
                replay.go(replay.to_decision())
            case "home":
                replay.go(-replay.length)
            case "end":
                replay.go(replay.length)

    def _play_on(self) -> None:
        self._replay.go(1)
        self._next_step = None if self._replay.at_end else self.later(_STEP, self._play_on)
        self.redraw()

    def _foot(self, width: int) -> list[Row]:
        advice = [row for line in self._replay.hint() for row in paragraph(line, width, "coach")]
        return [*advice, *self._face_down(width), *self._note(width), *flow(_HINTS, width)]

    def _face_down(self, width: int) -> list[Row]:
        game = self._replay.view.game
        assert game
        mats = [
            [Span(game.seat(seat).name, f"seat{seat} bold"), *foot.marks(faces)]
            for seat, faces in self._replay.face_down().items()
        ]
        return flow([[Span("Face down, top first:", "dim")], *mats], width) if mats else []

    def _note(self, width: int) -> list[Row]:
        replay = self._replay
        if replay.at_end:
            return paragraph(replay.verdict, width, "bold")
        where = f"Replay, {replay.at + 1} of {replay.length}."
        if self._next_step:
            return paragraph(f"{where} Any key stops it.", width, "dim")
        return paragraph(f"{where} Only your own and revealed discs are known.", width, "dim")
