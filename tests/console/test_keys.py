"""Only a key that is meant makes a move. The clock here is a number, so the gaps are exact."""

import pytest

from skull_p2p.console.input.layouts import latin
from skull_p2p.console.screen.terminal.rhythm import GRACE, OTHER_KEY
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Drop, GiveUp, Kick, Start, Unkick
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face, Pass, Place
from tests.console.seen import Screen, at_table, lobby, roster

FLOWER, SKULL = Place(Face.FLOWER), Place(Face.SKULL)
MOVES = (FLOWER, SKULL, Bid(1), Bid(2), Bid(3))
WORDS = "sure? so ok fine pass! 2much dy qy q2 q1 ky hs xs vs yes 1st f1 sss ssh ff2 ad3 nope"


def asked_again(screen, *moves):
    screen.take(nt.Answered(), nt.Prompt(moves, Hand(), 1))


def test_a_lone_key_is_shown_as_pending_and_then_played():
    screen = at_table(*MOVES)
    screen.type_keys("s", 0)
    screen.wait(GRACE - 0.01)
    assert not screen.sent and "place your skull" in screen.text() and "Esc" in screen.text()
    screen.wait(0.02)
    assert screen.sent == [SKULL]


def test_enter_plays_it_at_once():
    screen = at_table(*MOVES)
    screen.type_keys(["2", "enter"], 0.05)
    assert screen.sent == [Bid(2)]


@pytest.mark.parametrize("key", ["escape", "f", "left", "backspace", "q", " ", OTHER_KEY, Bid(1)])
def test_any_other_key_takes_it_back_and_does_nothing_else(key):
    screen = at_table(*MOVES)
    screen.type_keys(["s", key], 0.3)
    screen.wait(5)
    assert (screen.sent, screen.state.panel) == ([], None) and "Taken back" in screen.text()


def test_with_confirm_a_move_waits_for_enter():
    screen = at_table(*MOVES)
    screen.state.confirms = True
    screen.press("f")
    screen.wait(60)
    assert not screen.sent and "Enter" in screen.text()
    screen.press("enter")
    assert screen.sent == [FLOWER]


def test_a_pending_move_does_not_answer_the_next_question():
    screen = at_table(*MOVES)
    screen.type_keys("s", 0)
    screen.take(nt.Cancelled(out_of_time=True), nt.Prompt(MOVES, Hand(), 1))
    screen.wait(5)
    assert not screen.sent


@pytest.mark.parametrize("gap", [0, 0.08, 0.25, 0.45])
@pytest.mark.parametrize("word", [word for word in WORDS.split() if len(set(word)) > 1])
def test_a_word_makes_no_move_and_agrees_to_nothing(word, gap):
    screen = at_table(*MOVES, Pass())
    screen.take(nt.Voted((3,), 2))
    screen.type_keys([*word, " ", *"is", "enter"], gap)
    screen.wait(5)
    assert not screen.sent


@pytest.mark.parametrize("word", ["sure?", "so", "wow"])
def test_typing_gets_a_hint_about_t(word):
    screen = at_table(*MOVES)
    screen.type_keys(word, 0.15)
    screen.wait(5)
    assert not screen.sent and "press t" in screen.text()


@pytest.mark.parametrize("key", ["f", FLOWER])
def test_a_double_press_or_click_is_one_move(key):
    screen = at_table(FLOWER, SKULL)
    screen.type_keys([key, key], 0.12)
    screen.wait(1)
    asked_again(screen, *MOVES)
    screen.wait(5)
    assert screen.sent == [FLOWER]


@pytest.mark.parametrize("delay", [0.25, 0.45])
def test_a_held_key_makes_no_move(delay):
    screen = at_table(*MOVES)
    screen.type_keys("ff", delay)
    for _ in range(90):
        screen.wait(0.033)
        screen.hit("f")
    screen.wait(5)
    assert not screen.sent


@pytest.mark.parametrize("late_by", [-0.2, 0.05, 0.25])
def test_a_key_that_was_meant_to_skip_the_suspense_makes_no_move(late_by):
    screen = at_table()
    for notice in (ev.Flipped(2, Face.SKULL), nt.Prompt((FLOWER, SKULL), Hand(), 1)):
        screen.notify(notice)
    while screen.state.pacer.busy:
        due = screen.state.pacer.until
        screen.wait(due - screen.now + min(late_by, 0))
        if late_by < 0:
            break
    screen.wait(max(late_by, 0))
    screen.hit("s")
    screen.wait(5)
    assert screen.view.prompt and not screen.sent
    screen.press("s")
    assert screen.sent == [SKULL]


@pytest.mark.parametrize(
    ("line", "question", "key", "command"),
    [
        ("drop 2", "Go on without Ben?", "y", Drop((2,))),
        ("leave", "Step away, or leave?", "2", GiveUp()),
    ],
)
def test_dropping_and_leaving_ask_first_even_when_typed(line, question, key, command):
    screen = at_table()
    screen.obey(line)
    assert question in screen.text() and not screen.sent
    screen.press(key)
    assert screen.sent == [command]


def test_a_kick_asks_first_and_can_be_undone():
    screen = Screen(lobby("Ana", "Ben", "Chloé"))
    screen.press("k", "2")
    assert "Remove Ben from the table?" in screen.text() and not screen.sent
    screen.press("y")
    screen.take(lobby("Ana", "Chloé", barred=("Ben",)))
    screen.press("k", "u", "1")
    assert screen.sent == [Kick(roster(12).player(2).key), Unkick("Ben")]


@pytest.mark.parametrize(
    ("sent", "key"),
    [
        ("а", "f"),
        ("Ы", "s"),
        ("і", "s"),
        ("φ", "f"),
        ("ｆ", "f"),
        ("２", "2"),
        ("٢", "2"),
        ("F", "f"),
    ],
)
def test_other_layouts_give_the_key_in_the_same_place(sent, key):
    assert latin(sent) == key


def test_a_layout_that_is_not_known_is_told_why():
    screen = at_table(*MOVES)
    screen.press(latin("כ"))
    assert "Latin layout" in screen.prose() and not screen.sent


def test_typed_help_lists_the_commands():
    screen = at_table()
    screen.obey("help")
    assert all(word in screen.text(80, 60) for word in ("drop SEAT", "say TEXT", "links", "leave"))


@pytest.mark.parametrize("keys", ["vs", "vf", ["o", "backspace", "s"], "da", "ma"])
def test_a_word_of_two_letters_does_nothing(keys):
    screen = at_table(*MOVES, seats=12)
    screen.type_keys(keys, 0.15)
    screen.wait(5)
    assert not screen.sent and not screen.view.muted


@pytest.mark.parametrize(
    ("keys", "line"),
    [("t", "wait for Dev"), ("t", ""), (":", "leave"), (["?", "enter"], None), ("aa", None)],
)
def test_a_stray_enter_neither_starts_nor_closes_the_table(keys, line):
    screen = Screen(lobby("Ana", "Ben", "Chloé"))
    screen.type_keys(keys, 0.15)
    if line is not None:
        screen.wait(3)
        screen.on_line(line)
    screen.wait(0.15)
    screen.hit("enter")
    screen.wait(5)
    assert not {Start(), GiveUp()} & set(screen.sent)


def test_an_enter_that_just_misses_a_grace_does_not_start_the_game():
    screen = Screen(lobby("Ana", "Ben", "Chloé", "Dev"))
    screen.press("k", "2")
    screen.type_keys(["y", "enter"], GRACE + 0.05)
    assert screen.sent == [Kick(roster(12).player(2).key)]
