"""Words in letters that can be read across a room. Text that the font lacks, or that is too wide, stays plain."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from skull_p2p.console.screen.terminal import art, spans
from skull_p2p.console.screen.terminal.spans import Row, Span

_SHEETS = {
    "ABCDEFGHIJKLM": """
        .##. ###. .### ###. #### #### .### #..# ### ...# #..# #... #...#
        #..# #..# #... #..# #... #... #... #..# .#. ...# #.#. #... ##.##
        #### ###. #... #..# ###. ###. #.## #### .#. ...# ##.. #... #.#.#
        #..# #..# #... #..# #... #... #..# #..# .#. #..# #.#. #... #...#
        #..# ###. .### ###. #### #... .### #..# ### .##. #..# #### #...#
    """,
    "NOPQRSTUVWXYZ": """
        #..# .##. ###. .##. ###. .### ##### #..# #...# #...# #...# #...# ####
        ##.# #..# #..# #..# #..# #... ..#.. #..# #...# #...# .#.#. .#.#. ...#
        #.## #..# ###. #..# ###. .##. ..#.. #..# #...# #.#.# ..#.. ..#.. .##.
        #..# #..# #... #.#. #.#. ...# ..#.. #..# .#.#. ##.## .#.#. ..#.. #...
        #..# .##. #... .#.# #..# ###. ..#.. .##. ..#.. #...# #...# ..#.. ####
    """,
    "0123456789!?.,:-' ": """
        ### .#. ### ### #.# ### ### ### ### ### # ### . . . ... # ..
        #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# # ..# . . # ... # ..
        #.# .#. ### .## ### ### ### ..# ### ### # .## . . . ### . ..
        #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# . ... . # # ... . ..
        ### ### ### ### ..# ### ### ..# ### ### # .#. # # . ... . ..
    """,
    "★": "..#..\n#####\n.###.\n.###.\n#...#",
}
_FONT = {
    sign: pixels
    for signs, sheet in _SHEETS.items()
    for sign, pixels in zip(signs, art.side_by_side(sheet), strict=True)
}
_TALL = 5  # pixels, two to a row
_LARGEST_ZOOM = 3


def large(words: tuple[Span, ...], width: int, rows: int) -> list[Row]:
    """As large as fits. Each span keeps its style."""
    return list(_large(words, width, rows))


def fits(words: tuple[Span, ...], width: int, rows: int) -> bool:
    return len(_large(words, width, rows)) > 1


def alike(names: Sequence[Span], width: int, most_rows: int) -> list[list[Row]]:
    """Each name in the largest letters in which all of them fit, or none."""
    for rows in range(most_rows, 2, -1):
        pictures = [large((name,), width, rows) for name in names]
        heights = {len(picture) for picture in pictures}
        if len(heights) == 1 and heights != {1}:
            return pictures
    return []


@lru_cache(maxsize=256)
def _large(words: tuple[Span, ...], width: int, rows: int) -> art.Picture:
    texts = [_without_accents(word.text).upper() for word in words]
    if all(sign in _FONT for text in texts for sign in text):
        for zoom in range(min(_LARGEST_ZOOM, 2 * rows // _TALL), 0, -1):
            pictures = [
                _drawn(text, word.style, zoom) for text, word in zip(texts, words, strict=True)
            ]
            lines = [
                [span for part in line for span in part] for line in zip(*pictures, strict=True)
            ]
            if spans.width_of(lines[0]) <= width:
                return tuple(lines)
    return (spans.fit(list(words), min(width, spans.width_of(list(words)))),)


def _drawn(text: str, style: str, zoom: int) -> art.Picture:
    lines = ["".join(_FONT[sign][y] + "." for sign in text) for y in range(_TALL)]
    return art.blocks(art.zoomed(tuple(lines), zoom), style)


def _without_accents(text: str) -> str:
    return "".join(
        char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char)
    )
