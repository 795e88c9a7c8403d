"""Has an installed `skull-p2p` host and finish a game, away from the checkout: `python -m tests.installed PATH`."""

import os
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path

from tests.processes import Room, finish

command = [os.fspath(Path(sys.argv[1]).absolute())]
with tempfile.TemporaryDirectory() as folder, chdir(folder), closing(Room(Path(folder))) as room:
    players = room.table("--bot-level", "hard", bots=1, command=command, PYTHONPATH="")
    print(f"{command[0]} finished a game: {finish(*players)}")
    # A single executable is two processes, and a kill would reach only the outer one.
    assert [player.end_input() for player in players] == [0, 0, 0]
