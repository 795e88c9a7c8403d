"""Numbers and seats, as people type them. A seat is one of the table on screen."""

from skull_p2p.console.actions import Rejected
from skull_p2p.console.grammar import NUMBER_WORDS
from skull_p2p.console.view import View
from skull_p2p.wire.names import folded


def number(text: str) -> int | None:
    if text in NUMBER_WORDS:
        return NUMBER_WORDS.index(text) + 1
    return int(text) if text.isdecimal() else None


def seats_named(text: str, view: View) -> list[int]:
    """The seat with this name, or else all whose names start with it."""
    wanted = folded(text)
    if not wanted:
        return []
    exact = [seat.number for seat in view.seats if folded(seat.name) == wanted]
    return exact[:1] or [seat.number for seat in view.seats if folded(seat.name).startswith(wanted)]


def seat(text: str, view: View, verb: str) -> int:
    if not view.seats:
        raise Rejected(f"There is no seat to {verb} now.", "bad-seat")
    typed = number(text.removeprefix("seat "))
    seats = seats_named(text, view) if typed is None else [typed]
    if len(seats) != 1 or not 1 <= seats[0] <= len(view.seats):
        known = ", ".join(f"{each.number} {each.name}" for each in view.seats)
        raise Rejected(f"Type {verb} with one seat's number or name: {known}.", "bad-seat")
    return seats[0]
