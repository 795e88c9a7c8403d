"""The seats as a list under headings, for a window with no room for mats."""

from math import ceil

from skull_p2p.console.game_view import GameSeat
from skull_p2p.console.screen import seats
from skull_p2p.console.screen.seats import Scene
from skull_p2p.console.screen.spans import Row, Span, fit, pressing, width_of

_ROOMY = 46  # a narrower row has no column for points: a star follows the name instead
_MAT, _OWNS, _POINTS = 5, 5, 7


def draw(scene: Scene, width: int, height: int) -> list[Row]:
    everyone = scene.game.seats
    columns = 1 if len(everyone) < height else 2
    depth = ceil(len(everyone) / columns)
    each = width // columns
    lines = [_line(scene, seat, each) for seat in everyone]
    rows = [[span for line in lines[index::depth] for span in line] for index in range(depth)]
    return [_headings(each) * columns, *rows]


def _name_width(width: int) -> int:
    if width >= _ROOMY:
        return min(32, width - 31)
    return max(7, width - 19)


def _headings(width: int) -> Row:
    text = " " * _name_width(width) + "mat".ljust(_MAT) + "owns".ljust(_OWNS)
    if width >= _ROOMY:
        text += "points"
    return fit([Span(text, "dim")], width)


def _line(scene: Scene, seat: GameSeat, width: int) -> Row:
    # Seat numbers line up at their last digit.
    indent = 2 if seat.number < 10 <= len(scene.game.seats) else 1
    room = _name_width(width) - indent
    points: Row = []
    stars = ""
    if width >= _ROOMY:
        points = fit([seats.points(seat)], _POINTS)
    else:
        stars = "★" * seat.points
    name = [*seats.named(scene, seat, room - 1 - len(stars)), Span(stars, "win")]
    row = [
        Span(" " * indent),
        *fit(name, room),
        *fit(seats.marks(scene, seat), _MAT),
        *fit([Span("" if seat.dropped else f" {seat.discs}", "dim")], _OWNS),
        *points,
    ]
    row.append(seats.doing(scene, seat, max(1, width - width_of(row))))
    return pressing(fit(row, width), seats.click(scene, seat))
