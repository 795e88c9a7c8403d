"""One seat as a mat: its name, its stack in a frame, and the discs that it owns."""

from dataclasses import dataclass
from functools import lru_cache

from skull_p2p.console.screen.draw import seats
from skull_p2p.console.screen.draw.seats import Scene
from skull_p2p.console.screen.terminal import art, letters, spans
from skull_p2p.console.screen.terminal.art import Scale
from skull_p2p.console.screen.terminal.spans import Press, Row, Span, fit
from skull_p2p.console.state.game_view import GameSeat

_ROWS_ROUND_THE_STACK = 3
_CHIP_ROWS = 2
_LEAST_TITLE = 2  # letters


@dataclass(frozen=True)
class MatSize:
    """One of the sizes that mats come in."""

    frame: int  # its width, where there is room
    narrowest: int  # with the gap to the next mat
    scale: Scale | None  # none is too small for pictures
    title: int = 1  # rows for the name. With more than one, it is in large letters

    @property
    def height(self) -> int:
        rows = self.scale.height // 2 if self.scale else _CHIP_ROWS
        return self.title + rows + _ROWS_ROUND_THE_STACK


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
_DOUBLE_FRAME = _Frame("╔╗", "╚╝", "═", "║")
_NOTHING = Span("")


@dataclass(frozen=True)
class Look:
    """All that one mat shows. Few mats change between two frames, so they are kept by this."""

    name: tuple[Span, ...]
    title: tuple[Span, ...]  # in place of the name, in large letters
    style: str
    points: Span = _NOTHING  # in the top of the frame
    doing: Span = _NOTHING  # in its bottom
    below: tuple[Span, ...] = ()
    marks: tuple[Span, ...] = ()
    hands: tuple[Span, ...] = ()  # the name of each player who points at it
    top: str = ""  # the picture on top of the stack, unless that is a disc face down
    face_down: int = 0  # not counting a disc that has been lifted
    is_doubled: bool = False  # its frame
    click: Press = ""
    ascii_only: bool = False

    @property
    def frame(self) -> _Frame:
        return _DOUBLE_FRAME if self.is_doubled else _PLAIN_FRAME


def in_play(scene: Scene, seat: GameSeat, size: MatSize, width: int) -> Look:
    top = str(seat.shown[-1]) if seat.shown else ""
    face_down = seats.face_down(scene, seat)
    if scene.turning == seat.number:
        face_down = max(0, face_down - 1)
    if scene.hand_over == seat.number:
        top = "hand"
    return Look(
        name=tuple(seats.named(scene, seat, width - 1)),
        title=seats.title(scene, seat) if size.title > 1 else (),
        style=seats.style(seat),
        points=seats.points(seat),
        doing=seats.doing(scene, seat, _inner(size, width)),
        below=tuple(seats.owns(seat)),
        marks=tuple(seats.marks(scene, seat)),
        hands=seats.hands(scene, seat),
        top=top,
        face_down=face_down,
        is_doubled=seat.points > 0,  # a mat turns over with its owner's first point
        click=seats.click(scene, seat),
        ascii_only=scene.ascii_only,
    )


def draw(look: Look, size: MatSize, width: int) -> list[Row]:
    return list(_drawn(look, size, width))


def _inner(size: MatSize, width: int) -> int:
    return min(size.frame, width - 1) - 2


@lru_cache(maxsize=128)
def _drawn(look: Look, size: MatSize, width: int) -> tuple[Row, ...]:
    side, inner = Span(look.frame.side, look.style), _inner(size, width)
    inside = _inside(look, size.scale, inner)
    if look.hands:
        inside[0] = fit(_tags(look.hands, inner), inner, "centre")
    rows = [
        *_title(look, size.title, width),
        _edge(look, look.frame.top, look.points, inner),
        *([side, *line, side] for line in inside),
        _edge(look, look.frame.bottom, look.doing, inner),
        list(look.below),
    ]
    centred = [fit(row, width, "centre") for row in rows]
    return tuple(spans.merged(spans.pressing(row, look.click)) for row in centred)


def _title(look: Look, rows: int, width: int) -> list[Row]:
    """A name that is too long for large letters loses its end. One that the font lacks stays as it is."""
    if rows > 1 and not look.ascii_only:
        name, *more = look.title
        for length in range(len(name.text), min(len(name.text), _LEAST_TITLE) - 1, -1):
            words = (name._replace(text=name.text[:length].strip()), *more)
            if letters.fits(words, width - 1, rows):
                return _standing(letters.large(words, width - 1, rows), rows)
    return _standing([list(look.name)], rows)


def _tags(hands: tuple[Span, ...], width: int) -> Row:
    """Each hand in its player's colour, with as much of their name as fits."""
    each = max(0, (width + 1) // len(hands) - 2)
    gap = Span(" " if each else "")
    tags = [Span(f"{spans.head(hand.text, each)}▼", f"{hand.style} turn") for hand in hands]
    return [span for tag in tags for span in (gap, tag)][1:]


def _edge(look: Look, corners: str, middle: Span, inner: int) -> Row:
    middle = middle._replace(text=spans.shortened(middle.text, inner))
    room = inner - spans.width_of([middle])
    gap = ""
    if middle.text and room >= 2:
        gap = " "
        room -= 2
    before = corners[0] + look.frame.across * (room // 2) + gap
    after = gap + look.frame.across * (room - room // 2) + corners[1]
    return [Span(before, look.style), middle, Span(after, look.style)]


def _inside(look: Look, scale: Scale | None, width: int) -> list[Row]:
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


def _picture(look: Look, scale: Scale) -> art.Picture:
    if look.top:
        return art.face(look.top, scale, look.face_down, look.style, look.ascii_only)
    return art.stack(scale, look.face_down, look.style, look.ascii_only)


def _chips(look: Look, width: int) -> list[Row]:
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
