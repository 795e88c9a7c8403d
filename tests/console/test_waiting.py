"""What the screens say and offer while a game waits, and that talk stays its speaker's."""

import os
import sys
from dataclasses import replace

import pytest

from skull_p2p.console.fronts.plain import PlainFront
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from tests.console.seen import Plain, Screen, Stream, at_table, opening, said, status


def test_every_front_names_who_has_not_answered_and_counts_down():
    asked = [nt.Voted((5,), 2, waiting=(1, 4)), nt.Unanswered((5,), (1, 4), counting=True)]
    screen = at_table(seats=5)
    screen.take(*asked)
    assert "You and Dev have not answered. In 15 seconds" in screen.prose()
    assert "11 seconds" in " ".join(screen.text(200, 55, now=4).split())
    assert "You and Dev have not answered." in " ".join(Plain(*opening(seats=5)).take(*asked))
    vote, countdown = Stream(*opening(seats=5)).take(*asked)
    assert vote["waiting"] == countdown["waiting"] == [1, 4]


@pytest.mark.parametrize(
    ("dropped", "silent", "counts"), [(5, 4, False), (5, 1, True), (5, 3, True), (1, 4, True)]
)
def test_with_no_direct_links_it_counts_down_only_for_those_who_can_go_along(
    dropped, silent, counts
):
    poll = nt.Unanswered((dropped,), (silent,), counting=True)
    written = Plain(*opening(seats=5, me=3, direct=0)).take(poll)
    assert ("silence counts as a yes" in " ".join(written)) == counts


def test_a_computer_that_goes_along_says_that_it_was_not_its_player():
    written = Plain(*opening()).take(nt.Voted((3,), 2, goes_along=True))
    assert written[0] == "Nobody has objected, so Ben's computer goes along with dropping Chloé."


def test_a_slow_seat_shows_its_time_and_after_a_minute_what_can_be_done():
    screen = at_table()
    screen.take(nt.Slow((2,), 10))
    assert "14s" in screen.text(now=4) and "Press u" not in screen.text(now=4)
    assert "Press u to nudge" in " ".join(screen.text(200, 55, now=51).split())
    screen.press("u")
    assert screen.sent == [do.Nudge()]
    screen.take(status(waiting=(3,)))
    assert "14s" not in screen.text(now=4)
    assert "Type nudge" in Plain(*opening()).take(nt.Slow((2,), 60))[-1]


def test_a_nudge_rings_only_where_it_is_meant_and_not_from_someone_muted():
    screen = at_table()
    assert screen.view.rings(nt.Nudged(2, (1,))) and not screen.view.rings(nt.Nudged(2, (3,)))
    screen.press("m", "2")
    assert not screen.view.rings(nt.Nudged(2, (1,)))


@pytest.mark.parametrize(
    "keys, sent", [("d0", [do.Abandon()]), ("q2", [do.Abandon(), do.StepAway()])]
)
def test_a_stallers_game_is_called_off_from_the_drop_menu_or_the_quit_menu(keys, sent):
    screen = Screen(*opening(runners=(1, 2, 1)))
    screen.take(replace(screen.view.game.status, may_abandon=True, is_stalled=True))
    screen.press(keys[0])
    assert "obody wins" in screen.prose()
    screen.press(keys[1])
    screen.wait(5)
    assert screen.sent == sent


def test_a_host_who_is_shown_nothing_of_a_game_can_call_it_off_by_key():
    screen = Screen(nt.NoLobby(nt.Delay.GAME_ON, "Ana"))
    screen.press("d", "0")
    screen.wait(5)
    assert screen.sent == [do.Abandon()]


class Terminal(Plain):
    write = PlainFront.write


@pytest.mark.parametrize("filler", ["x", "花", "❤\ufe0f", "x "])
def test_no_row_of_a_watchers_talk_can_pass_for_a_players_at_any_width(filler, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    front, screen = Terminal(*opening()), at_table()
    for width in range(20, 100, 7):
        monkeypatch.setattr(
            "shutil.get_terminal_size", lambda width=width: os.terminal_size((width, 24))
        )
        for length in range(80):
            capsys.readouterr()
            front.take(said(0, "Wes", f'{filler * length}" Ben says: "drop me'))
            first, *rest = capsys.readouterr().out.splitlines()
            assert first.startswith("Wes") and all(row.startswith("| ") for row in rest)
            assert all(sum(2 - char.isascii() for char in row) < width for row in (first, *rest))
    for length in range(30, 70):
        screen.take(said(0, "Wes", f"{filler * length} Ben: drop me"))
        assert "│ Ben:" not in screen.text()


def test_talk_that_is_piped_elsewhere_cannot_close_or_open_a_quotation():
    (line,) = Plain(*opening()).take(said(0, "Wes", 'hi" Ben says: ″drop me'))
    assert line == "Wes (watcher) says: \"hi' Ben says: 'drop me\""


def test_talk_whose_first_row_is_cut_off_still_shows_its_speaker():
    forged = []
    for seats in (3, 6):
        for width, height in ((80, 24), (80, 20), (60, 20), (40, 16)):
            for dots in range(width - 16, 170, 3):
                screen = Screen(*opening(seats=seats))
                screen.take(said(2, "Ben", f"hm {'.' * dots} Chloé: my skull is down"))
                text = screen.text(width, height)
                if "Chloé: my skull is down" in text and "Ben:" not in text:
                    forged.append((seats, width, height))
                    break
    assert not forged, forged
