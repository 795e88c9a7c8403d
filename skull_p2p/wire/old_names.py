"""The names and titles that may be sent to version 1.0.0, which exits on any other.

1.0.0 judges by the Unicode tables of its own Python, which may be as old as Unicode 14. It also
takes no joiner, selector or tag, no space but U+0020, and no more than three marks in any script.
"""

from itertools import groupby

from skull_p2p.wire.characters import is_in_unicode_14, is_mark
from skull_p2p.wire.names import (
    MARKS_IN_A_ROW,
    NAME_LENGTH,
    clean,
    clean_title,
    is_glue,
    is_title,
    name_problem,
    with_plain_spaces,
)

_SPARE_NAME = "Player"
_SPARE_TITLE = "Skull"


def suits_old(name: str) -> bool:
    """Whether 1.0.0 accepts `name` on every Python. On such names, its `folded` is ours."""
    return name_problem(name) is None and name == _old_text(name)


def title_suits_old(title: str) -> bool:
    return is_title(title) and title == _old_text(title)


def old_spelling(name: str) -> str:
    """A name that suits 1.0.0, and is `name` if that does. Two names may have one old spelling."""
    spelling = clean(_old_text(name), NAME_LENGTH)
    if name_problem(spelling):
        return _SPARE_NAME
    return spelling


def old_title(title: str) -> str:
    """A title that suits 1.0.0, and is `title` if that does."""
    return clean_title(_old_text(title)) or _SPARE_TITLE


def _old_text(text: str) -> str:
    known = "".join(char for char in text if is_in_unicode_14(char) and not is_glue(char))
    parts = []
    for marks, run in groupby(with_plain_spaces(clean(known)), is_mark):
        part = "".join(run)
        if marks:
            part = part[:MARKS_IN_A_ROW]
        parts.append(part)
    return "".join(parts)
