"""The main job: real processes across a bridge, with no address given, for a whole evening."""

import json
import signal

import pytest

from tests.processes import run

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
