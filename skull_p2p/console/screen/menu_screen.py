"""A full-screen list to choose from."""

import time
from typing import Generic

from skull_p2p.console.fronts.choice import LOOK_EVERY, Choice, Option, T
from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.shell import Shell
from skull_p2p.console.screen.terminal.spans import Press, Row, Span, filled, flow, hint, paragraph
from skull_p2p.console.words.naming import checked_name
from skull_p2p.errors import UsageError

_BLURB = ("", "S K U L L", "Flowers, one skull, and a straight face.", "")


class MenuScreen(Shell, Generic[T]):
    """Shows a `Choice`, and follows its options as they change."""

    def __init__(self, choice: Choice[T], ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self._choice = choice
        self._options: list[Option[T]] = []
        self._note = self._problem = ""
        self._at = 0  # the option under the cursor, or the first row of a page
        self._has_moved = False
        self._chosen: T | None = None

    async def choose(self) -> T | None:
        self._look()
        await self.show()
        return self._chosen

    def draw(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = [[]]
        if height >= 20 and self._choice.name:
            rows += [*self._logo(), []]
        rows += [*paragraph(self._choice.title, width, "bold"), []]
        rows += [[Span(f" {line}")] for line in self._choice.text[self._at :]]
        room = max(1, height - len(rows) - 3)
        first = max(0, self._at - room + 1)
        rows += [self._option(index) for index in range(first, len(self._options))[:room]]
        rows.append([])
        if self._problem:
            rows += paragraph(self._problem, width, "warning")
        else:
            rows += paragraph(self._note, width, "dim")
        hints = [hint("enter", "choose", "↑↓ Enter")]
        if self._choice.text:
            hints = [hint("down", "scroll", "↑↓")]
        if self._choice.name:
            hints.append(hint("a", f"change your name ({self._choice.name})"))
        foot = flow([*hints, hint("q", self._choice.closing)], width)
        return [*filled(rows, height - len(foot)), *foot]

    def press(self, key: Press) -> None:
        self._problem = ""
        match key:
            case "q" | "escape":
                self.finish()
            case "a" if self._choice.name:
                self.ask_line("Your name:", self._rename)
            case "up" | "wheel-up":
                self._move(-1)
            case "down" | "wheel-down":
                self._move(1)
            case "enter":
                self._take(self._at)
            case str() if key.isdecimal():
                self._take(int(key) - 1)

    def refresh(self) -> None:
        self._look()
        self.redraw(refresh_at=time.monotonic() + LOOK_EVERY)
        if self._choice.takes_only_one and len(self._options) == 1:
            self._take(0)

    def _move(self, step: int) -> None:
        self._has_moved = True
        self._at = (self._at + step) % (len(self._options or self._choice.text) or 1)

    def _logo(self) -> list[Row]:
        flowers = theme.picture("flower", "", self.ascii_only)
        skulls = theme.picture("skull", "", self.ascii_only)
        rows = []
        for flower, skull, text in zip(flowers, skulls, _BLURB, strict=True):
            blurb = Span(f"   {text}", "bold" if text.isupper() else "dim")
            rows.append([Span("  "), *flower, Span(" "), *skull, blurb])
        return rows

    def _option(self, index: int) -> Row:
        number = str(index + 1)
        key = Span(f" {number} " if len(number) == 1 else "   ", "button", number)
        label = f" {self._options[index].label}"
        if index == self._at:
            return [Span(" ▶ ", "bold"), key, Span(label, "bold", number)]
        return [Span("   "), key, Span(label, "", number)]

    def _take(self, index: int) -> None:
        if 0 <= index < len(self._options):
            self._chosen = self._options[index].value
            self.finish()

    def _rename(self, text: str) -> None:
        if not text.strip():
            return
        try:
            self._choice.name = checked_name(text)
        except UsageError as error:
            self._problem = str(error).replace(" with --name", "")

    def _look(self) -> None:
        self._options, self._note = self._choice.options(), self._choice.note()
        if not self._has_moved:
            self._at = self._choice.suggestion()
        if self._options:
            self._at = min(self._at, len(self._options) - 1)
