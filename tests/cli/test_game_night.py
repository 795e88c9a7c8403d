"""An evening of real processes that changes its lobby, and what is kept of it."""

import json
import shutil
from pathlib import Path

import pytest

from skull_p2p.cli.main import main
from skull_p2p.store import private
from tests.processes import ROOT, finish, run

FORMATS = ROOT / "tests/formats"


def test_a_host_gives_its_address_with_its_lobby_and_before_it_reads_a_command(tmp_path):
    done = run(tmp_path, "host", "--json", "--port", 0, stdin="bot\n")
    events = [json.loads(line)["event"] for line in done.stdout.splitlines()]
    told = [each for each in events if each in ("lobby", "listening")]
    assert told == ["lobby", "listening", "lobby"]


@pytest.mark.slow
def test_an_evening_with_a_shared_computer_and_a_latecomer(room):
    locked = {"SKULL_P2P_PASSWORD": "open sesame"}
    first_host = room.host()
    ben = room.join("Ben")
    ben.wait("lobby")
    first_host.type("set min-bid own-stack")
    first_host.type("quit")
    room.port = ben.wait("listening")["port"]
    ben.type("set password open sesame")
    ben.wait("lobby", locked=True)
    room.join("Eve").wait("error", code="password-needed")

    chloe = room.join("Chloé", "--password", **locked)
    chloe.wait("lobby")
    for line in ("share Kit", "name Benny", "move kit 2", "start"):
        ben.type(line)
    started = chloe.wait("started")
    assert started["players"] == ["Benny", "Kit", "Chloé"]
    assert started["rules"]["min_bid"] == "own-stack"

    dev = room.join("Dev", "--password", **locked)
    assert ben.wait("arrived")["name"] == dev.wait("arrived", you=True)["name"] == "Dev"
    dev.type("say good luck")
    assert ben.wait("chat", name="Dev")["seat"] is None
    ben.type("auto kit")
    dev.wait("auto", seat=2, on=True)
    finish(ben, chloe)

    ben.type("reveal")
    assert dev.wait("revealed") == ben.wait("revealed", seat=1)
    chloe.type("rematch")
    ben.wait("rematch", name="Chloé")
    assert sum(dev.wait("lobby", waiting=["Benny"])["score"].values()) == 1
    ben.type("rematch")
    ben.wait("lobby", players=["Benny", "Kit", "Chloé", "Dev"], waiting=[])
    assert not chloe.all("error")
    assert run(chloe.home, "audit").returncode == 0
    assert "Benny's mat hides" in run(dev.home, "replay", "--plain").stdout


def test_replay_shows_your_own_discs_and_a_copy_of_the_transcript_shows_none(room, tmp_path):
    ana = room.start("Ana", "practice", "--bot-delay", 0)
    ana.wait("prompt")
    ana.answer("place skull")
    finish(ana)
    transcript = Path(ana.wait("started")["transcript"])
    assert ana.end_input() == 0
    hidden = [
        each for each in run(ana.home, "replay", "--plain").stdout.split("\n") if "hides" in each
    ]
    # The others are a practice game's bots, which show their discs by themselves.
    assert (
        next(each for each in hidden if "Ana" in each) == "From the top, Ana's mat hides a skull."
    )
    assert any("Ana" not in line for line in hidden)
    copy = shutil.copy(transcript, tmp_path)
    assert "hides" not in run(ana.home, "replay", "--plain", copy).stdout


def test_a_shared_seat_saved_in_format_2_resumes(room):
    shutil.copytree(FORMATS / "seat-2", room.folder / "Ana")
    ana = room.start("Ana", "resume")
    assert ana.wait("prompt")["seat"] == 2 and ana.wait("shared")["seats"] == [2]
    finish(ana)


def test_a_private_record_in_format_1_opens_whole(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv(
        "SKULL_P2P_HOME", str(shutil.copytree(FORMATS / "private-1", tmp_path / "h"))
    )
    (path,) = (FORMATS / "private-1/games").glob("*.private")
    stored = json.loads(path.read_text())
    record = private.load(path, bytes.fromhex(stored["game"]))
    private.save(tmp_path / "again.skull", record)
    assert json.loads((tmp_path / "again.private").read_text()) == stored and record.discs
    assert main(["stats", "--json"]) == 0
    rivals = json.loads(capsys.readouterr().out)["people"]["head_to_head"]
    assert [rival["name"] for rival in rivals] == ["Kit"]


@pytest.mark.parametrize("damage", ["", "[]", '{"format": 1}', "seats", "shared", "game"])
def test_a_damaged_private_record_counts_as_none(damage, tmp_path):
    (path,) = (FORMATS / "private-1/games").glob("*.private")
    stored = json.loads(path.read_text())
    text = json.dumps(stored | {damage: [{"seat": None}]}) if damage in stored else damage
    (tmp_path / "a.private").write_text(text)
    assert not private.load(tmp_path / "a.skull", bytes.fromhex(stored["game"])).discs


def test_a_script_answers_knocks(room):
    ana = room.host("--door", "ask")
    assert ana.wait("lobby")["door"] == "ask"
    ben, wes = room.join("Ben"), room.join("Wes", verb="watch")
    assert (
        not ana.wait("knock", name="Ben")["watching"] and ana.wait("knock", name="Wes")["watching"]
    )
    ben.wait("no-lobby", reason="knocking")
    for line in ("admit", "refuse wes", "admit BEN", "set door open"):
        ana.type(line)
    assert "Ben" in ana.wait("error", code="bad-name")["message"]
    assert wes.wait("error")["code"] == "turned-away" and wes.exit_code() == 1
    ben.wait("lobby", players=["Ana", "Ben"], door="open")


@pytest.mark.slow
def test_a_newcomer_who_calls_a_guest_is_sent_on_to_the_host_with_the_password(room):
    locked = {"SKULL_P2P_PASSWORD": "open sesame"}
    ana = room.host("--password", **locked)
    ben = room.join("Ben", "--password", **locked)
    ben.wait("lobby")
    ana.type("bot"), ana.type("start")
    note = Path(ben.wait("started")["transcript"]).with_suffix(".json")
    room.port = json.loads(note.read_text())["contacts"]["port"]
    room.join("Eve").wait("error", code="password-needed")
    room.join("Dev", "--password", **locked).wait("caught-up")


def test_someone_who_renamed_themselves_gets_their_seat_with_the_command_that_they_began_with(room):
    ana = room.host("--bots", 1)
    ben = room.join("Ben")
    ben.wait("lobby")
    ben.type("name Benno")
    ana.wait("lobby", players=["Ana", "Bones", "Benno"])
    ana.type("start")
    ben.wait("prompt")
    ben.kill()
    assert room.join("Ben").wait("prompt")["seat"] == 3


@pytest.mark.parametrize("fixture", ["seat-3", "seat-4"])
def test_a_saved_seat_resumes_with_its_table(room, fixture):
    shutil.copytree(FORMATS / fixture, room.folder / "Ana")
    ana = room.start("Ana", "resume")
    room.port = ana.wait("listening")["port"]
    room.join("Eve").wait("error", code="password-needed")
    room.join("Mal", "--password", SKULL_P2P_PASSWORD="swordfish")
    ana.wait("knock", name="Mal")
    finish(ana)


def test_a_seat_saved_in_format_4_knows_where_its_match_began(room):
    shutil.copytree(FORMATS / "seat-4", room.folder / "Ana")
    ana = room.start("Ana", "resume")
    ana.wait("prompt")
    ana.type("score")
    (evening,) = ana.wait("info", topic="score")["lines"]
    assert evening.startswith("This evening") and evening.endswith("has won 1 game.")
