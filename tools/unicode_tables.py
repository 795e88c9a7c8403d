"""Writes the Unicode tables that the rules for names use.

    pip install unicodedata2==18.0.0
    python3.11 tools/unicode_tables.py confusables.txt

It needs Python 3.11, whose own tables are Unicode 14, and version 15.0.0 of `confusables.txt`, from
Unicode's data for UTS 39. ICU 72 has a copy in `source/data/unidata`.

The ranges are part of the protocol: other versions would change which names are valid. The
look-alikes are only a host's policy, and may follow Unicode.
"""

import sys
import textwrap
import unicodedata
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import groupby
from pathlib import Path

WIRE = Path(__file__).resolve().parent.parent / "skull_p2p" / "wire"
CHARACTERS = [chr(code) for code in range(sys.maxunicode + 1)]
unicode_18 = import_module("unicodedata2")

# Where Unicode calls two letters of one of these alike, its readers tell them apart every day.
READ_APART = frozenset(
    {"BENGALI", "CJK", "DEVANAGARI", "GUJARATI", "GURMUKHI", "HANGUL", "HIRAGANA", "KANNADA"}
    | {"KATAKANA", "KHMER", "LAO", "MALAYALAM", "MYANMAR", "ORIYA", "SINHALA", "TAMIL", "TELUGU"}
    | {"THAI"}
)

# Letters that Unicode likens to another letter of their script, and that tell real names apart:
# Cyrillic capital be (and ve), Hebrew final nun (and vav), Arabic peh (and theh).
DISTINCT = frozenset("\u0411\u05df\u067e")
# Most fonts draw the small palochka as tall as an L.
CORRECTIONS = {"\u04cf": "l"}

NOTICE = """\
COPYRIGHT AND PERMISSION NOTICE

Copyright © 1991-2022 Unicode, Inc. All rights reserved.
Distributed under the Terms of Use in https://www.unicode.org/copyright.html.

Permission is hereby granted, free of charge, to any person obtaining
a copy of the Unicode data files and any associated documentation
(the "Data Files") or Unicode software and any associated documentation
(the "Software") to deal in the Data Files or Software
without restriction, including without limitation the rights to use,
copy, modify, merge, publish, distribute, and/or sell copies of
the Data Files or Software, and to permit persons to whom the Data Files
or Software are furnished to do so, provided that either
(a) this copyright and permission notice appear with all copies
of the Data Files or Software, or
(b) this copyright and permission notice appear in associated
Documentation.

THE DATA FILES AND SOFTWARE ARE PROVIDED "AS IS", WITHOUT WARRANTY OF
ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE
WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT OF THIRD PARTY RIGHTS.
IN NO EVENT SHALL THE COPYRIGHT HOLDER OR HOLDERS INCLUDED IN THIS
NOTICE BE LIABLE FOR ANY CLAIM, OR ANY SPECIAL INDIRECT OR CONSEQUENTIAL
DAMAGES, OR ANY DAMAGES WHATSOEVER RESULTING FROM LOSS OF USE,
DATA OR PROFITS, WHETHER IN AN ACTION OF CONTRACT, NEGLIGENCE OR OTHER
TORTIOUS ACTION, ARISING OUT OF OR IN CONNECTION WITH THE USE OR
PERFORMANCE OF THE DATA FILES OR SOFTWARE.

Except as contained in this notice, the name of a copyright holder
shall not be used in advertising or otherwise to promote the sale,
use or other dealings in these Data Files or Software without prior
written authorization of the copyright holder.
"""


def category(char: str) -> str:
    return str(unicode_18.category(char))


def is_old(char: str) -> bool:
    return unicodedata.category(char) != "Cn"


def is_mark(char: str) -> bool:
    return category(char).startswith("M")


def is_non_letter(char: str) -> bool:
    return not category(char).startswith(("L", "So", "Cn"))


def script(char: str) -> str:
    return unicodedata.name(char, "?").split()[0]


def unaccented(text: str) -> str:
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(char for char in decomposed if not "\u0300" <= char <= "\u036f")


def folded(text: str) -> str:
    return unaccented(unaccented(text.casefold()).casefold())


def since_unicode_14() -> dict[str, str]:
    """What a later Python's case folding and NFKD would make of each later character."""
    table = {}
    for char in CHARACTERS:
        if is_old(char) or category(char) == "Cn":
            continue
        plain = char
        if category(char) == "Lu":
            plain = unicode_18.lookup(unicode_18.name(char).replace("CAPITAL", "SMALL"))
        plain = unicode_18.normalize("NFKD", plain)
        # A later Python would sort these among the other marks, so their place can't count.
        plain = "".join(part for part in plain if is_old(part) or not unicode_18.combining(part))
        if plain != char:
            table[char] = plain
    return table


def read_confusables(path: Path) -> dict[str, str]:
    """Each character's prototype: the text that stands for everything which looks like it."""
    prototypes = {}
    for line in path.read_text(encoding="utf-8-sig").split("\n"):
        fields = line.partition("#")[0].split(";")
        if len(fields) < 2:
            continue
        char = chr(int(fields[0], 16))
        prototype = "".join(chr(int(code, 16)) for code in fields[1].split())
        # Vowel signs and tone marks tell names apart, however much they look like accents.
        if is_mark(char) or char in DISTINCT:
            continue
        if script(char) in READ_APART and is_read_apart(char, prototype):
            continue
        # Unicode's prototype for m is rn, which would make Bem clash with Bern.
        prototypes[char] = prototype.replace("rn", "m")
    return prototypes | CORRECTIONS


def is_read_apart(char: str, prototype: str) -> bool:
    """A letter spelled as another letter and a sign, which draws the same, is not."""
    return script(char) == script(prototype[0]) and not any(map(is_mark, prototype))


def ascii_look(char: str, prototypes: dict[str, str]) -> str:
    """The ASCII that `char` looks like, in small letters, or the empty string."""
    look = unaccented(prototypes.get(char, char))
    if not look.isascii() or " " in look:
        return ""
    # Unicode's prototype for a capital I is a small L.
    if char.isupper() and look == "l":
        return "i"
    return look.lower()


def look_alikes(prototypes: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """What each folded character is taken for inside a word, and where it differs, at the start."""
    chars = [char for char in CHARACTERS[128:] if folded(char) == char]
    inner = {}
    initial = {}
    for char in chars:
        small = ascii_look(char, prototypes)
        capital = ascii_look(char.upper(), prototypes)
        if small or capital:
            inner[char] = small or capital
        if prototypes.get(char) == "l" and char == char.upper():
            initial[char] = "i"
        elif capital:
            initial[char] = capital
    # Cyrillic ka is taken for k, by its capital. So, then, is the Latin kra that it looks like.
    for char, look in list(inner.items()):
        prototype = prototypes.get(char, char)
        if len(prototype) == 1 and not prototype.isascii() and folded(prototype) == prototype:
            inner.setdefault(prototype, look)
    for char in chars:
        look = folded(prototypes.get(char, char))
        # A prototype that needs its accent is another letter without it.
        accented = len(look) < len(unicodedata.normalize("NFKD", prototypes.get(char, char)))
        if char in inner or accented or " " in look or look == char:
            continue
        inner[char] = look
    # A prototype may itself be taken for something else.
    onward = str.maketrans(inner)
    inner = {char: look.translate(onward) for char, look in inner.items()}
    return inner, {char: look for char, look in initial.items() if look != inner[char]}


def ranges(belongs: Callable[[str], bool]) -> list[str]:
    words = []
    for inside, run in groupby(CHARACTERS, belongs):
        codes = [ord(char) for char in run]
        if inside:
            words.append("-".join(f"{code:04X}" for code in sorted({codes[0], codes[-1]})))
    return words


def entries(table: dict[str, str]) -> list[str]:
    return [
        f"{ord(char):X}>" + "+".join(f"{ord(part):X}" for part in text)
        for char, text in sorted(table.items())
    ]


def constant(name: str, comment: str, words: Iterable[str]) -> str:
    body = textwrap.fill(" ".join(words), 100, break_on_hyphens=False)
    return f'# {comment}\n{name} = """\n{body}\n"""\n'


def write(file: str, summary: str, constants: list[str]) -> None:
    notice = "".join(f"# {line}".rstrip() + "\n" for line in NOTICE.splitlines())
    head = f'"""{summary}\n\nWritten by tools/unicode_tables.py, which is the place to edit.\n"""\n'
    (WIRE / file).write_text("\n".join([head, notice, *constants]), encoding="utf-8")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    if (unicodedata.unidata_version, unicode_18.unidata_version) != ("14.0.0", "18.0.0"):
        sys.exit("This needs Python 3.11 and unicodedata2 18.0.0.")
    inner, initial = look_alikes(read_confusables(Path(sys.argv[1])))
    write(
        "unicode_ranges.py",
        "Ranges of code points, derived from the Unicode Character Database 14.0.0 and 18.0.0.",
        [
            constant("UNICODE_14", "Any category but Cn, in Unicode 14.", ranges(is_old)),
            constant("MARKS", "Category M, in Unicode 18.", ranges(is_mark)),
            constant("NON_LETTERS", "Not L, So or Cn, in Unicode 18.", ranges(is_non_letter)),
        ],
    )
    write(
        "look_alikes.py",
        "What characters look like, as `code>code+code` in hexadecimal.\n\n"
        "Modified from Unicode's confusables.txt 15.0.0 (UTS 39) and Character Database 18.0.0.",
        [
            constant("SINCE_UNICODE_14", "Later characters, folded.", entries(since_unicode_14())),
            constant("INNER", "Folded characters, inside a word.", entries(inner)),
            constant("INITIAL", "Those that differ at the start of a word.", entries(initial)),
        ],
    )


if __name__ == "__main__":
    main()
