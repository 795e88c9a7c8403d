"""A full-screen list to choose from."""

from typing import Generic

from skull_p2p.console.choice import LOOK_EVERY, Choice, Option, T
from skull_p2p.console.naming import checked_name
from skull_p2p.console.screen import theme
from skull_p2p.console.screen.shell import Shell
from skull_p2p.console.screen.spans import Row, Span, filled, flow, hint, paragraph
from skull_p2p.errors import UsageError

_BLURB = ("", "S K U L L", "Flowers, one skull, and a straight face.", "")


class MenuScreen(Shell, Generic[T]):
    def __init__(self, choice: Choice[T], ascii_only: bool) -> None:
        super().__init__(ascii_only)
        self._choice = choice
        self._options: list[Option[T]] = []
        self._note = self._problem = ""
        self._at = 0
        self._chosen: T | None = None

    async def choose(self) -> T | None:
        self._look()
        try:
            await self.show()
        finally:
            self._timer.cancel()
        return self._chosen

    def draw(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = [[]]
        if height >= 18:
            discs = (theme.picture(name, "seat1", self.ascii_only) for name in ("flower", "skull"))
            for flower, skull, text in zip(*discs, _BLURB, strict=True):
                rows.append(
                    [
                        Span("  "),
                        *flower,
                        Span(" "),
                        *skull,
                        Span(f"   {text}", "bold" if text.isupper() else "dim"),
                    ]
                )
            rows.append([])
        rows += [*paragraph(self._choice.title, width, "bold"), []]
        first = max(0, self._at - max(1, height - len(rows) - 3) + 1)
        for index, option in list(enumerate(self._options))[first:]:
            click, here = f":{index}", index == self._at
            number = Span(f" {index + 1} " if index < 9 else "   ", "button", click)
            rows.append(
                [
                    Span(" ▶ " if here else "   ", "bold"),
                    number,
                    Span(f" {option.label}", "bold" * here, click),
                ]
            )
        rows += [
            [],
            *paragraph(self._problem or self._note, width, "warning" if self._problem else "dim"),
        ]
        naming = [hint("n", f"change your name ({self._choice.name})")] * bool(self._choice.name)
        foot = flow([hint("enter", "choose", "↑↓ Enter"), *naming, hint("q", "quit")], width)
        return [*filled(rows, height - len(foot)), *foot]

    def press(self, key: str) -> None:
        self._problem = ""
        if key in ("q", "escape"):
            self.finish()
        elif key == "n" and self._choice.name:
            self.ask_line("Your name:", self._rename)
        elif key in ("up", "down", "wheel-up", "wheel-down") and self._options:
            self._at = (self._at + (-1 if key.endswith("up") else 1)) % len(self._options)
        elif key == "enter":
            self._take(self._at)
        elif key.lstrip(":").isdecimal():
            self._take(int(key[1:]) if key.startswith(":") else int(key) - 1)

    def _take(self, index: int) -> None:
        if 0 <= index < len(self._options):
            self._chosen = self._options[index].value
            self.finish()

    def _rename(self, text: str) -> None:
        try:
            self._choice.name = checked_name(text)
        except UsageError as error:
            self._problem = str(error).replace(" with --name", "")

    def _look(self) -> None:
        self._timer = self.later(LOOK_EVERY, self._look)
        latest = self._choice.options(), self._choice.note()
        if latest != (self._options, self._note):
            self._options, self._note = latest
            self._at = min(self._at, max(0, len(self._options) - 1))
            self.redraw()
        if self._choice.takes_only_one and len(self._options) == 1:
            self._take(0)
