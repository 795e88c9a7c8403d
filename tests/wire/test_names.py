import hashlib
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from skull_p2p.console.words.naming import checked_name
from skull_p2p.errors import UsageError
from skull_p2p.wire.names import (
    can_show,
    clash_key,
    clashes,
    clean,
    clean_title,
    folded,
    is_title,
    name_problem,
)
from tests.wire.samples import WALES, texts

NAMES = [
    *["Chloé", "花子", "Mary Ann", "O'Neil", "<b>{0}%s", "🦊", "محمد", "น้ำผึ้ง", "민준"],
    *["گل\u200cناز", "Ana\U0001fa77", "\U0001fa77", "❤\ufe0f", "👍🏽", "🇺🇦", WALES],
    *["👩🏽\u200d🚀", "🏳\ufe0f\u200d🌈", "🙂\u200d↔\ufe0f", "Al 1\ufe0f\u20e3", "葛\U000e0100城"],
    *["लक्\u200dष्मी", "ශ්\u200dරී", "അര്\u200dജുന്\u200d", "র\u200d্যাব", "ကျော်", "မြှော်"],
]


@pytest.mark.parametrize("name", NAMES)
def test_names_that_people_have_are_taken(name):
    assert checked_name(f"  {name} ") == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("花\u3000子", "花 子"),
        ("\u00a0Mary\u202f Ann", "Mary Ann"),
        ("Chloe\u0301", "Chloé"),
        ("\ufe0fAna\ufe0f ❤\ufe0f\ufe0f", "Ana ❤\ufe0f"),
    ],
)
def test_a_typed_name_is_tidied(typed, name):
    assert checked_name(typed) == name


@pytest.mark.parametrize(
    "name",
    [
        *["", "7", "x" * 21, "x" * 900, "a\x1b[2J", "a\u202eb", "a\u200bb", "a\u2028b", "\udcff"],
        *["You", "Ben: hi", "Ben wins. Al", "Ben wins.\u3000Al", "Al (you)", "You\ufe0f"],
        *["B\u200den", "Ben\u200c", "Ben\U000e0061", "\u3164", "x" + "\u0301" * 4, "a\ue000"],
        "ب\u064e\u064e\u200d\u064e\u064e",
    ],
    ids=lambda name: ascii(name[:20]),
)
def test_names_that_could_deceive_are_refused(name):
    with pytest.raises(UsageError, match="--name"):
        checked_name(name)


@pytest.mark.parametrize(
    "talk",
    [*NAMES, "ok \U0001fa77", "ok 👩\u200d🚀", "نمی\u200cدانم", "oui\u202f!", "花\u3000子"],
)
def test_talk_comes_through_whole(talk):
    assert clean(talk) == talk
    assert can_show(talk)


def test_a_cut_strands_no_joiner_or_tag():
    assert clean("a👩\u200d🚀", 3) == "a👩"
    assert clean(WALES, 5) == WALES[0]
    assert clean_title("🦊" * 22 + "👩\u200d🚀") == "🦊" * 22 + "👩"


@given(st.text(st.characters() | st.sampled_from("\x1b\x07\x9b\u202e\u2028\u200d\u0301\n")))
def test_cleaned_text_is_one_line_that_can_be_shown(text):
    line = clean(text)
    assert can_show(line)
    assert len(line) <= 200
    assert len(line.splitlines()) <= 1


def test_cleaning_twice_changes_nothing():
    for text in texts(2000):
        for length in (5, 200):
            assert clean(clean(text, length), length) == clean(text, length)
        assert is_title(clean_title(text)) or not clean(text)
        assert len(clean_title(text).encode()) <= 96


def test_every_python_gives_the_same_verdicts():
    verdicts = [
        (clean(text), str(name_problem(text)), folded(text), clash_key(text))
        for text in texts(2000)
    ]
    assert hashlib.sha256(ascii(verdicts).encode()).hexdigest()[:16] == "54d8acd82d8e08a8"


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        *[("Ben", twin) for twin in ["BEN", "Bén", "Ｂｅｎ", "Bеn", "Вen", "Βen", "Beո", "Ᏼen"]],
        *[("Ben", twin) for twin in ["𝐁𝐞𝐧", "𝚩en", "ꓐen", "Ben\U000e0100", "Ben \U0001d159"]],
        *[("Ian", twin) for twin in ["Іan", "Ιan", "ǀan", "1an"]],
        *[("Alex", "AIex"), ("alex", "AIеx"), ("Bill", "BiIІ"), ("Ian", "lan"), ("aiex", "AIex")],
        *[("Ned", "Νed"), ("Eva", "Eνa"), ("Alex", "Aӏex"), ("Bob", "B0b"), ("Max", "Мах")],
        *[("Cleo", "Ϲleo"), ("Søren", "Sören"), ("O'Neil", "O’Neil"), ("You", "Yоu")],
        *[("علي", "علی"), ("گل\u200cناز", "گلناز"), ("❤", "❤\ufe0f"), ("カナ", "ｶﾅ")],
        *[("花 子", "花\u3000子"), ("Ana", "An\U0001e030")],
    ],
)
def test_look_alikes_clash(name, twin):
    assert clashes(name, [twin]) and clashes(twin, [name])


def test_names_that_friends_tell_apart_do_not_clash():
    names = """
        Ian Lan Ali All Mia Mila Bern Bem Al Ai Ana Ана Ned Ved Ana\U0001fa77 Ana\U0001fa75 Берислава Верислава
        राम रमा रीमा रिमा हंस हस ดำ คำ นิด นัด น้อย นอย かな がな ハル バル パル 민준 민주 각가 가까
        士郎 土郎 עידן עידו حسن حسين
    """
    names = names.split()
    assert not [name for place, name in enumerate(names) if clashes(name, names[:place])]


def test_ascii_loads_no_table():
    program = """
import sys
from skull_p2p.console.words.naming import checked_name
from skull_p2p.wire import names
names.clash_key(checked_name("Ana"))
names.clean("ok\\n")
assert not {"skull_p2p.wire.unicode_ranges", "skull_p2p.wire.look_alikes"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=Path(__file__).parents[2])
