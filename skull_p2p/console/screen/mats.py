"""The seats: as mats side by side where they fit, and otherwise a row each."""

from typing import NamedTuple

from skull_p2p.console.screen import theme
from skull_p2p.console.screen.spans import Row, Span, cells, fit, shortened, width_of
from skull_p2p.console.view import SeatView, View
from skull_p2p.rules.moves import Flip, Lead
from skull_p2p.rules.table import DISCS, POINTS_TO_WIN, Phase

CARD_HEIGHT = 10
_NARROWEST, _WIDEST = 13, 24


class Scene(NamedTuple):
    view: View
    now: float
    ascii_only: bool
    turning: int = 0  # the seat whose disc is on its edge, about to be seen
    acting: tuple[int, ...] = ()


def draw(scene: Scene, width: int, height: int) -> list[Row]:
    seats = scene.view.seats
    bands = -(-len(seats) // max(1, width // _NARROWEST))
    if bands * CARD_HEIGHT <= height:
        across = -(-len(seats) // bands)
        each = min(_WIDEST, width // across)
        rows: list[Row] = []
        for start in range(0, len(seats), across):
            cards = [_card(scene, seat, each) for seat in seats[start : start + across]]
            rows += [
                fit([span for part in parts for span in part], width, "centre")
                for parts in zip(*cards, strict=True)
            ]
        return rows
    columns = 1 if len(seats) <= height else 2
    depth = -(-len(seats) // columns)
    lines = [_line(scene, seat, width // columns) for seat in seats]
    return [[span for line in lines[index::depth] for span in line] for index in range(depth)]


def _card(scene: Scene, seat: SeatView, width: int) -> list[Row]:
    style = _style(seat)
    inner = min(width - 2, 15) - 2
    # A mat turns over with its owner's first point.
    corners, across, side = ("╔╗╚╝", "═", "║") if seat.points else ("╭╮╰╯", "─", "│")

    def edge(left: str, middle: Row, right: str) -> Row:
        middle = [Span(" "), *middle, Span(" ")] if middle else []
        room = inner - width_of(middle)
        return [
            Span(left + across * (room // 2), style),
            *middle,
            Span(across * (room - room // 2) + right, style),
        ]

    face = "edge" if scene.turning == seat.number else str(seat.shown[-1]) if seat.shown else "back"
    stack = _stack(scene, seat)
    art = theme.picture(face if stack else "none", style, scene.ascii_only)
    rows = [
        [_label(scene, seat, width - 1)],
        [Span(_who(scene.view, seat, width - 1), "dim")],
        edge(corners[0], [_points(seat)], corners[1]),
        *([Span(side, style), *fit(line, inner, "centre"), Span(side, style)] for line in art),
        edge(corners[2], [part for mark in stack for part in (Span(" "), mark)][1:], corners[3]),
        _owns(seat),
        [_doing(scene, seat, width)],
    ]
    return [_clickable(scene, seat, fit(row, width, "centre")) for row in rows]


def _line(scene: Scene, seat: SeatView, width: int) -> Row:
    stack = [Span("?", "bold")] * (scene.turning == seat.number)
    marks = _stack(scene, seat)
    marks[len(seat.shown) : len(seat.shown) + len(stack)] = stack
    indent = 1 + (seat.number < 10 <= len(scene.view.seats))
    if width >= 70:
        label = _label(scene, seat, 23)
        who = Span(f" {_who(scene.view, seat, 28 - cells(label.text))}", "dim")
        spaced = fit([span for mark in marks for span in (mark, Span(" "))], 8)
        mat = [Span("[ ", _style(seat)), *spaced, Span("]", _style(seat))]
        columns = [([label, who], 33 - indent), (mat, 13), (_owns(seat), 11), ([_points(seat)], 4)]
        doing = _doing(scene, seat, 18)
    else:
        room = max(9, min(20, width - 24))
        you = [Span(" (you)", "dim")] * (seat.number == scene.view.me and room >= 16)
        label = _label(scene, seat, room - indent - 6 * bool(you))
        columns = [
            ([label, *you], room + 1 - indent),
            (marks, 5),
            ([Span(f"{seat.discs}", "dim"), _points(seat)], 4),
        ]
        doing = _doing(scene, seat, 13)
    row = [Span(" " * indent), *(span for part, room in columns for span in fit(part, room)), doing]
    return _clickable(scene, seat, fit(row, width))


def _style(seat: SeatView) -> str:
    return f"seat{seat.number}" if seat.alive else "dim"


def _label(scene: Scene, seat: SeatView, width: int) -> Span:
    emphasis = "turn" if seat.number in scene.acting else "bold"
    return Span(shortened(f"{seat.number} {seat.name}", width), f"{_style(seat)} {emphasis}")


def _who(view: View, seat: SeatView, width: int) -> str:
    if not seat.run_by:
        return "(you)" if seat.number == view.me else ""
    fitting = (
        text
        for text in (f"bot run by {seat.run_by}", f"{seat.run_by}'s bot")
        if cells(text) <= width
    )
    return next(fitting, f"{shortened(seat.run_by, width - 6)}'s bot" if width > 8 else "bot")


def _stack(scene: Scene, seat: SeatView) -> Row:
    """The mat from the top down: flipped discs, then those still face down."""
    face_down = seat.face_down + _has_opened(scene, seat)
    return [*(theme.MARKS[face] for face in seat.shown), *[Span("●", _style(seat))] * face_down]


def _has_opened(scene: Scene, seat: SeatView) -> bool:
    """Its first disc is down, and the round waits for someone else's."""
    status = scene.view.status
    opening = (
        status
        and status.table.phase is Phase.OPENING
        and not status.voting
        and not scene.view.on_mats
    )
    return bool(opening and scene.acting and seat.alive and seat.number not in scene.acting)


def _points(seat: SeatView) -> Span:
    return Span(
        "★" * seat.points + "☆" * (POINTS_TO_WIN - seat.points), "win" if seat.points else "dim"
    )


def _owns(seat: SeatView) -> Row:
    if seat.dropped:
        return []
    return [
        Span("owns ", "dim"),
        Span("●" * seat.discs, _style(seat)),
        Span("○" * (DISCS - seat.discs), "dim"),
    ]


def _doing(scene: Scene, seat: SeatView, width: int) -> Span:
    view, pointer = scene.view, "▶ " * (seat.number in scene.acting)
    if view.over and view.over.winner == seat.number:
        return Span("★ WINNER ★", "win")
    if view.cheat and view.cheat.seat == seat.number:
        return Span("CHEATED", "skull")
    if seat.dropped:
        return Span("gone", "dim")
    if seat.away_since is not None:
        seconds = int(scene.now - seat.away_since)
        return Span(
            f"{pointer}away {seconds}s" if seconds < 100 else f"{pointer}away {seconds // 60}m",
            "warning",
        )
    if not seat.discs:
        return Span("out", "dim")
    if seat.number == view.challenger:
        long = f"{pointer}found {view.found} of {view.bid}"
        return Span(long if cells(long) < width else f"{pointer}{view.found} of {view.bid}", "bold")
    if pointer:
        return Span(
            pointer + ("your move" if seat.number == view.me and view.prompt else "thinking"),
            "bold",
        )
    if seat.passed:
        return Span("passed", "dim")
    if seat.bid:
        return Span(f"bid {seat.bid}", "bold" if seat.bid == view.bid else "dim")
    if _has_opened(scene, seat):
        return Span("ready", "dim")
    return Span("leads" if seat.number == view.leader and not view.bid else "", "dim")


def _clickable(scene: Scene, seat: SeatView, row: Row) -> Row:
    moves = scene.view.prompt.moves if scene.view.prompt else ()
    for move in (Flip(seat.number), Lead(seat.number)):
        if move in moves:
            return [span._replace(key=f":{move}") for span in row]
    return row
