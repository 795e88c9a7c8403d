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
CLOSED = "That one has closed. Choose another."
_MOST_LISTED = 200


@dataclass(frozen=True)
class Option(Generic[T]):
    """One thing that can be chosen."""

    label: str
    value: T
    identity: bytes = b""  # of one whose label or value may change while it is listed

    @property
    def gist(self) -> str:
        """The label, less any bracket at its end."""
        return self.label.rsplit(" (", 1)[0]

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


class Listing(Generic[T]):
    """The options in the order that they turned up.

    One that goes keeps its place, so that the cursor, a number and a click each stay with the same thing.
    """

    def __init__(self) -> None:
        self.options: list[Option[T]] = []
        self.closed: set[int] = set()  # places in `options`

    def update(self, offered: list[Option[T]]) -> None:
        unplaced, self.closed = [*offered], set()
        for place, known in enumerate(self.options):
            same = next(filter(known.is_the_same_as, unplaced), None)
            if same:
                self.options[place] = same
                unplaced.remove(same)
            else:
                self.closed.add(place)
        self.options += unplaced[: _MOST_LISTED - len(self.options)]


async def choose_plainly(choice: Choice[T], keyboard: Keyboard) -> T | None:
    """Options are numbered as they turn up, and a number never changes its meaning."""
    listing: Listing[T] = Listing()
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
            _say_what_is_new(listing, choice, keyboard)
            if choice.takes_only_one and len(listing.options) == 1 and not listing.closed:
                return listing.options[0].value
            if choice.note() not in ("", noted):
                noted = choice.note()
                keyboard.write(noted)
            await asyncio.wait([typing], timeout=LOOK_EVERY)
            if not typing.done():
                continue
            line = typing.result()
            if line is None or line.strip().lower() in ("q", "quit", "exit", choice.closing):
                return None
            chosen = _understand(line.strip(), listing, choice, keyboard)
            if chosen:
                return chosen.value
            typing = asyncio.create_task(keyboard.line())
    finally:
        typing.cancel()
        await asyncio.wait([typing])


def _say_what_is_new(listing: Listing[T], choice: Choice[T], keyboard: Keyboard) -> None:
    """One that is already listed is said again only if it has changed in more than its bracket."""
    before = [option.gist for option in listing.options]
    listing.update(choice.options())
    for place, option in enumerate(listing.options):
        if place >= len(before) or option.gist != before[place]:
            keyboard.write(f"{place + choice.first}. {option.label}")


def _understand(
    line: str, listing: Listing[T], choice: Choice[T], keyboard: Keyboard
) -> Option[T] | None:
    if choice.name and line.lower().startswith("name "):
        try:
            choice.name = checked_name(line[5:], "Choose another.")
        except UsageError as error:
            keyboard.write(str(error))
        else:
            keyboard.write(f"You are {choice.name}.")
        return None
    place = _place_of(line, listing.options, choice.first)
    if place is None:
        last = len(listing.options) - 1 + choice.first
        keyboard.write(f"Type a number from {choice.first} to {last}, or {choice.closing}.")
    elif place in listing.closed:
        keyboard.write(CLOSED)
    else:
        return listing.options[place]
    return None


def _place_of(line: str, options: list[Option[T]], first: int) -> int | None:
    """By its number, or by the start of a word that no other option has."""
    numbered = {str(first + place): place for place in range(len(options))}
    if not line or line.rstrip(".").isdigit():
        return numbered.get(line.rstrip("."))
    start = re.compile(rf"\b{re.escape(folded(line)[:6])}")
    fits = [place for place, option in enumerate(options) if start.search(folded(option.gist))]
    return fits[0] if len(fits) == 1 else None
