"""`replay` on the table screen."""

from skull_p2p.console.replay import Replay
from skull_p2p.console.screen import panels, table
from skull_p2p.console.screen.shell import Shell
from skull_p2p.console.screen.spans import Row, Span, flow, hint, paragraph
from skull_p2p.console.screen.state import State

_STEPS = {
    "right": 1,
    " ": 1,
    "enter": 1,
    "n": 1,
    "wheel-down": 1,
    "left": -1,
    "backspace": -1,
    "b": -1,
    "wheel-up": -1,
}
_ROUNDS = {"down": 1, "pagedown": 1, "up": -1, "pageup": -1}


class ReplayScreen(Shell):
    def __init__(self, replay: Replay, ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self._replay = replay
        self._panel = ""

    def draw(self, width: int, height: int) -> list[Row]:
        replay = self._replay
        state = State(
            replay.view, self.ascii_only, moment=replay.view.history[-1], panel=self._panel
        )
        if self._panel:
            return panels.page(state, width, height)
        state.pacer.lingering = True
        where = f"Replay, {replay.at + 1} of {replay.length}. Discs that were never flipped stay secret."
        keys = [hint("left", "back", "←"), hint("right", "next", "→"), hint("down", "round", "↑↓")]
        keys += [
            hint("home", "start", "Home"),
            hint("end", "end", "End"),
            hint("r", "reads"),
            hint("q", "quit"),
        ]
        note = (
            paragraph(replay.verdict, width, "bold")
            if replay.at_end
            else [[Span(f" {where}", "dim")]]
        )
        return table.draw(state, width, height, 0, [*note, *flow(keys, width)])

    def press(self, key: str) -> None:
        if self._panel or key in ("r", "?"):
            self._panel = "" if self._panel else "reads" if key == "r" else "help"
        elif key in ("q", "escape"):
            self.finish()
        elif key in _ROUNDS:
            self._replay.go_round(_ROUNDS[key])
        else:
            self._replay.go(
                {**_STEPS, "home": -self._replay.length, "end": self._replay.length}.get(key, 0)
            )
