"""Names, titles and talk are other people's text. Nothing in them may move a cursor or hide.

Every verdict here is the same on every Python. protocol/NAMES.md states the rules.
"""

import re
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from skull_p2p.ledger.roster import NAME_BYTES, Player
from skull_p2p.wire import characters as chars

NAME_LENGTH = 20
TITLE_LENGTH = 32
CHAT_LENGTH = 200
RESERVED = ("you", "everyone", "nobody")

MARKS_IN_A_ROW = 3
_STACKING_MARKS_IN_A_ROW = 6
_ACCENTS = chars.CodePoints("0300-036F")
_ZERO_WIDTH_JOINER = "\u200d"
_KEYCAP = "\u20e3"
_KEYCAP_FACES = frozenset("#*0123456789")
# The flag of a region, such as Wales: a black flag, the region's code in tags, and a closing tag.
_FLAG = (
    "(\U0001f3f4"
    "[\U000e0061-\U000e007a]{2}"
    "[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,4}"
    "\U000e007f)"
)
# What would let a name pass for the game's own words or marks.
_GAME_TEXT = """[:"“”()★▶●○✿✘✓─-▟]|[.!?] """
# A name may hold these, but they don't tell it from another.
_BLANKS = chars.CodePoints("180B-180F FFFC 16FE4 1D159 E0100-E01EF")
_CAPITAL_I = "I\u0399\u0406\u04c0\u2160\uff29"  # also Greek, Cyrillic, a numeral and full width
_ASCII_LOOKS = str.maketrans("01|", "oll")
_ASCII_INITIAL_LOOKS = str.maketrans("01|", "oii")


class NameProblem(Enum):
    """Why a text can't be a player's name, in the order of the checks."""

    TOO_LONG = auto()
    NOT_CLEAN = auto()
    NO_LETTER = auto()
    GAME_TEXT = auto()
    RESERVED = auto()


def clean(text: str, length: int = CHAT_LENGTH) -> str:
    """One visible line, of at most `length` characters. Cleaning it again changes nothing."""
    line = text[: 4 * length]
    if line.isascii() and line.isprintable():
        return " ".join(line.split())[:length].rstrip()
    # Taking a character out can strand a joiner, or bring a mark next to its letter.
    while True:
        shorter = _cleaned_once(line)[:length]
        if shorter == line:
            return line
        line = shorter


def can_show(text: str) -> bool:
    """Whether `text` is safe to write to a terminal. It stands in for `str.isprintable`.

    Joiners pass wherever they are, so that a line which is still being typed does.
    """
    if text.isascii():
        return text.isprintable()
    return not any(char in chars.HIDDEN or char in chars.BREAKS for char in text)


def clean_title(text: str) -> str:
    encoded = clean(text, TITLE_LENGTH).encode()
    return clean(encoded[:NAME_BYTES].decode(errors="ignore"), TITLE_LENGTH)


def is_title(text: str) -> bool:
    """Whether a host may call a table this."""
    return text != "" and text == clean_title(text)


def name_problem(name: str) -> NameProblem | None:
    """Why `name` can't be a player's name, if it can't."""
    # A character takes at most 4 bytes, so a name of this length fits `NAME_BYTES`.
    if len(name) > NAME_LENGTH:
        return NameProblem.TOO_LONG
    if name != clean(name):
        return NameProblem.NOT_CLEAN
    if not any(map(chars.is_letter, name)):
        return NameProblem.NO_LETTER
    if game_text_in(name):
        return NameProblem.GAME_TEXT
    if folded(name) in RESERVED:
        return NameProblem.RESERVED
    return None


@lru_cache(maxsize=256)
def is_name(text: str) -> bool:
    return name_problem(text) is None


def game_text_in(name: str) -> str | None:
    """The first part of `name` that could pass for the game's own text."""
    found = re.search(_GAME_TEXT, with_plain_spaces(name))
    return found.group() if found else None


def with_plain_spaces(text: str) -> str:
    return "".join(" " if char in chars.SPACES else char for char in text)


def folded(name: str) -> str:
    """Names are matched whatever their case, accents, width and joiners."""
    if name.isascii():
        return name.lower()
    return "".join(char for char in chars.caseless(name) if not (char in _ACCENTS or is_glue(char)))


def second_hand(name: str) -> str:
    """What a person's second hand is called. The name alone makes it theirs, so a roster proves it."""
    return f"{name[: NAME_LENGTH - 3].rstrip()} II"


def pairs_with(name: str, others: Iterable[str]) -> bool:
    """Whether `name` could be taken for the second hand of one of `others`, or one of them for its."""
    return any(
        clashes(second_hand(name), [other]) or clashes(name, [second_hand(other)])
        for other in others
    )


def first_hand(players: Sequence[Player], seat: int) -> int:
    """The seat whose second hand this is, or else the seat itself."""
    second = players[seat - 1]
    for number, player in enumerate(players, 1):
        is_run_alike = player.runner == second.runner and second.runner != seat
        if is_run_alike and second_hand(player.name) == second.name:
            return number
    return seat


def clashes(name: str, others: Iterable[str]) -> bool:
    """Whether `name` is too like one of the others for one table. Only a host asks."""
    key, strokes = clash_key(name), clash_key(_by_strokes(name))
    return any(key == clash_key(each) or strokes == clash_key(_by_strokes(each)) for each in others)


def _by_strokes(name: str) -> str:
    """A capital I is a small l inside a word, and a small l is a capital I at its start."""
    plain = with_plain_spaces(name)
    return re.sub(r"(?<!\S)l", "I", re.sub(f"(?<=\\S)[{_CAPITAL_I}]", "l", plain))


@lru_cache(maxsize=1024)
def clash_key(name: str) -> str:
    """Two names with one key are too alike, whatever their case.

    Names that differ only in case have one key, so a letter and its capital must look like the
    same thing. Greek nu is like `v`, and its capital is like `N`. So the first letter of a word is
    taken for a capital, and the rest for small letters.
    """
    return " ".join(
        word[0].translate(_ASCII_INITIAL_LOOKS) + word[1:].translate(_ASCII_LOOKS)
        for word in _look_alike_words(name)
    )


def _look_alike_words(name: str) -> list[str]:
    if name.isascii():
        return name.lower().split()
    looks = _looks()
    plain = folded(name.translate(looks.since_unicode_14))
    # Case folding leaves no final sigma, so this one was the lunate sigma, which is like `c`.
    plain = plain.replace("\u03c2", "c")
    # Decomposing can bring out a capital, as it does from a mathematical letter.
    plain = folded("".join(char for char in plain if char not in _BLANKS))
    return [
        word[0].translate(looks.initial) + word[1:].translate(looks.inner) for word in plain.split()
    ]


class _Looks(NamedTuple):
    """Tables for `str.translate`."""

    since_unicode_14: dict[int, str]
    initial: dict[int, str]
    inner: dict[int, str]


@cache
def _looks() -> _Looks:
    from skull_p2p.wire import look_alikes

    inner = _translation(look_alikes.INNER)
    initial = inner | _translation(look_alikes.INITIAL)
    return _Looks(_translation(look_alikes.SINCE_UNICODE_14), initial, inner)


def _translation(entries: str) -> dict[int, str]:
    table = {}
    for entry in entries.split():
        source, _, target = entry.partition(">")
        codes = filter(None, target.split("+"))
        table[int(source, 16)] = "".join(chr(int(code, 16)) for code in codes)
    return table


def is_glue(char: str) -> bool:
    """Whether `char` only changes how its neighbours are drawn."""
    return char in chars.JOINERS or char in chars.SELECTORS or char in chars.TAGS


def _cleaned_once(text: str) -> str:
    text = "".join(char for char in text if char not in chars.HIDDEN)
    text = _without_stray_tags(text)
    text = chars.composed(text)
    text = _without_stray_glue(text)
    text = _without_piled_marks(text)
    return _with_single_spaces(text)


def _without_stray_tags(text: str) -> str:
    if not any(char in chars.TAGS for char in text):
        return text
    parts = re.split(_FLAG, text)
    # The flags are at the odd places.
    for index in range(0, len(parts), 2):
        parts[index] = "".join(char for char in parts[index] if char not in chars.TAGS)
    return "".join(parts)


def _without_stray_glue(text: str) -> str:
    """Keeps the joiners and selectors that can change how a neighbour is drawn."""
    kept = []
    before = ""
    for index, char in enumerate(text):
        after = text[index + 1 : index + 2]
        if char in chars.JOINERS and not _joins(before, char, after):
            continue
        if char in chars.SELECTORS and not _selects(before, after):
            continue
        kept.append(char)
        before = char
    return "".join(kept)


def _joins(before: str, joiner: str, after: str) -> bool:
    if before == "" or before in chars.SPACES or before in chars.BREAKS or before in chars.JOINERS:
        return False
    if before in chars.JOINING or after in chars.JOINING:
        return True
    after_picture = before in chars.PICTURES or before in chars.SELECTORS
    return joiner == _ZERO_WIDTH_JOINER and after_picture and after in chars.PICTURES


def _selects(before: str, after: str) -> bool:
    return before in chars.PICTURES or (before in _KEYCAP_FACES and after == _KEYCAP)


def _without_piled_marks(text: str) -> str:
    kept = []
    marks = 0
    for char in text:
        if chars.is_mark(char):
            marks += 1
            most = _STACKING_MARKS_IN_A_ROW if char in chars.STACKING else MARKS_IN_A_ROW
            if marks > most:
                continue
        elif char not in chars.JOINERS:
            marks = 0
        kept.append(char)
    return "".join(kept)


def _with_single_spaces(text: str) -> str:
    """The first space of each gap between words, as it was typed. A break counts as U+0020."""
    kept: list[str] = []
    for char in text:
        if char in chars.BREAKS:
            char = " "
        if char in chars.SPACES and (not kept or kept[-1] in chars.SPACES):
            continue
        kept.append(char)
    if kept and kept[-1] in chars.SPACES:
        kept.pop()
    return "".join(kept)
