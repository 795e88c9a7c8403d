import unicodedata

import pytest

from skull_p2p.wire.names import clash_key, folded, is_title, name_problem
from skull_p2p.wire.old_names import old_spelling, old_title, suits_old, title_suits_old
from tests.wire import first_release
from tests.wire.samples import texts

ON_THE_OLDEST_PYTHON = unicodedata.unidata_version == "14.0.0"


def check_name(name):
    accepted = first_release.name_problem(name) is None
    if accepted:
        assert name_problem(name) is None
        assert first_release.folded(name) == folded(name) or not suits_old(name)
    if ON_THE_OLDEST_PYTHON:
        assert suits_old(name) == accepted
    spelling = old_spelling(name)
    assert suits_old(spelling)
    assert first_release.name_problem(spelling) is None
    assert (spelling == name) == suits_old(name)


def check_title(title):
    accepted = title != "" and first_release.clean_title(title) == title
    if accepted:
        assert is_title(title)
    if ON_THE_OLDEST_PYTHON:
        assert title_suits_old(title) == accepted
    spelling = old_title(title)
    assert title_suits_old(spelling)
    assert first_release.clean_title(spelling) == spelling
    assert (spelling == title) == title_suits_old(title)


def test_names_and_titles_pass_between_the_versions():
    for text in texts(1500):
        for sample in (text, first_release.clean(text)):
            check_name(sample)
            check_title(sample)


def test_what_clashed_still_clashes():
    keys = {}
    for text in texts(1500):
        decomposed = unicodedata.normalize("NFKD", text)
        for name in (text, text.upper(), text.casefold(), decomposed):
            assert keys.setdefault(first_release.folded(name), clash_key(name)) == clash_key(name)


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("Chloé 🦊", "Chloé 🦊"),
        ("Ana\U0001fa77", "Ana"),
        ("Ana \U0001fa77 B", "Ana B"),
        ("花\u3000子", "花 子"),
        ("گل\u200cناز", "گلناز"),
        ("❤\ufe0f", "❤"),
        ("\U0001fa77", "Player"),
        ("You\U0001fa77", "Player"),
    ],
)
def test_old_spellings(name, spelling):
    assert old_spelling(name) == spelling


def test_old_titles():
    assert old_title("Ana\U0001fa77's table") == "Ana's table"
    assert old_title("\U0001fa77") == "Skull"
