"""The rules for names of version 1.0.0, word for word, on the Unicode tables of this Python."""

# fmt: off
import re
import unicodedata
from itertools import groupby

from skull_p2p.errors import UsageError
from skull_p2p.ledger.roster import NAME_BYTES

NAME_LENGTH = 20
TITLE_LENGTH = 32
CHAT_LENGTH = 200
_MARKS_IN_A_ROW = 3
# Letters and marks that draw nothing, and so could hide inside a name.
_INVISIBLE = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0") | {chr(c) for c in range(0xFE00, 0xFE10)}
# What would let a name pass for the game's own words or marks.
_NOT_IN_NAMES = re.compile(r"""[:"“”()★▶●○✿✘✓─-▟]|[.!?] """)
_RESERVED = frozenset({"you", "everyone", "nobody"})


def clean(text: str, length: int = CHAT_LENGTH) -> str:
    """One line of visible characters, at most `length` of them."""
    kept = [
        " " if char.isspace() else char
        for char in unicodedata.normalize("NFC", text[: 4 * length])
        if char.isspace() or (unicodedata.category(char)[0] != "C" and char not in _INVISIBLE)
    ]
    runs = groupby(kept, lambda char: unicodedata.category(char)[0] == "M")
    line = "".join("".join(run)[:_MARKS_IN_A_ROW] if marks else "".join(run) for marks, run in runs)
    return " ".join(line.split())[:length].strip()


def clean_title(text: str) -> str:
    return clean(text, TITLE_LENGTH).encode()[:NAME_BYTES].decode(errors="ignore").strip()


def name_problem(name: str) -> str | None:
    """Why `name` can't be a player's name, if it can't."""
    if len(name) > NAME_LENGTH:
        return f"it is longer than {NAME_LENGTH} characters"
    if name != clean(name):
        return "it has invisible or control characters"
    if not any(unicodedata.category(char) == "So" or char.isalpha() for char in name):
        return "it needs a letter, so that it can't be taken for a seat number"
    if found := _NOT_IN_NAMES.search(name):
        return f"with {found.group()!r} in it, it could pass for the game's own text"
    if folded(name) in _RESERVED:
        return "the game uses that word itself"
    return None


def checked_name(typed: str) -> str:
    parts = unicodedata.normalize("NFC", typed.replace("\ufe0f", "")).split(" ")
    name = " ".join(part for part in parts if part)
    if problem := name_problem(name):
        raise UsageError(f"That name can't be used: {problem}. Choose another with --name.", "bad-name")
    return name


def folded(name: str) -> str:
    """Names clash, and are matched, whatever their case and accents."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    return "".join(char for char in decomposed if not "\u0300" <= char <= "\u036f")
