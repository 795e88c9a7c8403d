"""One seat as a mat: its name, its stack in a frame, and the discs that it owns."""

from dataclasses import dataclass

from skull_p2p.console.game_view import GameSeat
from skull_p2p.console.screen import art, seats
from skull_p2p.console.screen.art import Scale
from skull_p2p.console.screen.seats import Scene
from skull_p2p.console.screen.spans import Row, Span, fit, width_of

_ROWS_ROUND_THE_STACK = 4
_CHIP_ROWS = 2


@dataclass(frozen=True)
class MatSize:
    """One of the sizes that mats come in."""

    frame: int  # its width, where there is room
    narrowest: int  # with the gap to the next mat
    scale: Scale | None  # none is too small for pictures

    @property
    def height(self) -> int:
        rows = self.scale.height // 2 if self.scale else _CHIP_ROWS
        return rows + _ROWS_ROUND_THE_STACK


# From the largest down.
SIZES = (
    MatSize(29, 30, Scale(21, 24, oval=14, step=4)),
    MatSize(21, 22, Scale(15, 16, oval=8, step=3)),
    MatSize(17, 16, Scale(11, 10, oval=5, step=2)),
    MatSize(15, 13, Scale(9, 10, oval=5, step=2)),
    MatSize(15, 12, None),
)


@dataclass(frozen=True)
class _Frame:
    """The lines round a mat."""

    top: str  # the left corner and the right
    bottom: str
    across: str
    side: str


_PLAIN_FRAME = _Frame("╭╮", "╰╯", "─", "│")
_SCORED_FRAME = _Frame("╔╗", "╚╝", "═", "║")  # a mat turns over with its owner's first point


def draw(scene: Scene, seat: GameSeat, size: MatSize, width: int) -> list[Row]:
    style = seats.style(seat)
    inner = min(size.frame, width - 1) - 2
    frame = _SCORED_FRAME if seat.points else _PLAIN_FRAME
    side = Span(frame.side, style)

    def edge(corners: str, middle: Span) -> Row:
        room = inner - width_of([middle])
        gap = ""
        if middle.text and room >= 2:
            gap = " "
            room -= 2
        before = corners[0] + frame.across * (room // 2) + gap
        after = gap + frame.across * (room - room // 2) + corners[1]
        return [Span(before, style), middle, Span(after, style)]

    rows = [
        seats.named(scene, seat, width - 1),
        edge(frame.top, seats.points(seat)),
        *([side, *line, side] for line in _inside(scene, seat, size.scale, inner)),
        edge(frame.bottom, seats.doing(scene, seat, inner)),
        seats.owns(seat),
    ]
    return [seats.clickable(scene, seat, fit(row, width, "centre")) for row in rows]


def _inside(scene: Scene, seat: GameSeat, scale: Scale | None, width: int) -> list[Row]:
    """The stack, and up its side a mark for each disc."""
    if not scale:
        return _chips(scene, seat, width)
    height = scale.height // 2
    picture = _standing(list(_picture(scene, seat, scale)), height)
    marks = _standing([[mark] for mark in seats.marks(scene, seat)], height)
    margin = max(1, (width - scale.width) // 2)
    align = "centre" if margin > 2 else "right"
    indent = Span(" " * (width - scale.width - margin))
    return [
        [indent, *fit(line, scale.width, "centre"), *fit(mark, margin, align)]
        for line, mark in zip(picture, marks, strict=True)
    ]


def _picture(scene: Scene, seat: GameSeat, scale: Scale) -> art.Picture:
    style = seats.style(seat)
    face_down = seats.face_down(scene, seat)
    if scene.turning == seat.number:
        return art.face("edge", scale, face_down - 1, style, scene.ascii_only)
    if seat.shown:
        return art.face(str(seat.shown[-1]), scale, face_down, style, scene.ascii_only)
    return art.stack(scale, face_down, style, scene.ascii_only)


def _chips(scene: Scene, seat: GameSeat, width: int) -> list[Row]:
    """The discs that are face down, and beside them a mark for every disc."""
    picture = _standing(list(art.chips(seats.face_down(scene, seat), seats.style(seat))), 2)
    marks = _standing([seats.marks(scene, seat)], _CHIP_ROWS)
    half = width // 2
    return [
        [*fit(line, half, "right"), Span(" "), *fit(mark, width - half - 1)]
        for line, mark in zip(picture, marks, strict=True)
    ]


def _standing(rows: list[Row], height: int) -> list[Row]:
    return [*[[]] * (height - len(rows)), *rows]
