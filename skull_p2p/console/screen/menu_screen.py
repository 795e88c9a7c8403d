"""A full-screen list to choose from."""

import time
from typing import Generic

from skull_p2p.console.fronts.choice import CLOSED, LOOK_EVERY, Choice, Listing, T
from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.rhythm import Stroke
from skull_p2p.console.screen.terminal.shell import Shell
from skull_p2p.console.screen.terminal.spans import Press, Row, Span, filled, flow, hint, paragraph
from skull_p2p.console.words.naming import checked_name
from skull_p2p.errors import UsageError

_BLURB = ("", "S K U L L", "Flowers, one skull, and a straight face.", "")
_WITH_LOGO = 10  # rows, besides the options and the note


class MenuScreen(Shell, Generic[T]):
    """Shows a `Choice`, and follows its options as they change."""

    def __init__(self, choice: Choice[T], ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self._choice = choice
        self._listing: Listing[T] = Listing()
        self._note = self._problem = ""
        self._at = 0  # the option under the cursor, or the first row of a page
        self._has_moved = False
        self._digits = ""  # typed so far, of a number that could go on
        self._chosen: T | None = None

    async def choose(self) -> T | None:
        self._look()
        await self.show()
        return self._chosen

    def draw(self, width: int, height: int) -> list[Row]:
        note = paragraph(self._problem or self._note, width, "warning" if self._problem else "dim")
        rows: list[Row] = [[]]
        if self._choice.name and height >= _WITH_LOGO + len(self._listing.options) + len(note):
            rows += [*self._logo(), []]
        rows += [*paragraph(self._choice.title, width, "bold"), []]
        rows += [[Span(f" {line}")] for line in self._choice.text[self._at :]]
        room = max(1, height - len(rows) - len(note) - 2)
        first = max(0, self._at - room + 1)
        rows += [self._option(index) for index in range(first, len(self._listing.options))[:room]]
        rows += [[], *note]
        hints = [hint("enter", "choose", "↑↓ Enter")]
        if self._choice.text:
            hints = [hint("down", "scroll", "↑↓")]
        if self._choice.name:
            hints.append(hint("a", f"change your name ({self._choice.name})"))
        foot = flow([*hints, hint("q", self._choice.closing)], width)
        return [*filled(rows, height - len(foot)), *foot]

    def press(self, key: Press, stroke: Stroke) -> None:
        if stroke.is_a_repeat and not self._digits:
            return
        self._problem = ""
        digits, self._digits = self._digits, ""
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
                self._type(digits + key)
            case str() if key.startswith("#") and key[1:].isdecimal():  # a click
                self._take(int(key[1:]))

    def refresh(self) -> None:
        self._look()
        self.redraw(refresh_at=time.monotonic() + LOOK_EVERY)
        if self._choice.takes_only_one and len(self._listing.options) == 1:
            self._take(0)

    def _type(self, digits: str) -> None:
        index = int(digits) - self._choice.first
        if 0 < 10 * int(digits) < len(self._listing.options) + self._choice.first:
            self._digits, self._at, self._has_moved = digits, max(0, index), True
        else:
            self._take(index)

    def _move(self, step: int) -> None:
        self._has_moved = True
        self._at = (self._at + step) % (len(self._listing.options or self._choice.text) or 1)

    def _logo(self) -> list[Row]:
        flowers = theme.picture("flower", "", self.ascii_only)
        skulls = theme.picture("skull", "", self.ascii_only)
        rows = []
        for flower, skull, text in zip(flowers, skulls, _BLURB, strict=True):
            blurb = Span(f"   {text}", "bold" if text.isupper() else "dim")
            rows.append([Span("  "), *flower, Span(" "), *skull, blurb])
        return rows

    def _option(self, index: int) -> Row:
        click = f"#{index}"
        key = Span(f"{index + self._choice.first:^3}", "button", click)
        label = f" {self._listing.options[index].label}"
        if index in self._listing.closed:
            key, label = key._replace(style="dim"), f"{label} (it has closed)"
        if index == self._at:
            return [Span(" ▶ ", "bold"), key, Span(label, "bold", click)]
        return [Span("   "), key, Span(label, "", click)]

    def _take(self, index: int) -> None:
        if index in self._listing.closed:
            self._problem = CLOSED
        elif 0 <= index < len(self._listing.options):
            self._chosen = self._listing.options[index].value
            self.finish()

    def _rename(self, text: str) -> None:
        if not text.strip():
            return
        try:
            self._choice.name = checked_name(text, "Choose another.")
        except UsageError as error:
            self._problem = str(error)

    def _look(self) -> None:
        self._listing.update(self._choice.options())
        self._note = self._choice.note()
        if not self._has_moved:
            self._at = self._choice.suggestion()
        if self._listing.options:
            self._at = min(self._at, len(self._listing.options) - 1)
