"""Knocks, a stand-in's changes and marks on seats, on all three front ends."""

from dataclasses import replace

import pytest

from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.rules.moves import Face, Place
from skull_p2p.wire.frames import Starting
from skull_p2p.wire.settings import Watchers
from tests.console.seen import Plain, Screen, Stream, at_table, lobby

DEV, WES = nt.Visitor(b"d", "Dev", True), nt.Visitor(b"w", "Wes", False)
LOBBY = lobby("Ana", "Ben", "Chloé")
THEIRS = LOBBY.settings._replace(lock=bytes(16), watchers=Watchers.NO)
CHANGES = nt.StandIn(b"b", "Ben", ("Dev",), ("Mal",), LOBBY.settings, THEIRS)


def knocks(*visitors):
    return [*map(nt.Knocked, visitors), nt.AtTheDoor(visitors)]


def test_a_knock_leaves_a_pending_move_alone_and_is_answered_from_its_own_key():
    screen = at_table(Place(Face.FLOWER), Place(Face.SKULL))
    screen.now = 100
    screen.hit("f")
    for notice in knocks(DEV):
        screen.hear_notice(notice, 100.1)
    screen.advance(101)
    assert screen.sent == [Place(Face.FLOWER)] and not screen.state.panel
    assert "Press + to answer the door: Dev." in screen.text()


def test_a_later_knock_cannot_come_under_a_key_of_an_open_menu():
    screen = Screen(LOBBY, *knocks(DEV))
    screen.press("+")
    screen.take(*knocks(WES))
    screen.press("y")
    assert screen.sent == [do.AnswerKnock(DEV.key, admit=True)]


def test_twelve_knocks_take_one_row():
    crowd = [nt.Visitor(bytes([number]), f"Caller {number}" * 2, True) for number in range(12)]
    rows = Screen(LOBBY, nt.AtTheDoor(tuple(crowd))).text().splitlines()
    assert ["10 more" in row for row in rows if "Caller" in row] == [True]


@pytest.mark.parametrize("front", [Plain, Stream])
def test_a_knock_is_answered_by_name(front):
    console = front(LOBBY, *knocks(DEV, WES))
    for line in ("admit", "admit zed", "ADMIT d", 'refuse "Wes"'):
        console.type(line)
    assert console.sent == [do.AnswerKnock(DEV.key, True), do.AnswerKnock(WES.key, False)]


def test_a_stand_ins_changes_are_told_whole_before_they_can_be_accepted():
    told = "they let in Dev, kicked Mal, set a password and changed the settings. Nobody may watch."
    plain, screen = Plain(LOBBY), Screen(LOBBY, nt.HostsQuestion(CHANGES))
    assert told in plain.take(nt.HostsQuestion(CHANGES))[0]
    plain.type("accept")
    screen.press("+")
    assert told in screen.prose()
    screen.press("n")
    assert plain.sent + screen.sent == [do.AnswerStandIn(CHANGES, each) for each in (True, False)]


def test_so_are_the_games_that_a_yes_would_add():
    games = nt.StandIn(b"b", "Ben", (), (), THEIRS, THEIRS, ("Ben", "", "Ben"), began_a_game=True)
    told = "they saw Ben win 2 games, saw someone win 1 game and began a game."
    assert told in Plain(LOBBY).take(nt.HostsQuestion(games))[0]


def test_seats_from_one_address_are_marked_and_the_screen_says_why_it_waits():
    marked = replace(LOBBY, same_address=(2, 3), starting=Starting.ON_ENTER)
    assert Screen(marked).text().count("(same address)") == 2
    assert "one address, so the game waits for you" in " ".join(Plain().take(marked))
    assert Stream().take(marked)[0]["same_address"] == [2, 3]
