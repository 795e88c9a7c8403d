"""The main job: real processes across a bridge, with no address given, for a whole evening."""

import json
import re
import signal
import time

import pytest

from tests.processes import eventually, finish, run
from tests.screen.terminal import ENTER, Terminal

FIRST = {"SKULL_P2P_PASSWORD": "swordfish"}
SECOND = {"SKULL_P2P_PASSWORD": "open sesame"}


def rematch(*players):
    for player in players:
        player.stop_playing()
        player.type("rematch")


def start_when_seated(host, *names):
    def fits(event):
        return event["event"] == "lobby" and event["hosting"] and {*event["players"]} == {*names}

    games = len(host.all("started"))
    host.wait_for(fits, after="started" if games else None, count=games)
    host.type("start")
    return host.wait("started", games + 1)["game"]


def play(game, *players):
    # A game between scripts is over in less time than a latecomer's program takes to start.
    for player in players:
        player.wait("started", game=game)
    for seed, player in enumerate(players):
        player.autoplay(seed=seed)
    for player in players:
        player.wait_for(
            lambda event: event["event"] == "over", "started", len(player.all("started"))
        )
    assert all(player.story == players[0].story for player in players)


@pytest.mark.slow
def test_three_games_through_a_crash_a_knock_a_kick_a_new_password_and_a_host_who_sleeps(room, lan):
    names = ("Ana", "Ben", "Chloé", "Dev", "Mal", "Emi", "Femi")
    computers = {name: lan.computer() for name in names}

    def arrive(name, verb, *flags, at=None, **options):
        return room.start(name, verb, *flags, **computers[at or name].options, **options)

    ana = arrive("Ana", "host", "--password", **FIRST)
    ana.wait("lobby")
    guests = []
    for name in ("Ben", "Chloé", "Dev", "Mal"):
        guests.append(arrive(name, "join", "--password", **FIRST))
        guests[-1].wait("lobby")
    ben, chloe, dev, mal = guests

    # The first lobby's host crashes. Ben takes over, with the password that he typed.
    ana.kill()
    first = start_when_seated(ben, "Ben", "Chloé", "Dev", "Mal")
    play(first, *guests)
    rematch(*guests)
    ben.wait_for(lambda event: len(event.get("players", ())) == 4, after="over")
    for line in ("set password off", "set door ask"):
        ben.type(line)
    ben.wait("lobby", door="ask")
    emi = arrive("Emi", "join")
    emi.wait("no-lobby", reason="knocking")
    ben.wait("knock", name="Emi")
    ben.type("admit Emi")

    ben.type("kick Mal")
    ben.type("set password open sesame")
    assert mal.wait("error", code="kicked") and mal.exit_code() == 1
    friends = ben, chloe, dev, emi
    second = start_when_seated(ben, "Ben", "Chloé", "Dev", "Emi")
    tries = [arrive("Max", "join", "--password", at="Mal", **FIRST)]
    tries[0].wait("error", code="wrong-password")
    play(second, *friends)

    # Ben's lid closes on the result. Chloé hosts, and he wakes in the third game.
    ben.process.send_signal(signal.SIGSTOP)
    rematch(*friends[1:])
    third = start_when_seated(chloe, "Chloé", "Dev", "Emi")
    tries.append(arrive("Moe", "join", "--password", at="Mal", **SECOND))
    tries[1].wait("no-lobby", reason="knocking")
    ben.process.send_signal(signal.SIGCONT)
    rematch(ben)
    ben.wait("started", game=third, seat=None)
    ben.wait("knock", name="Moe")
    ben.type("refuse Moe")
    tries[1].wait("error", code="turned-away")
    computers["Chloé"].ip("address flush dev wlan0", "address add 10.77.0.99/24 dev wlan0")
    femi = arrive("Femi", "join", "--password", **SECOND)
    play(third, *friends, femi)

    rematch(*friends[1:])
    lobby = femi.wait_for(lambda event: len(event.get("players", ())) == 5)
    assert (lobby["players"][0], lobby["locked"], sum(lobby["score"].values())) == ("Ben", True, 3)
    assert not any(each.all("lobby") or each.all("started") for each in tries)
    for player in (*friends, mal, femi):
        for started in player.all("started"):
            report = json.loads(run(player.home, "audit", "--json", started["transcript"]).stdout)
            assert (report["game"], report["verdict"]) == (started["game"], "fair")


def greedy(moves, _):
    """With flowers on every mat, the highest bid wins."""
    bids = [move for move in moves if move.startswith("bid")]
    return bids[-1] if bids else "place flower" if "place flower" in moves else moves[0]


def meek(moves, _):
    return next((move for move in ("pass", "place flower") if move in moves), moves[0])


def play_meekly(console):
    console.play(
        "WINNER",
        lambda keys, _: next(k for k in ("p", "f", *keys) if k in keys),
    )


def last_lobby(player):
    return player.all("lobby")[-1]


@pytest.mark.slow
@pytest.mark.timeout(420)
def test_a_match_in_which_the_host_sleeps_a_guest_goes_back_and_everyone_stays_on_a_result(
    room, lan
):
    computers = [lan.computer() for _ in range(4)]
    flags = "--name", "Ana", "--match", 2, "--no-hide"
    ana = Terminal(room.folder / "Ana", "host", *flags, **computers[0].options)
    try:
        ana.wait("Friends on this Wi-Fi")
        guests = []
        for name, computer in zip(("Ben", "Cleo", "Dev"), computers[1:], strict=True):
            guests.append(room.start(name, "join", **computer.options))
            guests[-1].wait("lobby")
        ben, cleo, dev = guests

        # Cleo takes the first game. Dev's Wi-Fi drops in it, and he calls it off too soon.
        ana.wait("Dev")
        ana.tap(ENTER, "Your move")
        dev.wait_for_links(3)
        computers[3].drop_incoming()
        dev.wait("away", count=3)
        dev.type("abandon")
        dev.wait("abandoned")
        computers[3].clear_rules()
        dev.wait("awaited", on=True)
        dev.type("resume")
        for guest in guests:
            guest.autoplay(choose=greedy if guest is cleo else meek)
        play_meekly(ana)

        # Two minutes of talk, with one guest who is ready, move nothing.
        ben.type("rematch")
        until = time.monotonic() + 120
        while time.monotonic() < until:
            ana.read(1)
        assert not any(guest.all("lobby-moved") for guest in guests)

        # Ana sleeps through the second game, which Ben hosts and Cleo wins too.
        ana.process.send_signal(signal.SIGSTOP)
        cleo.type("rematch"), dev.type("rematch")
        ben.wait("lobby", players=["Ben", "Cleo", "Dev"], hosting=True)
        ben.type("start")
        for guest in guests:
            assert guest.wait("match")["winner"] == "Cleo"
            guest.type("rematch")
        ana.process.send_signal(signal.SIGCONT)
        ana.wait("Press \\+ to see")
        ana.tap("+", "Accept")
        ana.tap("y", "Cleo takes the match")
        ana.tap("r", "Dev")
        ana.tap(":", "Command")
        ana.press("score" + ENTER)
        assert re.search(r"Cleo has won 2 games\.", ana.wait("This evening").string)
        for guest in guests:
            assert eventually(lambda guest=guest: len(last_lobby(guest)["players"]) == 4)
            assert last_lobby(guest)["score"] == {"Cleo": 2}
    finally:
        ana.close()
    transcripts = [*room.folder.glob("*/games/*.skull")]
    assert len(transcripts) == 7
    for path in transcripts:
        assert json.loads(run(room.folder, "audit", "--json", path).stdout)["verdict"] == "fair"


@pytest.mark.slow
def test_after_a_closed_terminal_host_resume_and_the_menu_point_to_the_table_that_is_on(room, lan):
    here, there = lan.computer(), lan.computer()
    ana = room.start("Ana", "host", "--players", 3, "--bots", 1, "--bot-delay", 0, **here.options)
    ana.wait("lobby")
    ben = room.start("Ben", "join", **there.options)
    finish(ana, ben)
    assert eventually(lambda: not any(ana.home.glob("games/*.secret")))
    ana.kill(), ben.type("rematch")
    ben.wait("lobby", hosting=True)
    resumed = run(ana.home, "resume", **here.options)
    assert "Ana's table is still on: to go back to it, run `skull-p2p join`" in resumed.stderr
    menu = Terminal(ana.home, **here.options)
    try:
        menu.wait("Join again: Ana's table")
    finally:
        menu.close()
    again = room.start("Ana", "host", "--table", "Another name", **here.options)
    assert there.address in again.wait("error", code="another-table")["message"]
