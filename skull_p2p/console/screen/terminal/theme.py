"""Every style and mark. Colours are mid-tones, to suit light and dark backgrounds."""

from skull_p2p.console.screen.terminal import art
from skull_p2p.console.screen.terminal.spans import Row, Span
from skull_p2p.rules.moves import Face

_SEAT_COLOURS = (
    "#0087d7 #d75f00 #00875f #af5fd7 #af8700 #00afaf"
    " #d75f87 #5f5fff #5f8700 #af5f5f #5f8787 #d700af"
)
_SEAT_SHADES = (
    "#005f87 #870000 #005f00 #5f0087 #875f00 #005f5f"
    " #87005f #0000af #005f00 #5f0000 #005f5f #5f005f"
)
STYLES = {
    **{f"seat{number}": colour for number, colour in enumerate(_SEAT_COLOURS.split(), 1)},
    **{f"seat{number}-shade": f"bg:{each}" for number, each in enumerate(_SEAT_SHADES.split(), 1)},
    **{f"seat{number}-back": f"bg:{each}" for number, each in enumerate(_SEAT_COLOURS.split(), 1)},
    "dim-shade": "bg:#4e4e4e",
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
    "hand": "#d7875f",
    "star": "#d7af00",
    "leaf": "#00875f",
    "found": "#00875f",
    "skull": "#d70000 bold",
    "loss": "#d75f00",
    "point": "#00875f bold",
    "win": "#af8700 bold",
    "warning": "#d75f00",
    "coach": "#0087d7",
    "chat": "italic",
    # The felt brings its own background, so what lies on it can be bright.
    "felt": "bg:#005f5f #ffffff",
    "rim": "#af875f",
    "chalk": "#afd7d7",
    "gold": "#ffd75f bold",
    "petal": "#ffafd7 bold",
    "weave": "#008787",
    "felt flower": "#ffafd7",
    "felt leaf": "#5fd787",
    "blood": "bg:#af0000 #ffffff",
    "bone": "#ffffff",
    "alarm": "bg:#d70000 #ffffff bold",
    "cheer": "bg:#ffd75f #000000 bold",
}

# With --ascii each mark becomes one character of the same width, so nothing moves.
ASCII = str.maketrans(
    {
        **dict.fromkeys("╭╮╰╯╔╗╚╝", "+"),
        **dict(zip("─═│║█▀▄●○★☆▶▼✿✘✓·…←→↑↓", '-=||#",o.*->V@X+-~<>^v', strict=True)),
    }
)

# The old Windows console's fonts have little beyond the WGL4 set.
WGL4 = str.maketrans("╭╮╰╯★☆▶✿✘✓", "┌┐└┘♦◊►☼X√")

MARKS = {Face.FLOWER: Span("✿", "flower"), Face.SKULL: Span("✘", "skull")}


def picture(name: str, style: str, ascii_only: bool) -> list[Row]:
    """A disc, nine cells by four. A face has its own colours; a back has its owner's `style`."""
    if ascii_only:
        return list(art.typed(name, style))
    if name in art.FACES:
        return list(art.blocks(art.FACES[name][-1], name))
    return list(art.blocks(art.BACK, style))
