"""`audit` and `replay`, and the formats that every later version must open."""

import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from skull_p2p import __version__
from skull_p2p.cli.arguments import _EXAMPLES, build_parser
from skull_p2p.cli.main import main
from tests.processes import finish, run
from tests.scribe import VECTORS

FAIR, CUT = VECTORS / "fair/three-people.skull", VECTORS / "unfinished/cut-short.skull"
CHEATED, ALTERED, TEXT = (
    VECTORS / "cheated/two-skulls.skull",
    VECTORS / "altered/changed-byte.skull",
    VECTORS / "refused/text.skull",
)
FORMAT_1 = Path(__file__).parents[1] / "formats" / "1"


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ([FAIR], 0),
        ([CHEATED], 1),
        ([ALTERED], 1),
        ([TEXT], 2),
        ([VECTORS], 2),
        ([VECTORS / "missing"], 2),
        ([], 2),
        ([CUT], 3),
        ([FAIR, CUT], 3),
        ([CUT, TEXT], 2),
        ([CUT, TEXT, ALTERED], 1),
    ],
)
def test_exit_codes(files, code):
    assert main(["audit", *map(str, files)]) == code


def test_the_summary_says_who_won_what_was_checked_and_what_was_not(capsys):
    main(["audit", str(FAIR)])
    said = capsys.readouterr().out
    assert re.search(r"Fair: \w+ won in \d+ rounds", said)
    assert re.search(r"Checked: \d+ signatures, \d+ hand proofs, \d+ flipped discs", said)
    assert all(
        part in said
        for part in ("Not covered", "Table words", "Final hash", "names are unverified")
    )
    assert len(said.splitlines()) <= 10


def test_a_cheat_is_named_and_an_altered_file_names_nobody(capsys):
    main(["audit", str(CHEATED)])
    assert "Cheated: Ben (seat 2) could not prove" in capsys.readouterr().out
    main(["audit", str(ALTERED)])
    assert not re.search("Ana|Ben|Chloé", capsys.readouterr().out)


def test_two_files_of_one_game_give_one_object(capsys):
    assert main(["audit", "--json", *map(str, (VECTORS / "compared").glob("story*"))]) == 1
    (report,) = map(json.loads, capsys.readouterr().out.splitlines())
    assert (report["verdict"], report["check"], report["winner"]) == ("cheated", 7, None)


@pytest.mark.parametrize(
    ("shell", "tool"), [("Linux", "sha256sum"), ("macOS", "shasum"), ("PowerShell", "pwsh")]
)
def test_the_seal_check_that_explain_prints_works_when_pasted(capsys, shell, tool):
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    main(["audit", "--explain", str(FAIR)])
    said = capsys.readouterr().out
    seal, command = (
        re.search(r"signed this seal:\n +(\w+)", said)[1],
        re.search(f"{shell}:\n +(.*)", said)[1],
    )
    pasted = subprocess.run(
        ["pwsh" if tool == "pwsh" else "sh", "-c", command],
        capture_output=True,
        text=True,
        check=True,
    )
    assert pasted.stdout.split()[0] == seal and "Round 2." in said


def test_a_plain_replay_steps_forward_and_back_and_ends_with_the_verdict(tmp_path):
    lines = run(tmp_path, "replay", FAIR, stdin="\n\nback\nround\n").stdout.splitlines()
    assert f"Back to: {lines[3]}" == lines[5] and lines[4] == lines[6]
    assert "wins the game" in lines[-2] and lines[-1].startswith("Fair:")


def test_a_transcript_of_format_1_opens(capsys):
    assert main(["audit", "--json", str(FORMAT_1 / "finished.skull")]) == 0
    report, kept = (
        json.loads(capsys.readouterr().out),
        json.loads((FORMAT_1 / "finished-audit.json").read_text("utf-8")),
    )
    assert {key: report[key] for key in kept} == kept


def test_a_seat_saved_in_format_1_resumes_with_its_hand_and_plays_to_the_end(room):
    shutil.copytree(FORMAT_1 / "home", room.folder / "Ana")
    assert "yours to resume" in run(room.folder / "Ana", "games").stdout
    ana = room.start("Ana", "resume")
    assert ana.wait("prompt") == json.loads((FORMAT_1 / "prompt.json").read_text()) | {"seat": 1}
    finish(ana)
    assert run(ana.home, "audit").returncode == 0


@pytest.mark.parametrize("junk", ["", "[]", "{}", '{"game": 1}', "[" * 9999, "\ufeff{"])
def test_a_damaged_note_is_passed_over(tmp_path, capsys, junk):
    shutil.copytree(FORMAT_1 / "home", tmp_path / "home")
    (tmp_path / "home/games/other.json").write_text(junk, "utf-8")
    assert main(["games", "--json"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 1


def test_every_command_has_help_whose_examples_parse(capsys):
    for command, examples in _EXAMPLES.items():
        with pytest.raises(SystemExit):
            main([*command.split(), "--help"])
        assert f"skull-p2p {examples[-1][0]}" in capsys.readouterr().out
        for example, _ in examples:
            assert (build_parser().parse_args(shlex.split(example)).command or "").startswith(
                command
            )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("hots", "host"), ("tutorial", "practice --tutorial"), ("host --bot 3", "--bots")],
)
def test_a_mistyped_command_or_flag_gets_a_guess(capsys, typed, meant):
    with pytest.raises(SystemExit, match="2"):
        main(typed.split())
    assert f"Did you mean `{meant}`?" in capsys.readouterr().err


@pytest.mark.parametrize("typed", ["host --table Game Night", "practice --name Mary Jo"])
def test_a_name_with_spaces_and_no_quotes_is_told_to_have_them(capsys, typed):
    with pytest.raises(SystemExit, match="2"):
        main(typed.split())
    assert "in quotes" in capsys.readouterr().err


def test_audit_takes_the_id_that_games_shows(tmp_path, capsys):
    shutil.copytree(FORMAT_1 / "home", tmp_path / "home")
    main(["games"])
    assert main(["audit", re.search(r":\d\d  (\w+)", capsys.readouterr().out)[1]]) == 3


def test_version(tmp_path):
    assert run(tmp_path, "--version").stdout == f"skull-p2p {__version__}\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    "args",
    [
        ["host", "--players", "2"],
        ["host", "--port", "70000"],
        ["host", "--players", "3", "--bots", "3"],
        ["host", "--turn-time", "nan"],
        ["host", "--table", " "],
        ["host", "--interface", "nonsense"],
        ["host", "--password"],
        ["practice", "--bots", "1"],
        ["join", "127.0.0.1:99999"],
        ["join", "300.1.1.1"],
    ],
    ids=" ".join,
)
def test_wrong_usage_exits_2_with_a_sentence(tmp_path, args):
    done = run(tmp_path, *args)
    assert done.returncode == 2 and done.stderr.strip()
