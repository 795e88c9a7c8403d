"""Sets of characters that are the same on every Python. protocol/NAMES.md lists them.

Each Python has the Unicode tables of its day, so `str.isalpha`, `str.isprintable` and the like
can disagree between two players. The sets here are fixed. Normal forms and case folding come from
Python, but only for the characters of Unicode 14, for which Unicode keeps them stable.
"""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import NamedTuple


class CodePoints:
    """A set of characters, from ranges in hexadecimal such as `00AD 200B-200F`, in rising order."""

    def __init__(self, ranges: str) -> None:
        self._edges: list[int] = []
        for word in ranges.split():
            ends = word.split("-")
            self._edges += (int(ends[0], 16), int(ends[-1], 16) + 1)

    def __contains__(self, char: str) -> bool:
        """The empty string, which stands for the edge of a text, is in no set."""
        return char != "" and bisect_right(self._edges, ord(char)) % 2 == 1


SPACES = CodePoints("0020 00A0 2000-200A 202F 205F 3000")
BREAKS = CodePoints("0009-000D 001C-001F 0085 1680 2028-2029")
# Controls, format characters, surrogates, private use, non-characters, and what draws nothing.
HIDDEN = CodePoints(
    """
    0000-0008 000E-001B 007F-0084 0086-009F 00AD 034F 0600-0605 061C 06DD 070F 0890-0891 08E2
    115F-1160 17B4-17B5 180E 200B 200E-200F 202A-202E 2060-206F 2800 3164 D800-F8FF FDD0-FDEF
    FE00-FE0D FEFF FFA0 FFF0-FFFB FFFE-FFFF 110BD 110CD 13430-1343F 1BCA0-1BCA3 1D173-1D17A
    E0000-E002F E003A-E0060 E007B-E007E E0080-E00FF E01F0-E0FFF F0000-10FFFF
    """
)
# These draw nothing themselves, but change how their neighbours are drawn.
JOINERS = CodePoints("200C-200D")
SELECTORS = CodePoints("FE0E-FE0F")
TAGS = CodePoints("E0030-E0039 E0061-E007A E007F")
# Hebrew, Arabic, the scripts of India and their neighbours: their spelling uses joiners.
JOINING = CodePoints(
    """
    0590-0DFF 0F00-109F 1780-18AF 1900-1C4F A800-ABFF FB1D-FDFF FE70-FEFC 10A00-11FFF 1E900-1E95F
    """
)
PICTURES = CodePoints("00A9 00AE 203C 2049 2122 2139 2190-2BFF 3030 303D 3297 3299 1F000-1FAFF")
# Tibetan and Burmese, in which an ordinary syllable may have more than three marks.
STACKING = CodePoints("0F00-109F")


class Tables(NamedTuple):
    """The sets that are too long to write by hand."""

    unicode_14: CodePoints
    marks: CodePoints
    non_letters: CodePoints


@cache
def tables() -> Tables:
    """Loaded at the first character outside ASCII, so that most runs never pay for them."""
    from skull_p2p.wire import unicode_ranges

    return Tables(
        CodePoints(unicode_ranges.UNICODE_14),
        CodePoints(unicode_ranges.MARKS),
        CodePoints(unicode_ranges.NON_LETTERS),
    )


def is_in_unicode_14(char: str) -> bool:
    return char.isascii() or char in tables().unicode_14


def is_mark(char: str) -> bool:
    return not char.isascii() and char in tables().marks


def is_letter(char: str) -> bool:
    """A letter or a picture. An unassigned code point counts, because it may become one."""
    if char.isascii():
        return char.isalpha()
    return char not in tables().non_letters


def composed(text: str) -> str:
    """NFC, as Unicode 14 has it."""
    return _as_unicode_14(text, lambda run: unicodedata.normalize("NFC", run))


def caseless(text: str) -> str:
    """Case folding and then NFKD, as Unicode 14 has them."""
    return _as_unicode_14(text, lambda run: unicodedata.normalize("NFKD", run.casefold()))


def _as_unicode_14(text: str, change: Callable[[str], str]) -> str:
    """A later character stays as it is, and nothing combines or moves across it."""
    if text.isascii():
        return change(text)
    parts = []
    for known, run in groupby(text, is_in_unicode_14):
        part = "".join(run)
        if known:
            part = change(part)
        parts.append(part)
    return "".join(parts)
