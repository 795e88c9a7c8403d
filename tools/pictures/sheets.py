"""Every screen of a made-up round on one sheet, to look at: `python -m tools.pictures.sheets`."""

import argparse
from math import ceil
from pathlib import Path

import pyte
from PIL import Image
from prompt_toolkit.styles import Style

from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.canvas import chars
from skull_p2p.console.screen.terminal.spans import fit
from tests.console import moments
from tools.pictures.painter import paint

SIZES = ((60, 18), (80, 24), (120, 30), (200, 55))
SEATS = (3, 6, 12)
_STYLE = Style.from_dict(theme.STYLES)
_WIDTH, _GAP = 2000, 8


def picture(screen, width, height, light=False):
    terminal = pyte.Screen(width, height)
    for y, row in enumerate(screen.rows(width, height)):
        cells = [cell for span in fit(row, width) for cell in chars(span.text, span.style)]
        for x, cell in enumerate(cells):
            look = _STYLE.get_attrs_for_style_str(cell.style)
            colours = look.color or "default", look.bgcolor or "default"
            terminal.buffer[y][x] = pyte.screens.Char(
                cell.char, *colours, bold=look.bold, reverse=look.reverse
            )
    return paint(terminal, light)


def sheet(pictures, across):
    width = _WIDTH // across
    height = pictures[0].height * width // pictures[0].width
    whole = Image.new("RGB", (_WIDTH, height * ceil(len(pictures) / across)), "#808080")
    for index, each in enumerate(pictures):
        row, column = divmod(index, across)
        whole.paste(each.resize((width - _GAP, height - _GAP)), (column * width, row * height))
    return whole


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="FOLDER")
    out = parser.parse_args().out
    out.mkdir(parents=True, exist_ok=True)
    for width, height in SIZES:
        for seats in SEATS:
            screens = [moment(seats) for moment in moments.ALL]
            pictures = [
                picture(screen, width, height, light)
                for screen in screens
                for light in (False, True)
            ]
            sheet(pictures, across=4).save(out / f"{width}x{height}-{seats}.png")


if __name__ == "__main__":
    main()
