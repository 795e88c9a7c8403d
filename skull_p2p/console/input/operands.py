"""Numbers, seats and quoted text, as people type them."""

import re
from collections.abc import Sequence

from skull_p2p.console.input.intents import BadCommand
from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.console.words.grammar import NUMBER_WORDS
from skull_p2p.peer.notices import Visitor
from skull_p2p.wire.names import folded

Seats = Sequence[SeatView]


def number(text: str) -> int | None:
    if text in NUMBER_WORDS:
        return NUMBER_WORDS.index(text) + 1
    return int(text) if text.isdecimal() else None


def unquoted(text: str) -> str:
    """Quotes are a habit from the shell, and no part of a name."""
    text = text.strip()
    is_quoted = len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "‘’")
    return text[1:-1] if is_quoted else text


def seats_named(text: str, seats: Seats) -> list[int]:
    """The seat with this name, or else all whose names start with it."""
    wanted = folded(text)
    if not wanted:
        return []
    exact = [seat.number for seat in seats if folded(seat.name) == wanted]
    return exact[:1] or [seat.number for seat in seats if folded(seat.name).startswith(wanted)]


def watcher(text: str, watchers: Sequence[Visitor], seats: Seats) -> Visitor | None:
    """The watcher with this name, unless it could mean a seat."""
    if seats_named(text, seats):
        return None
    return next((each for each in watchers if folded(each.name) == folded(text)), None)


def seat(text: str, seats: Seats, verb: str) -> int:
    if not seats:
        raise BadCommand(f"There is no seat to {verb} now.", "bad-seat")
    typed = number(text.removeprefix("seat "))
    meant = seats_named(text, seats) if typed is None else [typed]
    if len(meant) != 1 or not 1 <= meant[0] <= len(seats):
        known = ", ".join(f"{each.number} {each.name}" for each in seats)
        raise BadCommand(f"Type {verb} with one seat's number or name: {known}.", "bad-seat")
    return meant[0]


def seats(text: str, known: Seats, verb: str) -> tuple[int, ...]:
    """One or more, as in "Ben, Dev", "2 3" or "Ben and Dev". A name can have any of those in it too."""
    if seats_named(text, known):
        return (seat(text, known, verb),)
    parts = [part.strip() for part in re.split(r"[,;&]|\band\b|(?<=\d) (?=\d)", text)]
    if len(parts) == 1 and all(seats_named(word, known) for word in text.split()):
        parts = text.split()
    meant = {seat(part, known, verb) for part in [*filter(None, parts)] or [""]}
    return tuple(sorted(meant))
