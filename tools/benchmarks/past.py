"""What a long past costs: `stats`, and the commands that should not feel it."""

import os
import shutil
import statistics
import subprocess
import time

from skull_p2p.console.past.career import score
from skull_p2p.store.games import GameNote, StoredGame, games_folder, read_transcript
from skull_p2p.store.scorecards import scorecards
from tests.processes import ROOT, Room, environment

SOURCE = ROOT / "tests/formats/1/finished.skull"
GAMES, MANY_GAMES = 2000, 20_000


def _store(folder, count):
    """The games are one game under many names, so that reading them for the first time need not be waited for."""
    roster, games = read_transcript(SOURCE).roster, []
    games_folder(folder).mkdir(parents=True)
    first = shutil.copy(SOURCE, folder)
    for number in range(count):
        path = games_folder(folder) / f"2026-01-01-{number:012x}-seat1.skull"
        os.link(first, path)
        games.append(StoredGame(path, GameNote.of(roster, 1, number, None)))
        games[-1].save_note()
    return games


def _seconds(home, command):
    start = time.perf_counter()
    subprocess.run(command, env=environment(home), check=True, capture_output=True, input=b"")
    return time.perf_counter() - start


def stats(folder, program):
    games = _store(folder, GAMES)
    card = score(games[0])
    scorecards(folder, games, lambda _: card)
    took = statistics.median(_seconds(folder, [*program.command, "stats"]) for _ in range(11))
    print(f"stats over {GAMES} games that have been read: median {took:.2f} s")


def store(folder, program):
    """Each command runs until its input ends, in a data folder with no games and in one with many."""
    homes = folder / "empty", folder / "full"
    _store(homes[1], MANY_GAMES)
    room = Room(folder)
    try:
        room.host()
        commands = {
            "host": ["host", "--json", "--port", "0"],
            "join": ["join", f"127.0.0.1:{room.port}", "--json"],
            "the menu": ["--plain"],
            "audit of 20 files": ["audit", *[SOURCE] * 20],
        }
        for name, words in commands.items():
            runs = [
                [_seconds(home, [*program.command, *words]) for home in homes] for _ in range(7)
            ]
            none, many = map(statistics.median, zip(*runs, strict=True))
            print(f"{name}: {none:.2f} s with no games, {many:.2f} s with {MANY_GAMES}")
    finally:
        room.close()
