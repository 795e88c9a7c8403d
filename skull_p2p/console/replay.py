"""A transcript as a row of moments to step through. It holds only what was public."""

from pathlib import Path

from skull_p2p.console import answers, report
from skull_p2p.console.keyboard import Keyboard
from skull_p2p.console.sentences import describe
from skull_p2p.console.view import View
from skull_p2p.ledger.audit import Report
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Round


class Replay:
    def __init__(self, audited: Report, path: Path) -> None:
        referee, log = audited.referee, audited.log
        assert referee and log
        self.verdict = report.summary(audited)[0]
        self._notices: list[nt.Notice] = [report.started(referee, log, str(path)), *audited.events]
        view = View()
        # A moment is a notice that has a sentence, so an opening's discs come down together.
        self._moments = []
        for index, notice in enumerate(self._notices):
            view.apply(notice, 0)
            if describe(notice, view) and index:
                self._moments.append(index)
        self.at = 0
        self.view = self._view()

    @property
    def length(self) -> int:
        return len(self._moments)

    @property
    def at_end(self) -> bool:
        return self.at == self.length - 1

    def go(self, moments: int) -> None:
        self.at = max(0, min(self.length - 1, self.at + moments))
        self.view = self._view()

    def go_round(self, direction: int) -> None:
        starts = [
            at for at, index in enumerate(self._moments) if isinstance(self._notices[index], Round)
        ]
        ahead = [at - self.at for at in starts if (at - self.at) * direction > 0]
        self.go(min(ahead, key=abs, default=direction * self.length))

    def _view(self) -> View:
        view = View()
        for notice in self._notices[: self._moments[self.at] + 1]:
            view.apply(notice, 0)
            if line := describe(notice, view):
                view.history.append(line)
        return view


async def replay_plainly(replay: Replay, keyboard: Keyboard) -> None:
    """At the end of input the rest of the game is told, so `replay --plain < /dev/null` prints all of it."""
    print("Press Enter for the next move, or type back, round, status, end or quit.")
    print(*(line.text for line in replay.view.history), sep="\n", flush=True)
    while True:
        line, before = await keyboard.line(), replay.at
        word = "end" if line is None else line.strip().lower()
        if word in ("q", "quit", "leave", "exit"):
            return
        if word == "status":
            print(*answers.seats(replay.view, 0), sep="\n", flush=True)
            continue
        if word in ("r", "round"):
            replay.go_round(1)
        elif word in ("", "n", "next", "b", "back", "end"):
            replay.go(replay.length if word == "end" else -1 if word.startswith("b") else 1)
        else:
            print("Type back, round, status, end or quit, or just press Enter.", flush=True)
            continue
        told = [each.text for each in replay.view.history]
        moved = replay.at - before
        lines = told[-moved:] if moved > 0 else [f"Back to: {told[-1]}"] if moved < 0 else []
        if replay.at_end:
            lines.append(replay.verdict)
        for text in lines:
            print(text, flush=True)
        if line is None:
            return
