"""Files that a person has edited or passed on, or that a power cut has emptied."""

import json
import shutil
import zipfile
from unittest.mock import patch

import pytest

from skull_p2p.cli.main import main
from skull_p2p.store import games
from skull_p2p.store.preferences import Preferences
from tests.processes import ROOT, run

FINISHED = ROOT / "tests/formats/1/finished.skull"
DOUBTFUL = [
    b'{"hide": true,}',
    b'{"hide": True}',
    b'{"hide": "false"}',
    b'{"Hide": true}',
    b'{"hide": true, "hide": false}',
    b"[]",
    b"",
    bytes(40),
    b"[" * 9999,
]


@pytest.fixture
def home(tmp_path):
    shutil.copytree(ROOT / "tests/formats/private-1", tmp_path / "home")
    return tmp_path / "home"


def said(capsys, *args):
    code = main([*map(str, args)])
    return code, "".join(capsys.readouterr())


@pytest.mark.parametrize("text", DOUBTFUL, ids=lambda text: repr(text[:30]))
def test_doubtful_preferences_are_named_and_kept_and_hide_the_discs(home, text):
    (home / "preferences.json").write_bytes(text)
    chosen = Preferences(home)
    chosen.remember(confirm=True, hide=False)
    assert chosen.hide and "preferences.json can't be read" in str(chosen.warnings.values())
    assert (home / "preferences.json").read_bytes() == text


def test_what_a_later_version_added_to_the_preferences_is_kept(home):
    path = home / "preferences.json"
    path.write_text('{"format": 2, "later": 7}')
    Preferences(home).remember(confirm=True)
    assert json.loads(path.read_text()) == {"format": 2, "hide": None, "confirm": True, "later": 7}


def test_the_first_format_of_the_preferences_opens():
    chosen = Preferences(ROOT / "tests/formats/preferences-1")
    assert (chosen.hide, chosen.confirm, chosen.warnings) == (True, False, {})


def test_a_player_is_told_of_them_and_is_shown_no_disc(home):
    (home / "preferences.json").write_bytes(DOUBTFUL[0])
    out = run(home, "practice", "--plain", "--confirm", stdin="status\n").stdout
    assert "preferences.json can't be read" in out and "place x" in out and "You hold" not in out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_preferences_are_read_as_any_editor_saves_them(home, encoding):
    (home / "preferences.json").write_text('{"hide": false,\r\n "confirm": true}', encoding)
    chosen = Preferences(home)
    assert (chosen.hide, chosen.confirm, chosen.warnings) == (False, True, {})


@pytest.mark.parametrize(
    "data", ["Zoë".encode("cp1252"), "Zoë".encode("utf-16"), "Zoe".encode("utf-16-le"), b"", b"7"]
)
def test_a_name_file_that_holds_no_name_is_named_and_kept(home, data):
    (home / "name.txt").write_bytes(data)
    assert "name.txt" in run(home, "practice", "--plain").stdout
    assert (home / "name.txt").read_bytes() == data


@pytest.mark.parametrize("damage", ["", '{"colour": "red"}', None])
def test_all_that_games_and_stats_show_is_made_again_from_the_transcripts(home, capsys, damage):
    def shown():
        (game,) = map(json.loads, said(capsys, "games", "--json")[1].splitlines())
        return game | {"started": 0}, said(capsys, "stats", "--json")

    before = shown()
    (home / "scorecards.json").unlink()
    (note,) = home.glob("games/*.json")
    if damage is None:
        note.unlink()
        note.with_suffix(".private").unlink()
    else:
        note.write_text(damage and json.dumps(json.loads(note.read_text()) | json.loads(damage)))
    assert shown() == before and " won" in before[0]["outcome"]


def test_a_friends_transcript_that_is_put_in_the_folder_was_not_played_here(home, capsys):
    (transcript,) = home.glob("games/*.skull")
    assert "played this very game" in said(capsys, "audit")[1]
    for suffix in (".json", ".private"):
        transcript.with_suffix(suffix).unlink()
    assert "did not play" in said(capsys, "audit")[1]


def test_neither_a_table_nor_an_audit_reads_the_notes_of_other_games(home, capsys):
    (note,) = home.glob("games/*.json")
    for number in range(50):
        shutil.copy(note, note.with_name(f"2025-01-01-{number:012x}-seat1.json"))
    with (
        patch.object(games, "_read_note", wraps=games._read_note) as reading,
        patch("os.listdir", wraps=games.os.listdir) as listing,
    ):
        assert games.Shelf(home).kept_seats() == []
        assert said(capsys, "audit", note.with_suffix(".skull"), FINISHED, "1b3c1295")[0] == 0
    assert (reading.call_count, listing.call_count) == (1, 2)


def test_a_transcript_is_taken_as_people_pass_it_on(tmp_path, capsys):
    friday = shutil.copy(FINISHED, tmp_path / "friday.skull")
    for args in (["audit", tmp_path / "friday"], ["audit", f'"{friday}"'], [friday]):
        code, text = said(capsys, *args)
        assert code == 0 and "Fair" in text
    with zipfile.ZipFile(tmp_path / "friday.zip", "w") as packed:
        packed.write(friday)
    code, text = said(capsys, "audit", tmp_path / "friday.zip")
    assert code == 2 and "unpack it" in text


def test_a_replay_says_when_its_private_file_is_damaged(home):
    (private,) = home.glob("games/*.private")
    assert "can't be read" not in run(home, "replay").stdout
    private.write_bytes(b"")
    assert f"{private.name} can't be read" in run(home, "replay").stdout


@pytest.mark.parametrize("emptied", [[".skull"], [".skull", ".json"]])
@pytest.mark.parametrize("command", ["games", "stats"])
def test_an_emptied_transcript_is_named(home, capsys, emptied, command):
    (transcript,) = home.glob("games/*.skull")
    assert "damaged" not in said(capsys, command)[1]
    for suffix in emptied:
        transcript.with_suffix(suffix).write_bytes(b"")
    assert f"not counted: {transcript.name}" in said(capsys, command)[1]


def test_a_name_file_that_holds_no_name_is_not_written_over_by_the_flag(home):
    (home / "name.txt").write_text("x" * 31)
    assert "name.txt" in run(home, "practice", "--plain", "--name", "Bo").stdout
    assert (home / "name.txt").read_text() == "x" * 31
