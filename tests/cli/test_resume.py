"""Crashes, signals and bad disks, with real processes."""

import json
import signal
import sys
from pathlib import Path

import pytest

from tests.processes import finish, run

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")


def at_round_two(players):
    for player in players:
        player.autoplay(until_round=2)
    for player in players:
        player.wait("round", round=2)


@pytest.mark.slow
def test_every_machine_dies_at_once_and_the_game_goes_on_with_the_hosts_bot(room):
    before = room.table(bots=1)
    at_round_two(before)
    before[1].answer(before[1].wait_for_prompt()["moves"][0])
    for player in before:
        player.process.kill()
    after = [room.start(name, "resume") for name in ("Chloé", "Ana", "Ben")]
    finish(*after)
    for player in after:
        kinds = [event["event"] for event in player.events]
        assert kinds.index("started") < kinds.index("round") < kinds.index("caught-up")
    assert after[0].story[: len(before[2].story)] == before[2].story
    assert (
        run(
            after[0].home, "audit", *(player.wait("started")["transcript"] for player in after)
        ).returncode
        == 0
    )


@pytest.mark.slow
def test_a_torn_last_write_is_mended_and_the_move_that_it_held_is_not_signed_again(room):
    ana, ben, chloe = room.table()
    ben.answer("place skull")
    ben.type("say done")
    ana.wait("chat")
    ben.kill()
    transcript = Path(ben.wait("started")["transcript"])
    transcript.write_bytes(transcript.read_bytes()[:-7])

    ben = room.start("Ben", "resume")
    ben.wait("caught-up")
    finish(ana, ben, chloe)
    assert ben.events.index(ben.all("placed")[0]) < ben.events.index(ben.all("prompt")[0])
    assert run(ben.home, "audit").returncode == 0


@pytest.mark.slow
def test_players_who_share_a_folder_resume_by_name_and_a_seat_in_use_is_locked(room):
    home = room.folder / "shared"
    ana, ben, chloe = room.table(home=home)
    room.start("Ben", "resume", home=home).wait("error", code="seat-in-use")
    assert (ben.end_input(), chloe.end_input()) == (0, 0)
    assert "--name Ben" in run(home, "resume", "--json").stdout
    ben = room.start("ben", "resume", home=home)
    # Typing `join` again means the same.
    chloe = room.join("Chloé", home=home)
    assert (ben.seat, chloe.seat) == (2, 3)
    finish(ana, ben, chloe)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_seat(room, name):
    ana = room.start("Ana", "practice", "--bot-delay", 0)
    ana.wait("prompt")
    ana.process.send_signal(getattr(signal, name))
    assert ana.exit_code() == 0
    again = room.start("Ana", "resume")
    assert again.wait("prompt") == ana.wait("prompt")
    assert again.wait("started")["game"] == ana.wait("started")["game"]


def test_lines_already_read_are_carried_out_before_the_end_of_input(tmp_path):
    done = run(tmp_path, "practice", "--plain", "--bot-delay", 60, stdin="\ufeff  ROSE \r\nhand")
    assert done.returncode == 0
    assert "Your mat has a flower." in done.stdout
    assert done.stdout.endswith("skull-p2p resume\n")


def test_a_folder_that_cannot_be_written_is_named_before_any_table_opens(tmp_path):
    (tmp_path / "file").touch()
    done = run(tmp_path / "file" / "home", "host", "--json", "--port", 0)
    assert done.returncode == 1
    assert "SKULL_P2P_HOME" in done.stderr
    assert "listening" not in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_disk_that_fills_up_sends_nothing_and_loses_nothing(room):
    import resource

    ana, ben, chloe = room.table()
    size = Path(ben.wait("started")["transcript"]).stat().st_size
    resource.prlimit(ben.process.pid, resource.RLIMIT_FSIZE, (size + 100, size + 100))
    ben.answer("place skull")
    assert "resume" in ben.wait("error", code="disk")["message"]
    assert ben.exit_code() == 1

    ben = room.start("Ben", "resume")
    assert ben.wait("prompt")["stack"] == []
    finish(ana, ben, chloe)


@pytest.mark.slow
@pytest.mark.skipif(
    sys.platform != "linux", reason="needs SIGSTOP, and fsync as the one way to sync"
)
def test_a_move_is_not_sent_until_it_is_synced_and_heartbeats_go_on_meanwhile(room):
    ana = room.host("--players", 3)
    ben = room.join("Ben", command=[sys.executable, "-m", "tests.cli.slow_disk"])
    ben.wait("lobby")
    chloe = room.join("Chloé")
    for player in (ana, ben, chloe):
        player.wait("prompt")
        player.wait_for_links(2)
    ana.answer("place flower")
    chloe.answer("place flower")
    (ben.home / "hold").touch()
    ben.answer("place skull")
    ben.wait("syncing")

    # A link that is really silent shows how long it takes to be given up.
    chloe.process.send_signal(signal.SIGSTOP)
    ana.wait_for_links(exactly=[2])
    chloe.process.send_signal(signal.SIGCONT)
    assert not ana.all("placed") and not ana.all("away", seat=2)
    (ben.home / "hold").unlink()
    finish(ana, ben, chloe)


def test_join_after_a_crash_finds_the_seat_whatever_the_case_of_the_name(room):
    ana, ben, chloe = room.table()
    ben.kill()
    ben = room.join("ben", home=ben.home)
    assert ben.seat == 2
    finish(ana, ben, chloe)


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["", "{", None])
def test_a_seat_whose_note_is_lost_is_resumed(room, damage):
    ana = room.host("--players", 3, announce=True)
    guests = [room.join(name) for name in ("Ben", "Chloé")]
    ben = guests[0]
    ben.wait("prompt")
    seat = ben.seat
    ben.kill()
    (note,) = ben.home.glob("games/*.json")
    note.unlink() if damage is None else note.write_text(damage)
    ben = room.start("Ben", "resume", "--password")
    assert ben.seat == seat
    finish(ana, ben, guests[1])


@pytest.mark.slow
def test_someone_who_was_dropped_and_joins_two_games_later_gets_the_end_and_the_next_seat(room):
    *others, dev = room.table(guests=["Ben", "Chloé", "Dev"])
    ana = others[0]
    dev.kill()
    for player in others:
        player.type("drop 4")
    for game in (1, 2):
        finish(*others, game=game)
        for player in others:
            player.stop_playing()
            player.type("rematch")
        ana.wait_for(
            lambda e: e["event"] == "lobby" and len(e["players"]) == 3, after="over", count=game
        )
        ana.type("start")
    third = ana.wait("started", 3)["game"]
    dev = room.join("Dev", home=dev.home)
    dev.wait("dropped", seat=4)
    dev.wait("started", game=third, seat=None)
    assert not list(dev.home.glob("games/*.secret")) and not dev.all("error")
    for player in others:
        player.autoplay().wait("started", 3)
    for player in others:
        player.wait("over", 3)
        player.type("rematch")
    assert dev.wait("prompt") and dev.all("started")[-1]["seat"] == 4


@pytest.mark.slow
@pytest.mark.parametrize("command", ["abandon", "leave"])
def test_a_game_that_was_called_off_is_nobodys_loss_and_is_resumed_only_by_name(room, command):
    ana, ben = room.table(guests=("Ben",), bots=1)
    game = ana.wait("started")["game"]
    ana.answer("place flower")
    ben.kill()
    ana.wait("away")
    ana.type(command)
    ana.wait("abandoned")
    if command == "abandon":
        ana.wait_for(lambda event: event["event"] == "lobby", after="abandoned")
    assert ana.end_input() == 0

    listed = json.loads(run(ana.home, "games", "--json").stdout)
    record = json.loads(run(ana.home, "stats", "--json").stdout)
    assert (listed["outcome"], listed["resumable"], listed["left"]) == ("abandoned", True, False)
    assert (record["games"], record["abandoned"], record["finished"]) == (1, 1, 0)
    room.start("Ana", "resume").wait("error", code="no-game")
    finish(room.start("Ana", "resume", game[:8]), room.start("Ben", "resume"))
