"""Every style and every picture. Colours are mid-tones, to suit light and dark backgrounds."""

from skull_p2p.console.screen.spans import Row, Span
from skull_p2p.rules.moves import Face

_SEAT_COLOURS = (
    "#0087d7 #d75f00 #00875f #af5fd7 #af8700 #00afaf"
    " #d75f87 #5f5fff #5f8700 #af5f5f #5f8787 #d700af"
)
STYLES = {
    **{f"seat{number}": colour for number, colour in enumerate(_SEAT_COLOURS.split(), 1)},
    "bold": "bold",
    "dim": "#808080",
    "key": "bold",
    "button": "bold reverse",
    "chosen": "bold underline",
    "title": "bold reverse",
    "banner": "bold reverse",
    "turn": "bold reverse",
    "round": "bold",
    "flower": "#d75f87",
    "leaf": "#00875f",
    "found": "#00875f",
    "skull": "#d70000 bold",
    "loss": "#d75f00",
    "point": "#00875f bold",
    "win": "#af8700 bold",
    "warning": "#d75f00",
    "coach": "#0087d7",
    "chat": "italic",
}

# With --ascii each mark becomes one character of the same width, so nothing moves.
ASCII = str.maketrans(
    {
        **dict.fromkeys("╭╮╰╯╔╗╚╝", "+"),
        **dict(zip("─═│║█▀▄●○★☆▶✿✘✓·…←→↑↓", '-=||#",o.*->@X+-~<>^v', strict=True)),
    }
)

MARKS = {Face.FLOWER: Span("✿", "flower"), Face.SKULL: Span("✘", "skull")}

# Two rows of pixels make one row of text.
_PICTURES = {
    "back": """
        ..#####.. .#######. ###...### ##.###.## ##.###.## ###...### .#######. ..#####..""",
    "edge": """
        ....#.... ...###... ...###... ...###... ...###... ...###... ...###... ....#....""",
    "flower": """
        .#..#..#. .###.###. .#######. ..#####.. ....#.... .##.#.##. ..#####.. ....#....""",
    "skull": """
        ..#####.. .#######. #..###..# #..###..# ####.#### .#######. ..#####.. ..#.#.#..""",
    "none": " ".join(["........."] * 8),
}
_ASCII_PICTURES = {
    "back": ("  .---.  ", " /#####\\ ", " \\#####/ ", "  '---'  "),
    "edge": ("    .    ", "   |#|   ", "   |#|   ", "    '    "),
    "flower": ("  (\\_/)  ", "   \\_/   ", "  \\ | /  ", "   \\|/   "),
    "skull": ("  .---.  ", " ( o o ) ", "  \\ ^ /  ", "   |||   "),
    "none": (" " * 9,) * 4,
}


def _blocks(pixels: str) -> tuple[str, ...]:
    rows = pixels.split()
    return tuple(
        "".join(
            " ▄▀█"[2 * (top == "#") + (bottom == "#")] for top, bottom in zip(*pair, strict=True)
        )
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )


_BLOCK_PICTURES = {name: _blocks(pixels) for name, pixels in _PICTURES.items()}


def picture(name: str, style: str, ascii_only: bool) -> list[Row]:
    """A disc, nine cells by four. A face has its own colours; a back has its owner's `style`."""
    styles = {"flower": ["flower"] * 2 + ["leaf"] * 2, "skull": ["skull"] * 4}.get(
        name, [style] * 4
    )
    lines = (_ASCII_PICTURES if ascii_only else _BLOCK_PICTURES)[name]
    return [[Span(line, each)] for line, each in zip(lines, styles, strict=True)]
