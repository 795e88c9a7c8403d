"""What `stats` takes on a computer with a long past."""

import shutil
import statistics
import subprocess
import time

from skull_p2p.console.past.career import score
from skull_p2p.store.games import GameNote, StoredGame, games_folder, read_transcript
from skull_p2p.store.scorecards import scorecards
from tests.processes import ROOT, environment

GAMES = 2000


def stats(folder, program):
    """The games are copies of one, so that reading them for the first time need not be waited for."""
    source = ROOT / "tests/formats/1/finished.skull"
    roster, games = read_transcript(source).roster, []
    games_folder(folder).mkdir()
    for number in range(GAMES):
        path = shutil.copy(source, games_folder(folder) / f"{number}-seat1.skull")
        games.append(StoredGame(path, GameNote.of(roster, 1, number, None)))
        games[-1].save_note()
    card = score(games[0])
    scorecards(folder, games, lambda _: card)
    times = []
    for _ in range(11):
        start = time.perf_counter()
        command = [*program.command, "stats"]
        subprocess.run(command, env=environment(folder), check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    print(f"stats over {GAMES} games that have been read: median {statistics.median(times):.2f} s")
