"""A transcript as a row of moments to step through. It holds only what was public."""

from pathlib import Path

from skull_p2p.console import answers, report
from skull_p2p.console.keyboard import Keyboard
from skull_p2p.console.view import View
from skull_p2p.ledger.audit import Report
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Round


class Replay:
    """A game's view at any one of its moments."""

    def __init__(self, audited: Report, path: Path) -> None:
        referee, log = audited.referee, audited.log
        assert referee and log
        self.verdict = report.headline(audited)
        self._notices: list[nt.Notice] = [report.started(referee, log, str(path)), *audited.events]
        # A moment is an event that has a sentence, so an opening's discs come down together.
        self._moments = []
        view = View()
        for index, notice in enumerate(self._notices):
            line = view.take(notice, 0)
            if line and not isinstance(notice, nt.Started):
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
            view.take(notice, 0)
        return view


async def replay_plainly(replay: Replay, keyboard: Keyboard) -> None:
    """The end of input tells the rest, so `replay --plain < /dev/null` prints the whole game."""
    print("Press Enter for the next move, or type back, round, status, end or quit.")
    print(*(line.text for line in replay.view.history), sep="\n", flush=True)
    while True:
        line = await keyboard.line()
        word = "end" if line is None else line.strip().lower()
        if word in ("q", "quit", "leave", "exit"):
            return
        for text in _step(replay, word):
            print(text, flush=True)
        if line is None:
            return


def _step(replay: Replay, word: str) -> list[str]:
    before = replay.at
    match word:
        case "status" if replay.view.game:
            return answers.seats(replay.view.game, 0)
        case "" | "n" | "next":
            replay.go(1)
        case "b" | "back":
            replay.go(-1)
        case "r" | "round":
            replay.go_round(1)
        case "end":
            replay.go(replay.length)
        case _:
            return ["Type back, round, status, end or quit, or just press Enter."]
    told = [line.text for line in replay.view.history]
    lines = []
    if replay.at > before:
        lines = told[before - replay.at :]
    elif replay.at < before:
        lines = [f"Back to: {told[-1]}"]
    if replay.at_end:
        lines.append(replay.verdict)
    return lines
