"""Paints a pyte screen as a picture."""

import os

from PIL import Image, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, MARGIN = 12, 24, 14
FONT = os.environ.get("SKULL_P2P_FONT", "DejaVuSansMono")
_BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def paint(screen, light=False):
    ink, paper = ("#202020", "#fafafa") if light else ("#dadada", "#16181d")
    fonts = [ImageFont.truetype(f"{FONT}{weight}.ttf", 20) for weight in ("", "-Bold")]
    size = screen.columns * CELL_WIDTH + 2 * MARGIN, screen.lines * CELL_HEIGHT + 2 * MARGIN
    image = Image.new("RGB", size, paper)
    pen = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            front, back = _colour(cell.fg, ink), _colour(cell.bg, paper)
            if cell.reverse:
                front, back = back, front
            x, y = MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT
            if back != paper:
                pen.rectangle((x, y, x + CELL_WIDTH - 1, y + CELL_HEIGHT - 1), back)
            if cell.data in _BLOCKS:
                top, bottom = (y + part * CELL_HEIGHT for part in _BLOCKS[cell.data])
                pen.rectangle((x, top, x + CELL_WIDTH - 1, bottom - 1), front)
            else:
                pen.text((x, y), cell.data, front, fonts[cell.bold])
    return image


def _colour(name, default):
    return (
        default
        if name == "default"
        else f"#{name}"
        if len(name) == 6 and name != "yellow"
        else name
    )
