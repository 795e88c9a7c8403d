"""Earlier releases, as real processes: 1.x must update, 2.0.0 shares a table, and their games are finished."""

import json

import pytest

from tests import releases
from tests.processes import finish, run

NAMES = ("Ana", "Ben", "Chloé")


@pytest.fixture(scope="module", params=releases.COMMITS)
def old(request):
    return releases.release(request.param)


of_protocol_1 = pytest.mark.parametrize("old", ["1.0.0", "1.1.0"], indirect=True)


@pytest.mark.slow
@of_protocol_1
def test_an_old_guest_is_told_to_update(room, old):
    room.host()
    error = room.join("Ben", **old.options).wait("error", code="version")
    assert "Update skull-p2p on this computer" in error["message"]


@pytest.mark.slow
@of_protocol_1
def test_a_guest_at_an_old_table_is_told_that_its_host_must_update(room, old):
    room.host(**old.options)
    assert "Ask the host to update" in room.join("Ben").wait("error", code="version")["message"]


@pytest.mark.slow
def test_a_locked_game_that_an_old_release_left_unfinished_is_finished_and_played_again(room, old):
    locked = {"SKULL_P2P_PASSWORD": "pässword"}
    before = room.table("--password", guest_flags=["--password"], bots=1, **old.options, **locked)
    for player in before:
        player.wait_for_links(2)
    for player in before:
        player.autoplay(until_round=2)
    for player in before:
        player.wait("round", round=2)
        player.wait_for_prompt()
    for player in before:
        assert player.end_input() == 0

    after = [room.start(name, "resume") for name in NAMES]
    for then, now in zip(before, after, strict=True):
        now.wait("caught-up")
        assert now.wait_for_prompt() == then.prompt | {"seat": then.seat}
    room.join("Eve").wait("error", code="password-needed")
    winner = finish(*after)["winner"]
    for then, now in zip(before, after, strict=True):
        assert now.story[: len(then.story)] == then.story
        for env in ({}, old.env):
            audit = run(now.home, "audit", "--json", now.wait("started")["transcript"], **env)
            report = json.loads(audit.stdout)
            assert (report["verdict"], report["winner"]) == ("fair", winner)

    for player in after:
        player.type("rematch")
    finish(*after, game=2)


@pytest.mark.slow
@pytest.mark.parametrize("is_old", [(1, 0, 1, 0), (0, 1, 0, 1)], ids=["old host", "new host"])
def test_2_0_0_shares_a_match_with_a_drop_a_kick_and_a_hand_over(room, is_old):
    options = [releases.release("2.0.0").options if each else {} for each in is_old]
    players = [room.host("--match", 2, **options[0])]
    for name, each in zip(("Ben", "Chloé", "Dev"), options[1:], strict=True):
        players.append(room.join(name, **each))
        players[-1].wait("lobby")
    ana, ben, chloe, dev = players
    mal = room.join("Mal")
    ana.wait("lobby", players=[*NAMES, "Dev", "Mal"])
    ana.type("kick Mal"), ana.type("start")
    mal.wait("error", code="kicked")
    for player in players:
        player.wait_for_links(3)
    dev.kill()
    for player in players[:3]:
        player.wait("away", seat=4)
        player.type("drop 4")
    finish(ana, ben, chloe)

    ben.type("rematch"), chloe.type("rematch"), ana.type("quit")
    ben.wait("lobby", players=["Ben", "Chloé"], hosting=True)
    ben.type("bot"), ben.type("start")
    finish(ben, chloe, game=2)
    ben.type("rematch"), chloe.type("rematch")
    lobbies = [each.wait_for(lambda e: e["event"] == "lobby", "over", 2) for each in (ben, chloe)]
    assert lobbies[0]["score"] == lobbies[1]["score"] and sum(lobbies[0]["score"].values()) == 2
