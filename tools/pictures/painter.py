"""Paints a pyte screen as a picture."""

import os
from functools import cache

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 24, 14
FONT = os.environ.get("SKULL_P2P_FONT", "DejaVuSansMono")
_BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def paint(screen, light=False):
    ink, paper = ("#202020", "#fafafa") if light else ("#dadada", "#16181d")
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, paper)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            front, back = _colour(cell.fg, ink), _colour(cell.bg, paper)
            if cell.reverse:
                front, back = back, front
            corner = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            image.paste(_tile(cell.data, front, back, cell.bold), corner)
    return image


@cache
def _tile(char, front, back, bold):
    tile = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), back)
    pen = ImageDraw.Draw(tile)
    if char in _BLOCKS:
        top, bottom = (part * CELL_HEIGHT for part in _BLOCKS[char])
        pen.rectangle((0, top, CELL_WIDTH - 1, bottom - 1), front)
    else:
        pen.text((0, 0), char, front, _font(bold))
    return tile


@cache
def _font(bold):
    return ImageFont.truetype(f"{FONT}-Bold.ttf" if bold else f"{FONT}.ttf", 20)


def _colour(name, default):
    if name == "default":
        return default
    if len(name) == 6 and name != "yellow":
        return f"#{name}"
    return name
