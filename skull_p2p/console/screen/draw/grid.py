"""What everyone had in every round, drawn as large as the window allows.

It has only what everyone has been shown, so it is safe beside a neighbour.
"""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from skull_p2p.console.screen.terminal import art, letters, spans, theme
from skull_p2p.console.screen.terminal.spans import Row, Size, Span, fit, side_by_side
from skull_p2p.console.state.game_view import GameSeat, GameView
from skull_p2p.console.state.tallies import Challenge, Ending
from skull_p2p.console.words import recap
from skull_p2p.rules.moves import Face
from skull_p2p.wire.limits import MAX_ROUNDS

_LABEL = 10  # cells, for "Round 12"
_VERDICT = 9  # cells
_WIDE_LABEL_FROM = 11  # cells for each seat
_LETTER_ROWS, _SHOUTS_FROM = 3, 10
_INKS = {"alarm": "skull", "cheer": "star"}  # for styles that are a background
_DISC_ROWS = (8, 6, 4)  # that a picture can have
_WORDS = (  # from the longest
    {"bluff": "BLUFF!", "scored": "scored", "trapped": "trapped", "trap": "a trap"},
    {"bluff": "BLUFF", "scored": "won", "trapped": "lost", "trap": "trap"},
)
_STYLES = {"bluff": "alarm", "scored": "cheer", "trapped": "loss", "trap": "point"}
_NO_VERDICT = Span("")


class _Cell(NamedTuple):
    """One seat's round."""

    mat: tuple[Face | None, ...]
    colour: str
    bid: int
    verdict: Span


def draw(game: GameView, size: Size, ascii_only: bool) -> list[Row]:
    """It fills `size`, and is taller only if the rounds need more than that at one row each."""
    seats = game.seats
    label = _LABEL if size.width - _LABEL >= _WIDE_LABEL_FROM * len(seats) else 3
    column = max(1, (size.width - label) // len(seats))
    closing = [[], *spans.paragraph(recap.turning_point(game), size.width, "bold")]
    heading = _heading(seats, column, size.height // 8, ascii_only)
    each = max(1, (size.height - len(heading) - len(closing)) // max(len(game.challenges), 1))
    rule = [spans.rule(size.width)] if each > 1 else []
    cell_size = Size(column, each - len(rule))
    if each == 1:
        names = [fit([Span(seat.name, f"{seat.colour} bold")], column) for seat in seats]
        heading = [[span for name in names for span in name]]
    rows = [[Span(" " * label), *row] for row in heading]
    for challenge in game.challenges:
        cells = tuple(_cell(game, seat, challenge, column) for seat in seats)
        rows += rule + _round(challenge.round, label, cells, cell_size, ascii_only)
    return [*rows, *closing]


def verdict(game: GameView, seat: int, challenge: Challenge, width: int = _VERDICT) -> Span:
    """What came of a seat's round, if anything did."""
    words = _WORDS[width < _VERDICT - 1]
    if game.was_bluff(seat, challenge.round):
        kind = "bluff"
    elif seat == challenge.seat and challenge.ending is Ending.SCORED:
        kind = "scored"
    elif seat == challenge.seat and challenge.ending is Ending.TRAPPED:
        kind = "trapped"
    elif seat == challenge.skull_of and game.seat(seat).owner != game.seat(challenge.seat).owner:
        kind = "trap"
    else:
        return _NO_VERDICT
    return Span(words[kind], _STYLES[kind])


def _heading(seats: list[GameSeat], column: int, rows: int, ascii_only: bool) -> list[Row]:
    """In large letters if every name fits so."""
    names = [Span(seat.name, f"{seat.colour} bold") for seat in seats]
    large = letters.alike(names, column - 1, 0 if ascii_only else rows)
    plain = [[[name._replace(text=spans.shortened(name.text, column - 1))]] for name in names]
    return side_by_side(large or plain, [column] * len(seats))


def _cell(game: GameView, seat: GameSeat, challenge: Challenge, width: int) -> _Cell:
    mat = tuple(game.mat(seat.number, challenge.round))
    bid = game.bids.get((seat.number, challenge.round), 0)
    return _Cell(mat, seat.colour, bid, verdict(game, seat.number, challenge, width))


@lru_cache(maxsize=2 * MAX_ROUNDS)
def _round(
    number: int, label: int, cells: tuple[_Cell, ...], size: Size, ascii_only: bool
) -> list[Row]:
    """Its name in `label` columns, and then each cell at `size`."""
    name = [Span(f" Round {number}" if label == _LABEL else f"{number:>2}", "bold")]
    pictures = [_middle([fit(name, label)], size.height)]
    pictures += [_boldest(cell, size, ascii_only) for cell in cells]
    widths = [label, *[size.width] * len(cells)]
    return [spans.merged(row) for row in side_by_side(pictures, widths)]


@lru_cache(maxsize=512)
def _boldest(cell: _Cell, size: Size, ascii_only: bool) -> list[Row]:
    """The first form that fits: pictures, then words, and at the least a mark for each disc."""
    mat, colour, bid, result = cell
    said = [Span(f"bid {bid}", "bold")] if bid else []
    came = [result] if result.text else []
    words = _spaced([said, came])
    marks = [Span("●", colour) if face is None else theme.MARKS[face] for face in mat]
    named = _spaced([[_named(face, colour)] for face in mat])
    shout = _shouted(result, size)
    forms = []
    for rows in () if ascii_only or not mat else _DISC_ROWS:
        discs = [_disc(face, rows, colour) for face in mat]
        picture = side_by_side(discs)
        beside = _middle([said, came], len(picture))
        forms.append([*picture, words, *shout])
        forms.append(side_by_side([picture, beside], [spans.width_of(picture[0]), _VERDICT]))
    for discs_in_a_row in (named, marks):
        forms += [[discs_in_a_row, words], [discs_in_a_row, said, came]]
        forms += [[_spaced([discs_in_a_row, words])]]
    forms += [[marks, came or said], [_spaced([marks, came])]]
    fitting = (form for form in forms if _fits(form, size))
    best = next(fitting, [came or marks])
    # With a line for each round, a straight left edge is what leads the eye down a column.
    return [fit(best[0], size.width)] if size.height == 1 else _middle(best, size.height)


def _shouted(result: Span, size: Size) -> list[Row]:
    """A verdict in large letters, in a tall cell. Without one the rows are kept, so that discs line up."""
    if size.height < _SHOUTS_FROM:
        return []
    word = (Span(result.text, _INKS.get(result.style, result.style)),)
    is_drawn = result.text and letters.fits(word, size.width - 1, _LETTER_ROWS)
    return letters.large(word, size.width - 1, _LETTER_ROWS) if is_drawn else [[]] * _LETTER_ROWS


def _fits(form: list[Row], size: Size) -> bool:
    return len(form) <= size.height and max(map(spans.width_of, form)) < size.width


def _named(face: Face | None, colour: str) -> Span:
    if face is None:
        return Span("● hidden", colour)
    mark = theme.MARKS[face]
    return Span(f"{mark.text} {face}", f"{mark.style} bold")


def _disc(face: Face | None, rows: int, colour: str) -> list[Row]:
    if face is None:
        return [*art.disc("back", rows, colour)]
    return [*art.disc(str(face), rows, str(face))]


def _spaced(parts: list[Row]) -> Row:
    return [span for part in filter(None, parts) for span in (Span(" "), *part)][1:]


def _middle(rows: list[Row], height: int) -> list[Row]:
    return spans.filled([*[[]] * ceil((height - len(rows) - 1) / 2), *rows], height)
