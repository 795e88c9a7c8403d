"""Today's code and release 1.0.0 at one table, as real processes."""

import json

import pytest

from tests import releases
from tests.processes import finish, run

NEW = {}  # With no options, a player runs the checkout.

each_side_hosts = pytest.mark.parametrize(
    ("host", "guest"),
    [("new", "old"), ("old", "new")],
    indirect=True,
    ids=["new-hosts", "old-hosts"],
)


@pytest.fixture(scope="module")
def old():
    return releases.release("1.0.0")


@pytest.fixture
def versions(old):
    return {"new": NEW, "old": old.options}


@pytest.fixture
def host(request, versions):
    """The options that start the host's version."""
    return versions[request.param]


@pytest.fixture
def guest(request, versions):
    """The options that start the other version."""
    return versions[request.param]


def seated(room, host, *guests):
    """A started game of Ana and her guests, each run with their own options."""
    players = [room.host("--players", 1 + len(guests), **host)]
    for name, options in zip(("Ben", "Chloé", "Dev"), guests, strict=False):
        players.append(room.join(name, **options))
        players[-1].wait("lobby")
    for player in players:
        player.wait("prompt")
    return players


def rematch(*players):
    for player in players:
        player.type("rematch")


def assert_heard(speaker, name, *listeners):
    text = f"{name} never bluffs"
    speaker.type(f"say {text}")
    for listener in listeners:
        listener.wait("chat", name=name, text=text)


def assert_both_versions_audit_fair(old, *players):
    """Each player's transcripts by themselves, or a whole copy would cover for a short one."""
    for player in players:
        transcripts = {event["game"]: event["transcript"] for event in player.all("started")}
        winners = [event["winner"] for event in player.all("over")]
        expected = {
            game: ("fair", winner) for game, winner in zip(transcripts, winners, strict=True)
        }
        for env in (NEW, old.env):
            audit = run(player.home, "audit", "--json", *transcripts.values(), **env)
            reports = [json.loads(line) for line in audit.stdout.splitlines()]
            verdicts = {each["game"]: (each["verdict"], each["winner"]) for each in reports}
            assert verdicts == expected
            assert audit.returncode == 0


@each_side_hosts
def test_a_game_and_a_rematch_with_talk_each_way(room, old, host, guest):
    ana, ben, chloe = players = seated(room, host, guest, NEW)
    assert_heard(ana, "Ana", ben, chloe)
    assert_heard(ben, "Ben", ana, chloe)
    finish(*players)
    rematch(*players)
    finish(*players, game=2)
    assert_both_versions_audit_fair(old, *players)


@each_side_hosts
def test_the_lobby_passes_to_the_other_version_when_the_host_leaves(room, old, host, guest):
    ana, ben, chloe = players = seated(room, host, guest, host)
    for player in players:
        player.wait_for_links(2)
    finish(*players)
    ana.type("leave")
    assert ana.exit_code() == 0

    rematch(ben, chloe)
    ben.wait("lobby", hosting=True)
    # The bot fills the place that Ana left, so the game starts by itself.
    ben.type("bot")
    assert {"Ben", "Chloé"} < set(chloe.wait("started", 2)["players"])
    finish(ben, chloe, game=2)
    assert_both_versions_audit_fair(old, ben, chloe)


@pytest.mark.parametrize("name", ["Ana", "Ben"], ids=["the-hosts", "a-guests"])
def test_a_seat_that_the_old_release_saved_is_resumed(room, old, name):
    players = dict(zip(("Ana", "Ben", "Chloé"), room.table(**old.options), strict=True))
    for player in players.values():
        player.wait_for_links(2)
    for player in players.values():
        player.autoplay(until_round=2)
    for player in players.values():
        player.wait("round", round=2)
    before = players[name]
    before.wait_for_prompt()
    assert before.end_input() == 0

    after = players[name] = room.start(name, "resume")
    after.wait("caught-up")
    assert after.seat == before.seat
    assert after.wait_for_prompt() == before.prompt | {"seat": before.seat}
    finish(*players.values())
    assert after.story[: len(before.story)] == before.story
    assert_both_versions_audit_fair(old, after)


@each_side_hosts
def test_a_latecomer_and_a_spectator_of_the_other_version(room, old, host, guest):
    players = seated(room, host, host, host)
    dev = room.join("Dev", **guest)
    wes = room.join("Wes", verb="watch", **guest)
    for watcher in (dev, wes):
        watcher.wait("caught-up")
        assert watcher.seat is None
    finish(*players, dev, wes)

    rematch(*players)
    assert sorted(dev.wait("started", 2)["players"]) == ["Ana", "Ben", "Chloé", "Dev"]
    finish(*players, dev, wes, game=2)
    assert_both_versions_audit_fair(old, dev, wes)


@each_side_hosts
def test_a_locked_table_admits_only_those_who_know_the_password(room, host, guest):
    right = {"SKULL_P2P_PASSWORD": "pässword"}
    wrong = {"SKULL_P2P_PASSWORD": "password"}
    ana = room.host("--password", "--players", 3, **host, **right)
    eve = room.join("Eve", "--password", **guest, **wrong)
    eve.wait("error", code="wrong-password")
    ben = room.join("Ben", "--password", **guest, **right)
    chloe = room.join("Chloé", "--password", **host, **right)
    for player in (ben, chloe):
        player.wait("prompt")
        player.wait_for_links(2)
    finish(ana, ben, chloe)
