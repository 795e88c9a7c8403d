"""Whole evenings between real processes on loopback."""

import json
import stat
import sys
from pathlib import Path

import pytest

from tests.processes import eventually, finish, run


def test_three_friends_and_a_watcher_play_to_a_result_that_audits_fair(room):
    ana = room.host("--next-leader", "skull-owner", "--min-bid", "own-stack")
    ben = room.join("Ben")
    ana.wait("lobby", players=["Ana", "Ben"])
    ana.type("start")
    ana.wait("error", code="too-few")
    chloe, watcher = room.join("Chloé"), room.join("Wes", verb="watch")
    watcher.wait("lobby", players=["Ana", "Ben", "Chloé"])
    watcher.process.stdin.close()
    ben.type("start")
    ben.wait("error", code="not-host")
    ben.type("bot")
    ana.wait("lobby", players=["Ana", "Ben", "Chloé", "Thorn"])
    ana.type("start")

    started = [player.wait("started") for player in (ana, ben, chloe, watcher)]
    assert [each["seat"] for each in started] == [1, 2, 3, None]
    assert len({(each["game"], each["words"], each["leader"]) for each in started}) == 1
    assert started[0]["bots"] == [4]
    assert started[0]["rules"] == {"next_leader": "skull-owner", "min_bid": "own-stack"}
    assert ben.wait("prompt") == {
        "event": "prompt",
        "moves": ["place flower", "place skull"],
        "hand": {"flower": 3, "skull": 1},
        "stack": [],
        "seat": 2,
    }
    secret = Path(started[1]["transcript"]).with_suffix(".secret")
    assert sys.platform == "win32" or stat.S_IMODE(secret.stat().st_mode) == 0o600

    ben.type("bid 1")
    assert "place flower" in ben.wait("error", code="illegal")["message"]
    chloe.type("say \x1b[2Jtry\u202e mine")
    assert watcher.wait("chat", seat=3)["text"] == "[2Jtry mine"

    over = finish(ana, ben, chloe, watcher)
    assert eventually(lambda: not secret.exists())
    for player in (ana, ben, chloe, watcher):
        assert all(("face" in lost) == (lost["seat"] == player.seat) for lost in player.all("lost"))
    audit = run(ben.home, "audit", "--json", *(each["transcript"] for each in started))
    report = json.loads(audit.stdout)
    assert (audit.returncode, report["verdict"], report["winner"]) == (0, "fair", over["winner"])
    assert (report["events"], report["words"], report["played_here"]) == (
        ana.story,
        started[0]["words"],
        True,
    )
    assert f"{started[0]['players'][over['winner'] - 1]} won" in run(ben.home, "games").stdout
    assert [player.end_input() for player in (ana, ben, chloe)] == [0, 0, 0]
    assert not any(
        word in ben.log.read_text("utf-8") for word in ("flower", "FLOWER", "SKULL", "secret")
    )


def test_the_star_alone_is_enough(room):
    players = room.table(guest_flags=["--no-direct"])
    finish(*players)
    assert all(guest.log.read_text("utf-8").count("link up") == 1 for guest in players[1:])


@pytest.mark.slow
def test_a_latecomer_watches_then_plays_the_rematch_and_the_next_seat_hosts_when_the_host_goes(
    room,
):
    ana, ben, chloe = room.table()
    dev = room.join("Dev")
    dev.wait("caught-up")
    assert dev.seat is None
    finish(ana, ben, chloe, dev)

    for player in (ben, ana, chloe):
        player.type("rematch")
    assert sorted(dev.wait("started", 2)["players"]) == ["Ana", "Ben", "Chloé", "Dev"]
    finish(ana, ben, chloe, dev, game=2)

    ana.type("leave")
    assert ana.exit_code() == 0
    for player in (ben, chloe, dev):
        player.type("rematch")
    assert dev.wait("started", 3)["players"][0] == dev.wait("started", 2)["players"][1]
    finish(ben, chloe, dev, game=3)


@pytest.mark.slow
def test_a_leaver_is_dropped_with_no_poll_and_the_game_goes_on_without_the_host(room):
    ana, ben, chloe, dev = room.table(guests=["Ben", "Chloé", "Dev"])
    for guest in (ben, chloe, dev):
        guest.wait_for_links(3)
    ana.type("leave")
    assert ana.exit_code() == 0
    finish(ben, chloe, dev)
    assert [event["event"] for event in ben.story[:4]] == ["round", "dropped", "void", "round"]
    assert run(ana.home, "resume", "--json").returncode == 1


@pytest.mark.slow
def test_those_who_stay_vote_out_someone_who_vanished_who_later_learns_of_it(room):
    ana, ben, chloe, dev = room.table(guests=["Ben", "Chloé", "Dev"])
    dev.kill()
    ana.wait("away", seat=4)
    ana.type("drop dev")
    ben.wait("vote", seats=[4], by=1)
    ben.type("keep")
    # A `keep` ends every wish that it meets, so nobody asks again until they have heard it.
    for player in (ana, ben, chloe):
        player.wait("kept", seats=[4], by=2)
    for player in (ana, ben, chloe):
        player.type("drop 4")
    ana.wait("dropped", seat=4)

    dev = room.start("Dev", "resume")
    dev.wait("dropped", seat=4)
    finish(ana, ben, chloe, dev)
    assert eventually(lambda: not list(dev.home.glob("games/*.secret")))


def test_turn_time_moves_for_a_silent_player(room):
    ana = room.start("Ana", "practice", "--turn-time", "0.01", "--bot-delay", 0, "--bots", 2)
    ana.wait("over")
    assert len(ana.all("cancelled")) == len(ana.all("prompt")) > 0


@pytest.mark.parametrize(
    ("name", "code", "cure"),
    [
        ("ANA", "name-taken", "--name"),
        ("Ana: wins", "bad-name", "--name"),
        ("12", "bad-name", "letter"),
    ],
)
def test_a_name_that_clashes_or_is_unusable_gets_a_sentence(room, name, code, cure):
    room.host()
    guest = room.join(name, home=room.folder / "guest")
    assert cure in guest.wait("error", code=code)["message"]
    assert guest.exit_code() == (1 if code == "name-taken" else 2)


def test_a_full_table_says_so(room):
    room.host("--bots", 11).wait("lobby")
    guest = room.join("Ben")
    assert "watch" in guest.wait("error", code="full")["message"]
    assert guest.exit_code() == 1


@pytest.mark.slow
def test_a_kick_sticks_and_bars_nobody_else_on_the_machine(room):
    ana = room.host("--no-watchers")
    ben = room.join("Ben")
    ana.wait("lobby", players=["Ana", "Ben"])
    ana.type("kick ben")
    assert ben.wait("error", code="kicked") and ben.exit_code() == 1
    room.join("Ben").wait("no-lobby", reason="knocking")
    room.join("Wes", verb="watch").wait("error", code="no-watchers")
    chloe = room.join("Chloé")
    chloe.wait("lobby", players=["Ana", "Chloé"])
    ana.type("leave")
    chloe.wait("lobby", players=["Chloé"], hosting=True)


def test_a_password_admits_only_those_who_know_it(room):
    right, wrong = {"SKULL_P2P_PASSWORD": "pässword"}, {"SKULL_P2P_PASSWORD": "password"}
    ana = room.host("--password", "--players", 3, **right)
    room.join("Eve").wait("error", code="password-needed")
    room.join("Eve", "--password", **wrong).wait("error", code="wrong-password")
    finish(ana, *(room.join(name, "--password", **right) for name in ("Ben", "Chloé")))
    assert "pässword" not in ana.log.read_text("utf-8")


def test_a_guest_with_a_password_refuses_an_open_table(room):
    room.host()
    room.join("Ben", "--password", SKULL_P2P_PASSWORD="x").wait("error", code="no-password")


def test_a_guest_who_is_refused_exits_with_one_sentence_and_calls_no_more(room):
    ana = room.host("--bots", 11)
    ana.wait("lobby")
    done = run(room.folder / "Ben", "join", f"127.0.0.1:{room.port}", "--plain", "--name", "Ben")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert ana.log.read_text("utf-8").count("link up") == 1


def test_links_names_the_right_people_in_a_rematch_lobby(room):
    ana, ben, chloe = room.table()
    chloe.wait_for_links(2)
    finish(ana, ben, chloe)
    chloe.type("rematch")
    chloe.wait("lobby", players=["Chloé"])
    asked = len(chloe.all("info"))
    chloe.type("links")
    assert "Ana and Ben" in chloe.wait("info", asked + 1)["lines"][0]


def test_names_and_talk_come_through_whole(room):
    ana = room.host()
    names = ["گل\u200cناز", "Ana🩷"]
    guests = [room.join(name, home=room.folder / f"guest{n}") for n, name in enumerate(names)]
    lobby = ana.wait_for(lambda event: len(event.get("players", ())) == 3)
    assert sorted(lobby["players"]) == sorted(["Ana", *names])
    for text in ("ok 🩷", "ok 👩\u200d🚀", "نمی\u200cدانم"):
        guests[0].wait("lobby")
        guests[0].type(f"say {text}")
        ana.wait("chat", text=text)
