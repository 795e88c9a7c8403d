"""`games` and `stats`."""

import json
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

from skull_p2p.cli.main import main
from skull_p2p.store.games import GameNote, StoredGame, games_folder, read_transcript
from skull_p2p.store.scorecards import FORMAT
from tests.processes import ROOT
from tests.scribe import VECTORS

FORMATS = ROOT / "tests/formats"
# Ana, her bot Bones, Ben and Chloé, as 1.0.0 wrote it.
FINISHED = FORMATS / "1/finished.skull"
EVENTS = json.loads((FORMATS / "1/finished-audit.json").read_text("utf-8"))["events"]
LEAVER = next(event["seat"] for event in EVENTS if event["event"] == "dropped")


@pytest.fixture
def store(tmp_path):
    def keep(source, seat, outcome=""):
        folder = games_folder(tmp_path / "home")
        folder.mkdir(parents=True, exist_ok=True)
        path = shutil.copy(source, folder / f"{source.stem}-seat{seat}.skull")
        note = GameNote.of(read_transcript(source).roster, seat, 1e9 + seat, None)
        note.outcome = outcome
        StoredGame(path, note).save_note()
        return path

    return keep


@pytest.fixture
def stats(capsys):
    def run(*flags):
        assert main(["stats", "--json", *flags]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def count(event, **facts):
    return sum(each["event"] == event and facts.items() <= each.items() for each in EVENTS)


def test_with_no_games_it_exits_0(stats, capsys):
    assert (stats()["games"], main(["stats"])) == (0, 0)
    assert "No games yet" in capsys.readouterr().out


def test_a_game_of_1_0_0_is_counted_with_bots_apart_from_people(store, stats):
    store(FINISHED, 1)
    record = stats()
    assert (record["games"], record["wins"], record["bots"]["games"]) == (1, 1, 0)
    assert record["challenges"] == count("challenger", seat=1) >= record["challenges_won"] > 0
    met = {"games": 1, "you_won": 1, "they_won": 0}
    assert record["people"]["head_to_head"] == [{"name": "Ben", **met}, {"name": "Chloé", **met}]
    assert record["bots"]["head_to_head"] == [{"name": "Bones", **met}]


def test_a_practice_game_counts_as_bots_only(tmp_path, stats):
    shutil.copytree(FORMATS / "1/home", tmp_path / "home")
    record = stats()
    assert (record["bots"]["games"], record["people"]["games"], record["finished"]) == (1, 0, 0)


def test_every_skull_is_one_seats_bluff_or_trap(store, stats):
    source = VECTORS / "fair/three-people.skull"
    for seat in (1, 2, 3):
        store(source, seat)
    record = stats()
    failed = record["challenges"] - record["challenges_won"]
    assert record["bluffs_caught"] + record["traps"] == failed > 0
    assert (record["games"], record["wins"], stats("--name", " chloé")["games"]) == (3, 1, 1)


def test_a_note_cannot_claim_a_win_that_the_transcript_does_not_prove(store, stats):
    path = store(FINISHED, 1, outcome="Ana won")
    assert stats()["wins"] == 1
    path.write_bytes(path.read_bytes()[:-200])
    assert (stats()["wins"], stats()["games"]) == (0, 1)
    path.unlink()
    assert stats()["challenges"] == 0


def test_a_game_is_audited_once(store, stats):
    store(FINISHED, 1)
    first = stats()
    with patch("skull_p2p.cli.games.score", side_effect=AssertionError):
        assert stats() == first


@pytest.mark.parametrize("junk", ["", "[]", '{"format": 3, "games": {"finished-seat1.skull": 3}}'])
def test_damaged_scorecards_are_made_again(store, stats, tmp_path, junk):
    store(FINISHED, 1)
    (tmp_path / "home/scorecards.json").write_text(junk)
    assert stats()["wins"] == 1


@pytest.mark.parametrize("earlier", [1, 2])
def test_an_earlier_format_of_the_scorecards_is_made_again(store, stats, tmp_path, earlier):
    store(FINISHED, 1)
    path = Path(shutil.copy(FORMATS / f"scorecards-{earlier}/scorecards.json", tmp_path / "home"))
    with patch("skull_p2p.store.scorecards._stamp", return_value=[0, 0]):
        assert stats()["wins"] == 1
    assert json.loads(path.read_text())["format"] == FORMAT


def test_the_third_format_of_the_scorecards_opens(store, stats, tmp_path):
    store(FINISHED, 1)
    audited = stats()
    shutil.copy(FORMATS / "scorecards-3/scorecards.json", tmp_path / "home")
    with (
        patch("skull_p2p.store.scorecards._stamp", return_value=[0, 0]),
        patch("skull_p2p.cli.games.score", side_effect=AssertionError),
    ):
        assert stats() == audited and len(audited["league"]) == 3


def test_games_has_a_row_a_game_and_tells_leaving_from_unfinished(store, capsys):
    store(FINISHED, 1, outcome="Ana won")
    store(VECTORS / "unfinished/cut-short.skull", 2)
    store(FINISHED, LEAVER)
    main(["games"])
    heading, *rows = capsys.readouterr().out.split("\n\n")[0].splitlines()
    column = slice(heading.index("Result"), heading.index("Others"))
    assert [row[column].strip() for row in rows] == ["Ana won", "unfinished", "you left"]
    main(["games", "--json"])
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["left"] for line in lines] == [False, False, True]
