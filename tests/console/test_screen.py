"""What the full screen shows, tested with no terminal."""

import re
from copy import copy
from dataclasses import replace

import pytest

from skull_p2p.console.input import lobby_menus, menus, verbs
from skull_p2p.console.pacing import Held, Pacer
from skull_p2p.console.screen.draw import panels
from skull_p2p.console.screen.terminal.spans import Size, width_of
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import AddBot, Drop, GiveUp, Kick, Point, Say, Start, StepAway
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face, Flip, Pass
from tests.console.seen import Screen, at_table, lobby, notices_of_a_game, roster, said

FLOWER, SKULL = Face.FLOWER, Face.SKULL
MENUS = [
    menus.TAUNT,
    menus.MUTE,
    menus.DROP,
    menus.QUIT,
    menus.AUTO,
]
MENUS += [each for each in vars(lobby_menus).values() if isinstance(each, menus.Menu)]


@pytest.mark.slow
@pytest.mark.parametrize("seats", [3, 4, 6, 7, 12])
def test_at_80_by_24_every_moment_shows_every_seat_the_last_event_and_what_to_press(seats):
    screen = Screen()
    for notice in notices_of_a_game(seats):
        screen.take(notice)
        if screen.view.lobby or not isinstance(notice, nt.Status | ev.Over):
            continue
        rows, text = screen.rows(), screen.text()
        assert len(rows) == 24 and max(map(width_of, rows)) <= 80, text
        label = "{1}" if screen.view.result else "{0} {1}"
        named = [label.format(seat.number, seat.name[:3]) in text for seat in screen.view.seats]
        assert all(named), text
        assert screen.view.history[-1].text.split()[-1] in text and "q quit" in text, text
        if screen.view.prompt:
            clicks = {span.click for row in rows for span in row if not isinstance(span.click, str)}
            legal = set(screen.view.prompt.moves)
            assert clicks <= legal and (clicks == legal or len(legal) > 12), text


@pytest.mark.parametrize(
    "size", [(1, 1), (12, 4), (30, 8), (50, 14), (60, 20), (100, 30), (250, 70)]
)
def test_every_screen_and_panel_draws_at_any_size(size):
    screen = Screen()
    for index, notice in enumerate(notices_of_a_game(7)):
        screen.take(notice)
        if index % 37 == 0:
            view = screen.view
            showing = [menus.boast(view)] if view.game else []
            showing += [menus.reveal(view)] if view.result else []
            for panel in (None, *MENUS, *showing, *panels.PAGES):
                screen.state.panel = panel
                assert len(screen.rows(*size)) <= max(size[1], 3)


def test_a_bid_that_would_flip_your_own_skull_is_warned_of():
    for bottom, then in ((SKULL, "1 safe, then your skull"), (FLOWER, "2 safe, then the others")):
        assert then in at_table(Bid(1), Bid(2), hand=Hand(3, 1, (bottom, FLOWER))).text()


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        (["2"], Bid(2)),
        (["1", "2"], Bid(12)),
        (["1", "enter"], Bid(1)),
        (["left", "enter"], Pass()),
        (["1", "escape", "p"], Pass()),
    ],
)
def test_keys_choose_among_many_bids(keys, move):
    screen = at_table(*map(Bid, range(1, 14)), Pass(), seats=12)
    screen.press(*keys)
    assert screen.sent == [move]


def test_a_mat_can_be_clicked_only_if_it_can_be_flipped():
    screen = at_table(Flip(3))
    assert {span.click for row in screen.rows()[:12] for span in row} == {"", Flip(3)}
    screen.press(Flip(2), Flip(3))
    assert screen.sent == [Point(3), Flip(3)]


@pytest.mark.parametrize(
    ("keys", "command"),
    [("q1", StepAway()), ("q2", GiveUp()), ("j6", Say("Well played.")), ("d3", Drop((3,)))],
)
def test_menus(keys, command):
    screen = at_table()
    screen.press(*keys)
    assert (screen.sent, screen.state.panel) == ([command], None)


def test_the_lobbys_keys_and_the_line_for_talk():
    screen = Screen(lobby("Ana", "Ben", "Chloé"))
    assert "Enter  start    b  add a bot    a  seats" in screen.text()
    screen.press("b", "k", "2", "y")
    screen.press("enter", "t")
    screen.on_line("Hi  There")
    assert screen.sent == [AddBot(), Kick(roster(12).player(2).key), Start(), Say("Hi  There")]


def test_h_hides_and_shows_and_each_is_reported():
    screen = at_table()
    screen.press("h", "h")
    assert screen.hidings == [True, False]


def test_no_key_has_two_meanings_at_once():
    screen = Screen()
    for notice in notices_of_a_game(3):
        screen.take(notice)
        live = [each for each in verbs.VERBS if each.key and each.when(screen.view)]
        keys = [name for name, _ in {(each.key.name, each.key.menu or each.name) for each in live}]
        assert len(keys) == len(set(keys)) and not set(keys) & set("fsp0123456789")


@pytest.mark.parametrize("panel", [None, *panels.PAGES])
def test_drawing_changes_nothing(panel):
    screen = at_table()
    screen.state.panel, screen.state.scroll = panel, 500
    before = copy(screen.state)
    screen.rows()
    assert screen.state == before and not any(screen.view.game.reads.counts.values())


@pytest.mark.parametrize(
    ("opens", "away", "back"),
    [("end", "pageup", "pagedown"), ("l", "up", "down"), ("?", "down", "up")],
)
def test_scrolling_past_the_end_does_not_have_to_be_undone(opens, away, back):
    screen = at_table()
    screen.take(*(said(3, "Chloé", f"line {number}") for number in range(30)))
    screen.size = lambda: Size(50, 16)
    screen.press(opens, *[away] * 60)
    at_the_end = screen.text(50, 16)
    screen.press(back)
    assert screen.text(50, 16) != at_the_end


def test_d_asks_before_it_agrees_to_a_standing_proposal():
    screen = at_table()
    screen.take(nt.Voted((3,), 2))
    assert "Press d to agree" in screen.text()
    screen.press("d")
    assert "Go on without Chloé?" in screen.text() and not screen.sent
    screen.press("y")
    assert (screen.sent, screen.state.panel) == ([Drop((3,))], None)


def test_the_history_tells_a_leaver_from_a_drop_and_a_move_made_by_the_clock():
    screen = at_table(seats=4)
    screen.take(nt.Left(2), ev.Dropped(2), ev.Dropped(3), nt.Cancelled(out_of_time=True))
    assert all(
        part in screen.text() for part in ("Ben has left", "goes on without Chloé", "Time ran out")
    )


def test_talk_cannot_pass_for_the_games_own_lines_and_can_be_muted_and_scrolled():
    screen = at_table()
    screen.take(said(2, "Ben", "x" * 70 + " Ben wins the game with two challenges!"))
    screen.wait(6)  # the bubble goes
    assert all(
        re.search(" │ [^│]*(Ben wins|xxx)", line[18:])
        for line in screen.text().splitlines()
        if "Ben wins" in line or "xxx" in line
    )
    screen.press("m", "2")
    screen.take(
        said(2, "Ben", "muted"), *(said(3, "Chloé", f"line {number}") for number in range(20))
    )
    assert "Round 1." not in screen.text() and all(
        line.text != "muted" for line in screen.view.history
    )
    screen.press(*["pageup"] * 9)
    assert "Round 1." in screen.text()


def test_the_screen_counts_down_a_turn_and_up_an_absence_and_says_when_nobody_can_be_dropped():
    screen = at_table(Bid(1), turn_ms=30_000)
    screen.take(nt.Away(2))
    assert all(part in screen.text(now=12) for part in ("18s left", "away 12s", "press d"))
    screen.take(replace(screen.view.game.status, majority=False))
    assert "call the game off" in screen.text()


def test_reads_count_what_was_public():
    screen = at_table()
    screen.take(ev.BidMade(2, 1), ev.Passed(3), ev.Challenger(2, 1), ev.Flipped(2, SKULL))
    screen.take(
        ev.Challenger(1, 3),
        ev.Flipped(1, FLOWER),
        ev.Flipped(2, FLOWER, forfeit=True),
        ev.Flipped(3, SKULL),
    )
    assert {seat: +counts for seat, counts in screen.view.game.reads.counts.items()} == {
        1: {"flowers": 1, "failed": 1},
        2: {"bids": 1, "bluffs": 1, "caught": 1, "failed": 1},
        3: {"passes": 1, "traps": 1},
    }


def test_flips_come_one_at_a_time_and_a_key_skips_them():
    screen = at_table()
    screen.take(ev.Challenger(1, 3))
    pacer, flips = Pacer(screen.view), [ev.Flipped(seat, FLOWER) for seat in (1, 2, 3)]
    for flip in flips:
        pacer.add(flip, 0)
    assert (list(pacer.release(0)), pacer.mat) == ([], 1)
    assert list(pacer.release(pacer.until)) == [Held(flips[0], 0)]
    assert [held.notice for held in pacer.release(1, skip=True)] == flips[1:] and not pacer.busy


@pytest.mark.parametrize("in_the_toss", [False, True])
def test_a_cheat_is_named_on_the_screen(in_the_toss):
    screen = Screen(*notices_of_a_game(3)[:1]) if in_the_toss else at_table()
    screen.take(nt.Cheat(2, "Ben", "moved out of turn"))
    assert "Cheating! Ben (seat 2) moved out of turn." in screen.text()
