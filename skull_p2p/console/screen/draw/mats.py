"""One seat as a mat: its name, its stack in a frame, and the discs that it owns."""

from dataclasses import dataclass
from functools import lru_cache

from skull_p2p.console.screen.draw import seats
from skull_p2p.console.screen.draw.seats import Scene
from skull_p2p.console.screen.terminal import art, spans
from skull_p2p.console.screen.terminal.art import Scale
from skull_p2p.console.screen.terminal.spans import Press, Row, Span, fit
from skull_p2p.console.state.game_view import GameSeat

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


@dataclass(frozen=True)
class _Look:
    """All that one mat shows. Few mats change between two frames, so they are kept by this."""

    name: tuple[Span, ...]
    points: Span
    doing: Span
    owns: tuple[Span, ...]
    marks: tuple[Span, ...]
    top: str  # the picture on top of the stack, unless that is a disc face down
    face_down: int  # not counting a disc that has been lifted
    style: str
    frame: _Frame
    click: Press
    ascii_only: bool


def draw(scene: Scene, seat: GameSeat, size: MatSize, width: int) -> list[Row]:
    inner = min(size.frame, width - 1) - 2
    top = str(seat.shown[-1]) if seat.shown else ""
    face_down = seats.face_down(scene, seat)
    if scene.turning == seat.number:
        face_down = max(0, face_down - 1)
    if scene.hand_over == seat.number:
        top = "hand"
    look = _Look(
        name=tuple(seats.named(scene, seat, width - 1)),
        points=seats.points(seat),
        doing=seats.doing(scene, seat, inner),
        owns=tuple(seats.owns(seat)),
        marks=tuple(seats.marks(scene, seat)),
        top=top,
        face_down=face_down,
        style=seats.style(seat),
        frame=_SCORED_FRAME if seat.points else _PLAIN_FRAME,
        click=seats.click(scene, seat),
        ascii_only=scene.ascii_only,
    )
    return list(_drawn(look, size.scale, inner, width))


@lru_cache(maxsize=128)
def _drawn(look: _Look, scale: Scale | None, inner: int, width: int) -> tuple[Row, ...]:
    side = Span(look.frame.side, look.style)
    rows = [
        list(look.name),
        _edge(look, look.frame.top, look.points, inner),
        *([side, *line, side] for line in _inside(look, scale, inner)),
        _edge(look, look.frame.bottom, look.doing, inner),
        list(look.owns),
    ]
    centred = [fit(row, width, "centre") for row in rows]
    return tuple(spans.merged(spans.pressing(row, look.click)) for row in centred)


def _edge(look: _Look, corners: str, middle: Span, inner: int) -> Row:
    room = inner - spans.width_of([middle])
    gap = ""
    if middle.text and room >= 2:
        gap = " "
        room -= 2
    before = corners[0] + look.frame.across * (room // 2) + gap
    after = gap + look.frame.across * (room - room // 2) + corners[1]
    return [Span(before, look.style), middle, Span(after, look.style)]


def _inside(look: _Look, scale: Scale | None, width: int) -> list[Row]:
    """The stack, and up its side a mark for each disc."""
    if not scale:
        return _chips(look, width)
    height = scale.height // 2
    picture = _standing(list(_picture(look, scale)), height)
    marks = _standing([[mark] for mark in look.marks], height)
    margin = max(1, (width - scale.width) // 2)
    align = "centre" if margin > 2 else "right"
    indent = Span(" " * (width - scale.width - margin))
    return [
        [indent, *fit(line, scale.width, "centre"), *fit(mark, margin, align)]
        for line, mark in zip(picture, marks, strict=True)
    ]


def _picture(look: _Look, scale: Scale) -> art.Picture:
    if look.top:
        return art.face(look.top, scale, look.face_down, look.style, look.ascii_only)
    return art.stack(scale, look.face_down, look.style, look.ascii_only)


def _chips(look: _Look, width: int) -> list[Row]:
    """The discs that are face down, and beside them a mark for every disc."""
    picture = _standing(list(art.chips(look.face_down, look.style)), _CHIP_ROWS)
    marks = _standing([list(look.marks)], _CHIP_ROWS)
    half = width // 2
    return [
        [*fit(line, half, "right"), Span(" "), *fit(mark, width - half - 1)]
        for line, mark in zip(picture, marks, strict=True)
    ]


def _standing(rows: list[Row], height: int) -> list[Row]:
    return [*[[]] * (height - len(rows)), *rows]
