"""The bots of release 1.0.0, run from its commit. It needs git and the full history."""

import subprocess
import sys
import tempfile
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from random import Random
from unittest.mock import patch
from zipfile import ZipFile

import skull_p2p

COMMIT = "cd1351fa6e5327a5ec3091a2467a4ad5e042788a"
ROOT = Path(__file__).parents[2]
PACKAGE = "skull_p2p.bots"


@cache
def old_level(level):
    """Makes 1.0.0's bot from an rng. It is given today's `skull_p2p.rules`, which are the same."""
    import_module("skull_p2p.rules.play")
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder) / "bots.zip"
        command = ["git", "archive", f"--output={archive}", COMMIT, "skull_p2p/bots"]
        subprocess.run(command, cwd=ROOT, check=True)
        with ZipFile(archive) as files:
            files.extractall(folder)
        with (
            patch.dict(sys.modules),
            patch.dict(vars(skull_p2p), __path__=[str(Path(folder) / "skull_p2p")]),
        ):
            for name in [name for name in sys.modules if name.startswith(PACKAGE)]:
                del sys.modules[name]
            levels = import_module(f"{PACKAGE}.levels")
            assert Path(levels.__file__).is_relative_to(folder)
            levels.make_bot(level, Random(0))  # it reads its table while the folder is there
    return partial(levels.make_bot, level)
