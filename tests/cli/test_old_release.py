"""Releases 1.0.0 and 1.1.0, as real processes: they are told to update, and their games are finished."""

import json

import pytest

from tests import releases
from tests.processes import finish, run

NAMES = ("Ana", "Ben", "Chloé")


@pytest.fixture(scope="module", params=releases.COMMITS)
def old(request):
    return releases.release(request.param)


@pytest.mark.slow
def test_an_old_guest_is_told_to_update(room, old):
    room.host()
    error = room.join("Ben", **old.options).wait("error", code="version")
    assert "Update skull-p2p on this computer" in error["message"]


@pytest.mark.slow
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
