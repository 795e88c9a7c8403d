"""The bare menu as a home, and `stats` for everyone who has played at a computer."""

import json
import shutil
from contextlib import closing
from subprocess import PIPE, Popen

import pytest

from skull_p2p.cli.main import main
from skull_p2p.peer import commands as do
from skull_p2p.rules.events import Over
from skull_p2p.store import private
from skull_p2p.store.games import GameNote, StoredGame, games_folder, read_transcript
from tests.processes import COMMAND, ROOT, environment, run
from tests.simulator.sim import Sim

ASKED = "What would you like to do?"


@pytest.fixture
def keep(tmp_path):
    """Plays a game at Dee's computer and stores it. Gives the winner's name."""

    def play(seed, guests, *commands):
        sim = Sim(seed)
        dee = sim.host(machine=sim.add("Dee"))
        for name in guests:
            sim.join(name)
        for command in (*commands, do.Start()):
            dee.type(command)
            sim.wait(1)
        sim.finish()
        path = games_folder(tmp_path / "home") / f"{seed}-seat1.skull"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dee.disk.transcript)
        private.save(path, dee.disk.open.private)
        roster = read_transcript(path).roster
        StoredGame(path, GameNote.of(roster, 1, 1e9 + seed, None)).save_note()
        return roster.player(dee.told(Over)[-1].winner).name

    return play


@pytest.fixture
def ask(capsys):
    def said(*args):
        assert main([*map(str, args)]) == 0
        out = capsys.readouterr().out
        return json.loads(out) if "--json" in args else out

    return said


def league(record):
    return {row["name"].lower(): (row["games"], row["wins"]) for row in record["league"]}


def test_a_friend_who_shared_the_computer_is_a_person_with_a_record(keep, ask, tmp_path):
    winner = keep(1, ["Ben"], do.Share("Eve"))
    audit = ask("audit", games_folder(tmp_path / "home") / "1-seat1.skull")
    assert "Eve (on Dee's computer)" in audit and "a bot run by" not in audit
    eve = ask("stats", "--json", "--name", "eve")
    assert (eve["names"], eve["people"]["games"], eve["wins"]) == (["Eve"], 1, winner == "Eve")
    assert {rival["name"] for rival in eve["people"]["head_to_head"]} == {"Dee", "Ben"}
    assert league(eve) == {name.lower(): (1, name == winner) for name in ("Dee", "Ben", "Eve")}
    assert "No game was played" in ask("stats", "--name", "Ben")


def test_a_name_is_one_rival_whatever_its_case_and_bots_are_in_no_league(keep, ask):
    winners = [keep(seed, [name], do.AddBot()).lower() for seed, name in enumerate(["Ben", "ben"])]
    record = ask("stats", "--json")
    assert [rival["games"] for rival in record["people"]["head_to_head"]] == [2]
    assert league(record) == {name: (2, winners.count(name)) for name in ("dee", "ben")}
    assert ask("stats").startswith("League")


def test_a_second_hand_is_its_owner(keep, ask):
    winners = []
    while "Dee II" not in winners:
        winners.append(keep(len(winners), ["Ben"], do.Second()))
    record, games, lost = ask("stats", "--json"), len(winners), winners.count("Ben")
    assert league(record) == {"dee": (games, games - lost), "ben": (games, lost)}
    assert record["wins"] == games - lost and not record["bots"]["head_to_head"]
    assert "Dee II" not in ask("games")


def menus_in(output):
    """The entries of each showing of the menu, without any seat to resume."""
    showings = [part.splitlines() for part in output.split(ASKED)[1:]]
    return [[line for line in lines if line[1:3] == ". "][:7] for lines in showings]


def test_the_plain_menu_comes_back_after_a_game_with_its_entries_in_their_places(tmp_path):
    command, said = [*COMMAND, "--plain", "--name", "Ana"], ""
    with Popen(
        command, stdin=PIPE, stdout=PIPE, encoding="utf-8", env=environment(tmp_path)
    ) as ana:
        print("3", "1", "5", "leave", sep="\n", file=ana.stdin, flush=True)
        # The game would read any line that came before its end.
        while said.count(ASKED) < 2 and (line := ana.stdout.readline()):
            said += line
        print("7", "quit", sep="\n", file=ana.stdin, flush=True)
        said += ana.stdout.read()
    first, *later = menus_in(said)
    assert ana.returncode == 0 and later == [first] * 2 and first[0].startswith("1. Join")
    assert "You have left the game." in said and "The record of Ana" in said
    assert len(json.loads(run(tmp_path, "games", "--json").stdout)["players"]) == 6


def test_the_plain_menu_reaches_a_replay_with_no_id(tmp_path):
    assert "No games yet" in run(tmp_path, "--plain", stdin="6\n").stdout
    shutil.copytree(ROOT / "tests/formats/private-1", tmp_path, dirs_exist_ok=True)
    said = run(tmp_path, "--plain", stdin="6\n1\n\nquit\nquit\n").stdout
    assert "Round 1." in said and said.count(ASKED) == 2


@pytest.mark.slow
def test_in_a_terminal_the_menu_leads_to_a_game_its_replay_the_record_and_a_table(room, tmp_path):
    from tests.screen.terminal import END, ENTER, Terminal

    with closing(Terminal(tmp_path / "home", "--name", "Zoë")) as zoe:
        entries = zoe.wait("(?s)2  Host.*league table")[0].replace("▶", " ")
        for key, then in [("3", "How well"), ("1", "How many"), ("2", "Put one disc")]:
            zoe.tap(key, then)
        zoe.tap("q", then="Step away")
        zoe.tap("2", then=ASKED)
        assert entries in zoe.text.replace("▶", " ")
        for key, then in [
            ("6", "Which game"),
            (ENTER, "Replay, 1 of|Fair|Unfinished"),
            (END, "q quit"),
        ]:
            zoe.tap(key, then)
        for key, then in [("q", ASKED), ("7", "The record of Zoë"), ("q", ASKED)]:
            zoe.tap(key, then)
        room.host("--table", "Sofa", announce=True)
        zoe.wait("▶  1  Join")
        zoe.press("q")
        assert zoe.exit_code() == 0 and zoe.is_as_it_was
