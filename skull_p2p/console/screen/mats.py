"""The seats: as mats side by side where they fit, and otherwise a row each."""

from dataclasses import dataclass
from math import ceil

from skull_p2p.console.game_view import GameSeat, GameView
from skull_p2p.console.screen import theme
from skull_p2p.console.screen.spans import Row, Span, cells, fit, pressing, shortened, width_of
from skull_p2p.rules.moves import Flip, Lead
from skull_p2p.rules.table import DISCS, POINTS_TO_WIN, Phase

CARD_HEIGHT = 10
_NARROWEST, _WIDEST = 13, 24
_WIDE_LINE = 70


@dataclass(frozen=True)
class Scene:
    """All that the mats are drawn from."""

    game: GameView
    now: float
    ascii_only: bool
    turning: int  # the seat whose disc is on its edge, about to be seen
    acting: tuple[int, ...]  # the seats that are waited for


@dataclass(frozen=True)
class _Frame:
    """The lines round a mat."""

    top: str  # the left corner and the right
    bottom: str
    across: str
    side: str


_PLAIN_FRAME = _Frame("╭╮", "╰╯", "─", "│")
_SCORED_FRAME = _Frame("╔╗", "╚╝", "═", "║")  # a mat turns over with its owner's first point


def draw(scene: Scene, width: int, height: int) -> list[Row]:
    seats = scene.game.seats
    bands = ceil(len(seats) / max(1, width // _NARROWEST))
    if bands * CARD_HEIGHT <= height:
        return _cards(scene, width, across=ceil(len(seats) / bands))
    columns = 1 if len(seats) <= height else 2
    depth = ceil(len(seats) / columns)
    lines = [_line(scene, seat, width // columns) for seat in seats]
    return [[span for line in lines[index::depth] for span in line] for index in range(depth)]


def _cards(scene: Scene, width: int, across: int) -> list[Row]:
    seats = scene.game.seats
    each = min(_WIDEST, width // across)
    rows = []
    for start in range(0, len(seats), across):
        cards = [_card(scene, seat, each) for seat in seats[start : start + across]]
        for parts in zip(*cards, strict=True):
            rows.append(fit([span for part in parts for span in part], width, "centre"))
    return rows


def _card(scene: Scene, seat: GameSeat, width: int) -> list[Row]:
    style = _style(seat)
    inner = min(width - 2, 15) - 2
    frame = _SCORED_FRAME if seat.points else _PLAIN_FRAME
    side = Span(frame.side, style)

    def edge(corners: str, middle: Row) -> Row:
        left, right = corners[0], corners[-1]
        if middle:
            middle = [Span(" "), *middle, Span(" ")]
        room = inner - width_of(middle)
        before = frame.across * (room // 2)
        after = frame.across * (room - room // 2)
        return [Span(left + before, style), *middle, Span(after + right, style)]

    stack = _stack(scene, seat)
    art = theme.picture(_top_disc(scene, seat) if stack else "none", style, scene.ascii_only)
    rows = [
        [_label(scene, seat, width - 1)],
        [Span(_who(scene.game, seat, width - 1), "dim")],
        edge(frame.top, [_points(seat)]),
        *([side, *fit(line, inner, "centre"), side] for line in art),
        edge(frame.bottom, _spaced(stack)),
        _owns(seat),
        [_doing(scene, seat, width)],
    ]
    return [_clickable(scene, seat, fit(row, width, "centre")) for row in rows]


def _top_disc(scene: Scene, seat: GameSeat) -> str:
    if scene.turning == seat.number:
        return "edge"
    return str(seat.shown[-1]) if seat.shown else "back"


def _spaced(marks: Row) -> Row:
    return [part for mark in marks for part in (Span(" "), mark)][1:]


def _line(scene: Scene, seat: GameSeat, width: int) -> Row:
    marks = _stack(scene, seat)
    if scene.turning == seat.number:
        turning = len(seat.shown)
        marks[turning : turning + 1] = [Span("?", "bold")]
    # Seat numbers line up at their last digit.
    indent = 2 if seat.number < 10 <= len(scene.game.seats) else 1
    if width >= _WIDE_LINE:
        row = _wide_line(scene, seat, marks, indent)
    else:
        row = _narrow_line(scene, seat, marks, indent, width)
    return _clickable(scene, seat, fit([Span(" " * indent), *row], width))


def _wide_line(scene: Scene, seat: GameSeat, marks: Row, indent: int) -> Row:
    label = _label(scene, seat, 23)
    who = Span(f" {_who(scene.game, seat, 28 - cells(label.text))}", "dim")
    mat = [Span("[ ", _style(seat)), *fit(_spaced(marks), 8), Span("]", _style(seat))]
    return [
        *fit([label, who], 33 - indent),
        *fit(mat, 13),
        *fit(_owns(seat), 11),
        *fit([_points(seat)], 4),
        _doing(scene, seat, 18),
    ]


def _narrow_line(scene: Scene, seat: GameSeat, marks: Row, indent: int, width: int) -> Row:
    room = max(9, min(20, width - 24))
    you = ""
    if seat.number == scene.game.me and room >= 16:
        you = " (you)"
    label = _label(scene, seat, room - indent - len(you))
    return [
        *fit([label, Span(you, "dim")], room + 1 - indent),
        *fit(marks, 5),
        *fit([Span(f"{seat.discs}", "dim"), _points(seat)], 4),
        _doing(scene, seat, 13),
    ]


def _style(seat: GameSeat) -> str:
    return f"seat{seat.number}" if seat.alive else "dim"


def _label(scene: Scene, seat: GameSeat, width: int) -> Span:
    emphasis = "turn" if seat.number in scene.acting else "bold"
    return Span(shortened(f"{seat.number} {seat.name}", width), f"{_style(seat)} {emphasis}")


def _who(game: GameView, seat: GameSeat, width: int) -> str:
    if not seat.run_by:
        return "(you)" if seat.number == game.me else ""
    for text in (f"bot run by {seat.run_by}", f"{seat.run_by}'s bot"):
        if cells(text) <= width:
            return text
    if width > 8:
        return f"{shortened(seat.run_by, width - 6)}'s bot"
    return "bot"


def _stack(scene: Scene, seat: GameSeat) -> Row:
    """The mat from the top down: flipped discs, then those still face down."""
    face_down = 1 if _has_opened(scene, seat) else seat.face_down
    return [*(theme.MARKS[face] for face in seat.shown), *[Span("●", _style(seat))] * face_down]


def _has_opened(scene: Scene, seat: GameSeat) -> bool:
    """Its first disc is down, and the round waits for someone else's."""
    status = scene.game.status
    if not status or status.table.phase is not Phase.OPENING or status.voting:
        return False
    if scene.game.on_mats or not scene.acting:
        return False
    return seat.alive and seat.number not in scene.acting


def _points(seat: GameSeat) -> Span:
    stars = "★" * seat.points + "☆" * (POINTS_TO_WIN - seat.points)
    return Span(stars, "win" if seat.points else "dim")


def _owns(seat: GameSeat) -> Row:
    if seat.dropped:
        return []
    return [
        Span("owns ", "dim"),
        Span("●" * seat.discs, _style(seat)),
        Span("○" * (DISCS - seat.discs), "dim"),
    ]


def _doing(scene: Scene, seat: GameSeat, width: int) -> Span:
    game = scene.game
    pointer = "▶ " if seat.number in scene.acting else ""
    if game.over and game.over.winner == seat.number:
        return Span("★ WINNER ★", "win")
    if game.cheat and game.cheat.seat == seat.number:
        return Span("CHEATED", "skull")
    if seat.dropped:
        return Span("gone", "dim")
    if seat.number in game.away_since:
        seconds = int(scene.now - game.away_since[seat.number])
        length = f"{seconds}s" if seconds < 100 else f"{seconds // 60}m"
        return Span(f"{pointer}away {length}", "warning")
    if pointer and game.status and game.status.voting:
        return Span(f"{pointer}voting", "bold")
    if not seat.discs:
        return Span("out", "dim")
    if seat.number == game.challenger:
        text = f"{pointer}found {game.found} of {game.bid}"
        if cells(text) >= width:
            text = f"{pointer}{game.found} of {game.bid}"
        return Span(text, "bold")
    if pointer and seat.number == game.me and game.prompt:
        return Span(f"{pointer}your move", "bold")
    if pointer:
        return Span(f"{pointer}thinking", "bold")
    if seat.passed:
        return Span("passed", "dim")
    if seat.bid:
        return Span(f"bid {seat.bid}", "bold" if seat.bid == game.bid else "dim")
    if _has_opened(scene, seat):
        return Span("ready", "dim")
    if seat.number == game.leader and not game.bid:
        return Span("leads", "dim")
    return Span("")


def _clickable(scene: Scene, seat: GameSeat, row: Row) -> Row:
    for move in scene.game.moves:
        if isinstance(move, (Flip, Lead)) and move.seat == seat.number:
            return pressing(row, move)
    return row
