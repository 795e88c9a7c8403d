"""protocol/NAMES.md says what the code does."""

import re
from pathlib import Path

from skull_p2p.wire import characters
from skull_p2p.wire.names import NameProblem, clean, name_problem

PAGE = (Path(__file__).parents[2] / "protocol" / "NAMES.md").read_text(encoding="utf-8")
VERDICTS = {problem.name.lower().replace("_", " "): problem for problem in NameProblem}


def unescaped(text):
    return re.sub(r"<([0-9A-F]+)>", lambda found: chr(int(found[1], 16)), text)


def test_the_sets_are_the_codes():
    rows = re.findall(r"^\| (\w+) \| `([-0-9A-F ]+)` \|$", PAGE, re.MULTILINE)
    printed = {name.upper(): vars(characters.CodePoints(ranges)) for name, ranges in rows}
    coded = {
        name: vars(value)
        for name, value in vars(characters).items()
        if isinstance(value, characters.CodePoints)
    }
    assert printed == coded


def test_the_checks_are_the_codes():
    section = PAGE.partition("## Names")[2].partition("##")[0]
    assert re.findall(r"^\| ([a-z ]+) \|", section, re.MULTILINE) == list(VERDICTS)


def test_the_examples_are_true():
    rows = re.findall(r"^\| `(.+)` \| `(.+)` \| (.+) \|$", PAGE, re.MULTILINE)
    assert len(rows) == PAGE.count("\n| `")
    verdicts = {"valid": None, **VERDICTS}
    for escaped, cleaned, verdict in rows:
        text = unescaped(escaped)
        assert clean(text) == unescaped(cleaned)
        assert name_problem(text) is verdicts[verdict]
