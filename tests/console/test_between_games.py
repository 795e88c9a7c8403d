"""Lobbies that move or are slow to come, being left behind, and whom each screen waits for."""

import asyncio
import subprocess
import sys
from dataclasses import replace

import pytest

from skull_p2p.console.fronts.keyboard import Keyboard
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import GoBack, Rematch, StepAway
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Bid
from tests.console.seen import Plain, Screen, Stream, lobby, opening, said, started, status

LOBBY = lobby("Ben", "Ana", "Chloé")
ORIGINS = {
    "start-up": [],
    "lobby": [LOBBY],
    "toss": [LOBBY, nt.Tossing(("Ben",))],
    "game": opening(Bid(1)),
    "catching up": [replace(started(), catching_up=True)],
    "result": [*opening(), ev.Over(2, "challenges")],
}
each_origin = pytest.mark.parametrize("before", ORIGINS.values(), ids=ORIGINS)


def test_seats_with_an_older_version_are_marked():
    older = replace(LOBBY, older=(1, 3))
    assert "Ben (host, older version)" in Screen(older).text()
    assert "Ben, who has an older version, is in seat 1, you are" in Plain().take(older)[-1]
    assert Stream().take(older)[0]["older"] == [1, 3]


def test_seat_1_is_not_the_host_while_the_host_is_waited_for():
    text = Screen(replace(LOBBY, waiting_for="Dev")).text()
    assert "(host)" not in text and "Dev, the host" in text


@each_origin
@pytest.mark.parametrize(
    ("delay", "reason", "words"),
    [
        (nt.Delay.ASKING, "asking", "Waiting for Dev to answer."),
        (nt.Delay.CALLING, "calling", "Trying to reach Dev."),
        (nt.Delay.GAME_ON, "game-on", "Waiting for Dev's game to end."),
    ],
)
def test_no_lobby_takes_the_screen_until_there_is_one(before, delay, reason, words):
    notice = nt.NoLobby(delay, "Dev")
    screen = Screen(*before, notice)
    assert words in screen.text() and "2 Ben" not in screen.text() and "●" not in screen.text()
    screen.press("1", "enter")
    assert screen.sent == []
    screen.take(LOBBY)
    assert words not in screen.text() and "Waiting for Ben to start." in screen.text()
    plain = Plain(*before)
    assert words in plain.take(notice)[0] and words in plain.type("status")[0]
    assert Stream(*before).take(notice) == [{"event": "no-lobby", "reason": reason, "host": "Dev"}]


@pytest.mark.parametrize(
    ("notices", "reads_input"),
    [
        ([nt.NoLobby(nt.Delay.GAME_ON, "")], False),
        ([nt.NoLobby(nt.Delay.CALLING, ""), nt.NoLobby(nt.Delay.ASKING, "")], False),
        ([nt.NoLobby(nt.Delay.ASKING, ""), nt.NoLobby(nt.Delay.GAME_ON, "")], True),
        ([LOBBY, nt.NoLobby(nt.Delay.CALLING, "")], True),
    ],
)
def test_an_empty_input_does_not_end_the_program_while_a_refusal_may_come(notices, reads_input):
    class Empty(Keyboard):
        async def line(self):
            return None

    async def run():
        front = Stream(*notices)
        front._keyboard = Empty()
        task = asyncio.create_task(front.run(lambda: asyncio.sleep(0)))
        await asyncio.sleep(0)
        task.cancel()
        return front.sent

    assert asyncio.run(run()) == ([StepAway()] if reads_input else [])


@pytest.mark.parametrize(
    ("moved", "words"),
    [
        (nt.LobbyMoved("Chloé", False), "Chloé is the host now."),
        (nt.LobbyMoved("", False), "Someone else is the host now."),
        (nt.LobbyMoved("Ana", True), "You are the host now."),
    ],
)
def test_a_lobby_that_moves_says_so(moved, words):
    assert words in Screen(LOBBY, moved, LOBBY).text()
    assert Plain(LOBBY).take(moved) == [words]
    [event] = Stream(LOBBY).take(moved)
    assert event == {"event": "lobby-moved", "host": moved.host or None, "hosting": moved.to_us}


@pytest.mark.parametrize("moves", [(), (Bid(1),)])
def test_someone_left_behind_is_told_how_to_follow_and_nobody_is_blamed(moves):
    notices = [*opening(*moves), status(majority=False), nt.Away(2), nt.Away(3)]
    screen = Screen(*notices)
    screen.press("r")
    assert screen.sent == []
    screen.take(nt.LeftBehind(True))
    assert "Press r to follow them. Your seat here stays saved" in screen.prose()
    assert "call the game off" not in screen.prose() and "press d" not in screen.prose()
    screen.press("r")
    assert screen.sent == [Rematch()]
    screen.take(nt.LeftBehind(False))
    assert "Press r" not in screen.prose()

    [told] = Plain(*notices).take(nt.LeftBehind(True))
    assert all(part in told for part in ("Everyone in reach", "rematch", "resume"))
    assert "Ben" not in told
    events = Stream(*notices).take(*map(nt.LeftBehind, (False, True, True, False)))
    assert events == [
        {"event": "error", "code": "host-elsewhere", "message": told},
        {"event": "no-longer-behind"},
    ]


def test_a_dropped_player_can_ask_for_the_next_game_and_still_sees_the_result():
    screen = Screen(*opening(seats=4), ev.Dropped(1))
    assert " r  rematch" in screen.text()
    screen.press("r")
    assert screen.sent == [Rematch()]
    screen.notify(ev.Over(2, "challenges"))
    screen.notify(LOBBY)
    assert "WINNER" in screen.text()


@each_origin
def test_leaving_is_told_at_once(before):
    screen = Screen(*before)
    screen.notify(nt.Leaving())
    assert "The others are being told" in screen.text()
    assert Plain(*before).take(nt.Leaving()) == ["The others are being told that you are going."]
    assert Stream(*before).take(nt.Leaving()) == [{"event": "leaving"}]


def test_a_game_told_afresh_counts_nothing_twice_and_keeps_who_is_away():
    start, *events, last = opening()
    events += [ev.Scored(2)]
    screen = Screen(start, *events, last, nt.Away(3), nt.Voted((3,), 2))
    before = screen.rows()[:13], screen.rows()[-6:]
    screen.take(replace(start, catching_up=True), *events, nt.CaughtUp())
    assert (screen.rows()[:13], screen.rows()[-6:]) == before


def test_a_vote_names_whom_it_waits_for():
    voting = status(seats=4, voting=True, waiting=(2, 4))
    words = "The table is agreeing how to go on, and waits for Ben and Dev."
    assert words in Screen(*opening(seats=4), voting).text()
    assert Plain(*opening(seats=4)).take(voting, voting) == [words]
    assert words in Stream(*opening(seats=4), voting).type("status")[0]["lines"]


@pytest.mark.parametrize(
    ("notices", "words"),
    [
        ([], "Waiting for the table."),
        ([LOBBY], "Waiting for Ben to start."),
        (ORIGINS["toss"], "Waiting for Ben."),
        (ORIGINS["catching up"], "Catching up"),
        (opening(), "Ben has to add a disc or bid."),
    ],
)
def test_every_screen_says_what_it_waits_for(notices, words):
    screen = Screen(*notices)
    assert words in screen.text()
    screen.press("?")
    assert words in screen.text()
    assert words in " ".join(Plain(*notices).type("status"))


def test_a_watcher_hears_the_talk_in_a_lobby():
    events = Stream().take(lobby("Ben", "Ana", me=None), said(1, "Ben", "hi"))
    assert (events[0]["seat"], events[1]["text"]) == (None, "hi")


def test_the_line_front_ends_do_not_load_the_full_screens_library():
    code = "import sys; from skull_p2p.console.fronts import plain, stream; print(*sys.modules)"
    assert b"prompt_toolkit" not in subprocess.check_output([sys.executable, "-c", code])


def test_a_mute_outlasts_quitting_and_joining_again_and_is_undone_for_both_keys():
    plain = Plain(lobby("Ana", "Ben"))
    plain.type("mute Ben")
    again = lobby("Ana", "Ben")
    ben = again.players[1]._replace(key=b"n" * 32)
    plain.take(lobby("Ana"), replace(again, players=(again.players[0], ben)))
    hello = nt.Said(2, "Ben", "hello", ben.key)
    assert plain.take(hello) == []
    assert plain.type("mute Ben") == ["Ben is heard again."] and plain.take(hello)


def test_one_key_goes_back_to_a_game_that_waits():
    waiting = [*opening(), nt.Abandoned(), nt.NoLobby(nt.Delay.GAME_ON, "Ben"), nt.Awaited(True)]
    screen = Screen(*waiting)
    assert "waits for you" in screen.prose() and "r back to the game" in screen.prose()
    screen.press("r")
    plain = Plain(*waiting)
    assert plain.written[-1] == "Type resume to go back to it."
    plain.type("resume")
    assert screen.sent == plain.sent == [GoBack()]


def test_a_cheat_in_a_toss_is_told_by_seat_alone():
    (line,) = Plain(lobby("Ana", "Ben", "Chloé")).take(nt.Cheat(2, "", "revealed a false value"))
    assert "seat 2" in line and "Ben" not in line
