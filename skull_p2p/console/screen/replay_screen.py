"""A replay on the table screen: for `replay`, and from a game's result."""

import time
from dataclasses import replace
from math import inf

from skull_p2p.console.fronts.playback import Replay
from skull_p2p.console.screen.draw import foot, panels, tabletop
from skull_p2p.console.screen.draw.state import Page, State
from skull_p2p.console.screen.terminal import spans
from skull_p2p.console.screen.terminal.rhythm import Stroke
from skull_p2p.console.screen.terminal.shell import Shell
from skull_p2p.console.screen.terminal.spans import Press, Row, Span, flow, hint, paragraph

_HINTS = (
    hint("right", "step", "←→"),
    hint("down", "round", "↑↓"),
    hint(" ", "play", "Space"),
    hint("i", "hints"),
    hint("q", "quit"),
)
_PAGES = {"e": panels.GRID, "l": panels.READS, "?": panels.RULES}
_FAST = 0.4  # seconds between two keys
_STEP = 1.0  # seconds, when it plays by itself


class Projector:
    """Steps through a replay with the arrow keys. Whoever shows it calls `advance` at `next_change`."""

    def __init__(self, replay: Replay, ascii_only: bool) -> None:
        self._replay = replay
        self._ascii_only = ascii_only
        self._page: Page | None = None
        self.next_step: float | None = None  # while it plays by itself
        self._figures_at = -1  # the moment whose hint has been asked for in full
        self._pressed_at = -inf
        self._is_skimming = False
        self.is_closed = False

    def draw(self, width: int, height: int) -> list[Row]:
        view = self._replay.view
        assert view.game
        state = State(view, self._ascii_only, moment=view.history[-1])
        if self._page:
            state.panel = replace(self._page, closing="Press any key to go back.")
            return panels.draw_screen(state, width, height, 0).rows
        state.is_skimming = self._is_skimming
        state.pacer.linger_on(self._replay.notice)
        return tabletop.draw(state, view.game, width, height, 0, self._foot).rows

    @property
    def next_change(self) -> float | None:
        return self.next_step or (self._pressed_at + _FAST if self._is_skimming else None)

    def advance(self, now: float) -> None:
        self._is_skimming &= now < self._pressed_at + _FAST
        if self.next_step is not None and now >= self.next_step:
            self._replay.go(1)
            self.next_step = None if self._replay.at_end else now + _STEP

    def press(self, key: Press, stroke: Stroke, now: float) -> None:
        replay = self._replay
        if stroke.is_a_repeat and (key != "enter" or self._page):
            return
        self._is_skimming = now < self._pressed_at + _FAST
        self._pressed_at = now
        if self.next_step is not None or self._page:
            self.next_step = self._page = None
            return
        match key:
            case " ":
                self.next_step = now
            case str() if key in _PAGES:
                self._page = _PAGES[key]
            case "q" | "escape":
                self.is_closed = True
            case "right" | "enter" | "wheel-down":
                replay.go(1)
            case "left" | "backspace" | "wheel-up":
                replay.go(-1)
            case "down" | "pagedown":
                replay.go(replay.to_round(1))
            case "up" | "pageup":
                replay.go(replay.to_round(-1))
            case "i" if replay.hint() and self._figures_at != replay.at:
                self._figures_at = replay.at
            case "i":
                replay.go(replay.to_decision())
            case "home":
                replay.go(-replay.length)
            case "end":
                replay.go(replay.length)

    def _foot(self, width: int) -> list[Row]:
        lines = self._replay.hint(with_figures=self._figures_at == self._replay.at)
        advice = spans.paragraphs(lines, width, "coach")
        return [*advice, *self._face_down(width), *self._where(width), *flow(_HINTS, width)]

    def _face_down(self, width: int) -> list[Row]:
        game = self._replay.view.game
        assert game
        mats = [
            [Span(game.seat(seat).name, f"{game.seat(seat).colour} bold"), *foot.marks(faces)]
            for seat, faces in self._replay.face_down().items()
        ]
        return flow([[Span("Face down, top first:", "dim")], *mats], width) if mats else []

    def _where(self, width: int) -> list[Row]:
        replay = self._replay
        if replay.at_end:
            return paragraph(replay.verdict, width, "bold")
        where = f"Replay, {replay.at + 1} of {replay.length}."
        if self.next_step is not None:
            return paragraph(f"{where} Any key stops it.", width, "dim")
        known = replay.caveat or "Only your own and revealed discs are known."
        return paragraph(f"{where} {known}", width, "dim")


class ReplayScreen(Shell):
    """A projector with a terminal to itself."""

    def __init__(self, replay: Replay, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self._projector = Projector(replay, self.ascii_only)

    def draw(self, width: int, height: int) -> list[Row]:
        return self._projector.draw(width, height)

    def press(self, key: Press, stroke: Stroke) -> None:
        self._projector.press(key, stroke, time.monotonic())
        self.refresh()

    def refresh(self) -> None:
        self._projector.advance(time.monotonic())
        self.redraw(refresh_at=self._projector.next_change)
        if self._projector.is_closed:
            self.finish()
