"""Pixels as rows of half blocks, two to a cell. Shade is a background: with no colour, a gap."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby

from skull_p2p.console.screen.terminal.spans import Row, Span, overlaid

Pixels = tuple[str, ...]


def side_by_side(sheet: str) -> list[Pixels]:
    return list(zip(*(line.split() for line in sheet.strip().splitlines()), strict=True))


def zoomed(drawing: Pixels, zoom: int) -> Pixels:
    wide = ["".join(pixel * zoom for pixel in line) for line in drawing]
    return tuple(line for line in wide for _ in range(zoom))


BACK, _SMALL_FLOWER, _SMALL_SKULL = side_by_side("""
    ..#####..  .#..#..#.  ..#####..
    .#######.  .###.###.  .#######.
    ###...###  .#######.  #..###..#
    ##.###.##  ..#####..  #..###..#
    ##.###.##  ....l....  ####.####
    ###...###  .ll.l.ll.  .#######.
    .#######.  ..lllll..  ..#####..
    ..#####..  ....l....  ..#.#.#..
""")

_MEDIUM_FLOWER, _MEDIUM_SKULL = side_by_side("""
    ..#...#...#..  ...#######...
    ..##.###.##..  .###########.
    ..#########..  #############
    ..#########..  #############
    ...#######...  ##...###...##
    ....#####....  ##...###...##
    ......l......  ##..#####..##
    ll....l....ll  ######.######
    .lll..l..lll.  .####...####.
    ..lll.l.lll..  ...#######...
    ....lllll....  ...#######...
    ......l......  ...#.#.#.#...
""")

_LARGE_FLOWER, _LARGE_SKULL = side_by_side("""
    ...#.....#.....#...  ......#######......
    ...##...###...##...  ...#############...
    ...###.#####.###...  ..###############..
    ...####.###.####...  .#################.
    ...#####.#.#####...  ###################
    ...######.######...  ###################
    ...######.######...  ###....#####....###
    ....#####.#####....  ##......###......##
    .....#########.....  ##......###......##
    .......#####.......  ##.....#####.....##
    .........l.........  ###...###.###...###
    lll......l......lll  .#######...#######.
    .llll....l....llll.  ..######.#.######..
    .lllll...l...lllll.  ....###########....
    ..lllll..l..lllll..  ....###########....
    ....llll.l.llll....  ....##.##.##.##....
    ......lllllll......  ....##.##.##.##....
    .........l.........  .....#.##.##.#.....
""")

_HAND, _TICK, _STAR = side_by_side("""
    ...#####.  ........#  ....#....
    ..#######  .......##  ...###...
    .########  ......###  #########
    #.#######  #....###.  .#######.
    #.#.#.#.#  ##..###..  ..#####..
    ..#.#.#.#  ######...  ..#####..
    ..#.#.#.#  .####....  .###.###.
    ....#.#..  ..##.....  .#.....#.
""")

# For the discs in the player's hand, whose faces must fit inside a rim.
_TINY_FLOWER, _TINY_SKULL = side_by_side("""
    #.#.#  .###.
    #####  #.#.#
    .###.  #####
    ..#..  .#.#.
""")
_LITTLE_FLOWER, _LITTLE_SKULL = side_by_side("""
    .#.#.#.  .#####.
    .#####.  #######
    ..###..  #..#..#
    #..#..#  #######
    .#.#.#.  .##.##.
    ..###..  .#.#.#.
""")
_ON_A_DISC = {  # by the disc's rows
    4: {"flower": _TINY_FLOWER, "skull": _TINY_SKULL},
    5: {"flower": _LITTLE_FLOWER, "skull": _LITTLE_SKULL},
    8: {"flower": _SMALL_FLOWER, "skull": _SMALL_SKULL},
}

# From the largest down.
FACES = {
    "flower": (_LARGE_FLOWER, _MEDIUM_FLOWER, _SMALL_FLOWER),
    "skull": (_LARGE_SKULL, _MEDIUM_SKULL, _SMALL_SKULL),
    "hand": (_HAND,),
    "tick": (zoomed(_TICK, 2), _TICK),
    "star": (zoomed(_STAR, 2), _STAR),
}

_DIGITS = side_by_side("""
    .####. ..##.. .####. #####. ##..## ###### .####. ###### .####. .####.
    ##..## .###.. ##..## ....## ##..## ##.... ##.... ....## ##..## ##..##
    ##..## ..##.. ....## ....## ##..## #####. #####. ....## ##..## ##..##
    ##..## ..##.. ...##. .####. ###### ....## ##..## ...##. .####. ##..##
    ##..## ..##.. ..##.. ....## ....## ....## ##..## ..##.. ##..## .#####
    ##..## ..##.. .##... ....## ....## ....## ##..## ..##.. ##..## ....##
    ##..## ..##.. ##.... ....## ....## ##..## ##..## ..##.. ##..## ....##
    .####. ###### ###### #####. ....## .####. .####. ..##.. .####. .####.
""")

_LETTERS = side_by_side("""
    .##### ##..## ##..## ##....
    ##.... ##..## ##..## ##....
    ##.... ##.##. ##..## ##....
    .####. ####.. ##..## ##....
    ....## ####.. ##..## ##....
    ....## ##.##. ##..## ##....
    ....## ##..## ##..## ##....
    #####. ##..## .####. ######
""")

SIGNS = dict(zip("0123456789SKUL★", [*_DIGITS, *_LETTERS, _STAR], strict=True))

ASCII_PICTURES = {
    "back": ("  .---.  ", " /#####\\ ", " \\#####/ ", "  '---'  "),
    "hand": ("  .----. ", " /     | ", " \\|||||| ", "  |||||  "),
    "tick": ("       / ", "      /  ", "  \\  /   ", "   \\/    "),
    "star": ("    ^    ", " <-' '-> ", "   / \\   ", "  /' '\\  "),
    "flower": ("  (\\_/)  ", "   \\_/   ", "  \\ | /  ", "   \\|/   "),
    "skull": ("  .---.  ", " ( o o ) ", "  \\ ^ /  ", "   |||   "),
}


Picture = tuple[Row, ...]

_HALVES = {(False, False): " ", (False, True): "▄", (True, False): "▀", (True, True): "█"}
_GROOVE = (0.35, 0.68)  # the ring on a disc's back, as parts of its radius
_HUB_FROM = 5  # a flatter oval has no room for a hub inside the ring


@dataclass(frozen=True)
class Scale:
    """How large discs are drawn, in pixels."""

    width: int
    height: int  # of the tallest stack
    oval: int  # the height of one disc, lying down
    step: int  # what each further disc adds


def blocks(drawing: Pixels, style: str) -> Picture:
    """Leaves are green on a "flower", and in any other style are like the rest."""
    if len(drawing) % 2:
        drawing = ("." * len(drawing[0]), *drawing)
    pairs = zip(drawing[::2], drawing[1::2], strict=True)
    return tuple(_row(upper, lower, style) for upper, lower in pairs)


def _row(upper: str, lower: str, style: str) -> Row:
    if style == "flower" and "l" in upper + lower:
        style = "leaf"
    row = []
    for is_shaded, run in groupby(zip(upper, lower, strict=True), lambda pair: "s" in pair):
        text = "".join(_HALVES[top in "#l", bottom in "#l"] for top, bottom in run)
        row.append(Span(text, f"{style} {style}-shade" if is_shaded else style))
    return row


@lru_cache(maxsize=256)
def stack(scale: Scale, count: int, style: str, ascii_only: bool) -> Picture:
    """Discs face down, one on another."""
    if not count:
        return ()
    if ascii_only:
        inside = scale.width - 2
        lines = [f" {'_' * inside} ", *[f"({'#' * inside})"] * count]
        return tuple([Span(line, style)] for line in lines)
    oval = min(scale.oval, scale.height - (count - 1) * scale.step)
    height = oval + (count - 1) * scale.step
    drawing = tuple(
        "".join(_stack_pixel(scale, oval, count, x, y) for x in range(scale.width))
        for y in range(height)
    )
    return blocks(drawing, style)


def _stack_pixel(scale: Scale, oval: int, count: int, x: int, y: int) -> str:
    radius = _radius(x, y, scale.width, oval)
    if radius <= 1:
        is_hub = radius <= _GROOVE[0] and oval >= _HUB_FROM
        return "#" if is_hub or radius >= _GROOVE[1] else "s"
    # Each disc beneath is a band that follows the lower edge of the top one, after a shadow.
    edge = max(row for row in range(oval) if _radius(x, row, scale.width, oval) <= 1)
    depth, within = divmod(y - edge - 1, scale.step)
    if not 0 <= depth < count - 1:
        return "."
    return "#" if within else "s"


def _radius(x: int, y: int, width: int, height: int) -> float:
    """How far out a pixel is in an oval of this size. Its edge is at 1."""
    # Half a pixel less in height takes the corners off a small oval.
    return abs(complex((2 * x + 1) / width - 1, (2 * y + 1 - height) / (height - 0.5)))


@lru_cache(maxsize=64)
def chips(count: int, style: str) -> Picture:
    """A stack from the side, for the smallest mats: a pixel for each disc."""
    if not count:
        return ()
    return blocks(("####",) * count, style)


@lru_cache(maxsize=256)
def face(name: str, scale: Scale, beneath: int, style: str, ascii_only: bool) -> Picture:
    """One of `FACES`, over as many of the discs `beneath` as fit."""
    if ascii_only:
        top = typed(name, style)
        under = f"({'#' * (scale.width - 2)})"
    else:
        drawing = next(each for each in FACES[name] if len(each[0]) <= scale.width)
        top = blocks(drawing, style if name == "tick" else name)
        under = "▄" * scale.width
    room = scale.height // 2 - len(top)
    return (*top, *[[Span(under, style)]] * min(beneath, room))


@lru_cache(maxsize=256)
def disc(name: str, rows: int, style: str, wide: float = 1, tall: float = 1) -> Picture:
    """A face or a "back", as large as fits in `rows`. A turning disc is less `wide`, in the same box."""
    fitting = [each for each in FACES.get(name, FACES["skull"]) if len(each) <= 2 * max(rows, 4)]
    drawing = fitting[0]
    zoom = max(1, 2 * rows // len(drawing))
    width, height = len(drawing[0]) * zoom, len(drawing) * zoom

    def pixel(x: int, y: int) -> str:
        # Where this pixel lies on the disc before it is squeezed, from -1 to 1.
        across = ((2 * x + 1) / width - 1) / max(wide, 1.5 / width)
        down = ((2 * y + 1) / height - 1) / max(tall, 1e-9)
        if name not in FACES:
            radius = abs(complex(across, down))
            return "#" if radius <= _GROOVE[0] or _GROOVE[1] <= radius <= 1 else "."
        if abs(across) >= 1:
            return "."
        return drawing[y // zoom][int((across + 1) / 2 * len(drawing[0]))]

    pixels = tuple("".join(pixel(x, y) for x in range(width)) for y in range(height))
    return blocks(pixels, style)


@lru_cache(maxsize=64)
def held_disc(name: str, rows: int, style: str) -> Picture:
    """A round disc of 4, 5 or 8 rows, face up. The cells of both faces have the same colours, and the same outline."""
    drawing, width, height = _ON_A_DISC[rows][name], 2 * rows + 1, 2 * rows
    outline = tuple(
        "".join("#" if _radius(x, y, width, height) <= 1.06 else "." for x in range(width))
        for y in range(height)
    )
    picture = [list(row) for row in blocks(outline, style)]
    top, left = (rows - len(drawing) // 2) // 2, (width - len(drawing[0])) // 2
    for y, line in enumerate(blocks(drawing, f"{style}-back bone"), top):
        picture[y] = overlaid(picture[y], left, line)
    return tuple(picture)


def typed(name: str, style: str) -> Picture:
    """A disc in ASCII."""
    styles = {"flower": ["flower"] * 2 + ["leaf"] * 2, "skull": ["skull"] * 4}
    lines = zip(ASCII_PICTURES[name], styles.get(name, [style] * 4), strict=True)
    return tuple([Span(line, each)] for line, each in lines)


@lru_cache(maxsize=64)
def lettering(text: str, style: str, zoom: int = 1) -> Picture:
    """Four rows tall, times `zoom`."""
    lines = ["..".join(line) for line in zip(*(SIGNS[sign] for sign in text), strict=True)]
    return blocks(zoomed(tuple(lines), zoom), style)


@lru_cache(maxsize=16)
def table_top(width: int, height: int, cloth: str) -> Picture:
    """Felt in a wooden rim, with round ends. It is `height` rows tall."""

    @cache
    def is_inside(x: int, y: int) -> bool:
        end = min(width // 4, 3 * height // 2)
        from_end = min(x, width - 1 - x, end)
        return _radius(from_end, y, 2 * end + 1, 2 * height) <= 1

    def pixel(x: int, y: int) -> str:
        if not is_inside(x, y):
            return "outside"
        neighbours = ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1))
        return "felt" if all(is_inside(*each) for each in neighbours) else "rim"

    def cell(x: int, row: int) -> Span:
        top, bottom = pixel(x, 2 * row), pixel(x, 2 * row + 1)
        char = _HALVES[top == "rim", bottom == "rim"]
        if "felt" in (top, bottom):
            return Span(char, f"{cloth} rim")
        return Span(char, "rim" if char != " " else "")

    def line(row: int) -> Row:
        runs = groupby(cell(x, row) for x in range(width))
        return [Span(span.text * len(list(run)), span.style) for span, run in runs]

    return tuple(line(row) for row in range(height))
