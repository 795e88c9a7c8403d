"""A list to choose from, which may change while the player looks at it."""

import asyncio
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from skull_p2p.console.fronts.keyboard import Keyboard
from skull_p2p.console.words.naming import checked_name
from skull_p2p.errors import UsageError
from skull_p2p.wire.names import folded

T = TypeVar("T")
LOOK_EVERY = 0.1


@dataclass(frozen=True)
class Option(Generic[T]):
    """One thing that can be chosen."""

    label: str
    value: T
    identity: bytes = b""  # of one whose label or value may change while it is listed

    def is_the_same_as(self, other: "Option[T]") -> bool:
        return (self.identity or self.value) == (other.identity or other.value)


@dataclass
class Choice(Generic[T]):
    """A question, and where its options and its footnote come from."""

    title: str
    options: Callable[[], list[Option[T]]]
    note: Callable[[], str] = str
    takes_only_one: bool = False  # choose by itself as soon as there is exactly one option
    name: str = ""  # the player's name, if it may be changed here
    suggestion: Callable[[], int] = int  # where the cursor is until the player moves it
    text: Sequence[str] = ()  # a page to read, which has no options
    closing: str = "quit"
    first: int = 1  # the number of the first option


async def choose_plainly(choice: Choice[T], keyboard: Keyboard) -> T | None:
    """Options are numbered as they turn up, and a number never changes its meaning."""
    listed: list[Option[T]] = []
    if choice.text:
        print(*choice.text, sep="\n")
        return None
    if choice.title.endswith("?"):
        print(f"{choice.title} Type a number, or {choice.closing}.")
    else:
        print(f"{choice.title}: type its number.")
    if choice.name:
        print(f"You are {choice.name}. To change that, type name and a new one.")
    noted = ""
    typing = asyncio.create_task(keyboard.line())
    try:
        while True:
            for option in choice.options():
                _list(option, listed, choice.first, keyboard)
            if choice.takes_only_one and len(listed) == 1:
                return listed[0].value
            if choice.note() not in ("", noted):
                noted = choice.note()
                keyboard.write(noted)
            await asyncio.wait([typing], timeout=LOOK_EVERY)
            if not typing.done():
                continue
            line = typing.result()
            if line is None or line.strip().lower() in ("q", "quit", "exit", choice.closing):
                return None
            chosen = _understand(line.strip(), listed, choice, keyboard)
            if chosen:
                return chosen.value
            typing = asyncio.create_task(keyboard.line())
    finally:
        typing.cancel()
        await asyncio.wait([typing])


def _list(option: Option[T], listed: list[Option[T]], first: int, keyboard: Keyboard) -> None:
    """One that is already listed is said again only if it has changed in more than its bracket."""
    for index, known in enumerate(listed):
        if known.is_the_same_as(option):
            listed[index] = option
            if known.label.rsplit(" (", 1)[0] != option.label.rsplit(" (", 1)[0]:
                keyboard.write(f"{index + first}. {option.label}")
            return
    listed.append(option)
    keyboard.write(f"{len(listed) - 1 + first}. {option.label}")


def _understand(
    line: str, listed: list[Option[T]], choice: Choice[T], keyboard: Keyboard
) -> Option[T] | None:
    if choice.name and line.lower().startswith("name "):
        try:
            choice.name = checked_name(line[5:], "Choose another.")
        except UsageError as error:
            keyboard.write(str(error))
        else:
            keyboard.write(f"You are {choice.name}.")
        return None
    numbered = {str(number): option for number, option in enumerate(listed, choice.first)}
    start = re.compile(rf"\b{re.escape(folded(line)[:6])}")
    fits = [each for each in listed if line and start.search(folded(each.label.rsplit(" (", 1)[0]))]
    chosen = numbered.get(line.rstrip("."))
    if not chosen and len(fits) == 1 and not line.isdigit():
        chosen = fits[0]
    if not chosen:
        last = len(listed) - 1 + choice.first
        keyboard.write(f"Type a number from {choice.first} to {last}, or {choice.closing}.")
    return chosen
