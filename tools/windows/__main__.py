"""Sets up a Windows Python under Wine, and tests skull-p2p on it: `python -m tools.windows`.

It needs root on Debian, micromamba, and the `test` and `build` extras. Nothing that runs under Wine
can reach a real network.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from platformdirs import user_cache_path

from tests.processes import ROOT
from tools import executable
from tools.windows.wine import Wine, windows_path

# They are long, and use no socket, file or terminal.
SIMULATIONS = ("tests/simulator", "tests/fuzz", "tests/bots", "tools/tests/test_arena.py")


def suite(wine, args):
    """The project's own tests, on the Windows Python."""
    command = [*wine.python, "-m", "pytest", "-q", "-rfEs", "-n", "2", "-p", "no:cacheprovider"]
    command += ["-m", "slow or not slow"]
    if not args.simulations:
        command += [f"--ignore={folder}" for folder in SIMULATIONS]
    return wine.run(*command, "-k", args.k)


def mixed(wine, args):
    """Games between Windows and Linux seats."""
    return _from_linux(wine, "test_mixed_games.py", args)


def executables(wine, args):
    """Build the Linux and the Windows executable into dist/, and have them play each other."""
    subprocess.run([sys.executable, "-m", executable.__name__], cwd=ROOT, check=True)
    wine.check(*wine.python, "-m", executable.__name__, "--out", windows_path(executable.FOLDER))
    return _from_linux(wine, "test_executables.py", args)


def _from_linux(wine, file, args):
    # One at a time: there is one Wine, and it can be on one network.
    command = [sys.executable, "-m", "pytest", "-v", "-n", "0", Path(__file__).with_name(file)]
    env = os.environ | {"SKULL_P2P_WINE": str(wine.folder)}
    return subprocess.call([*command, "-k", args.k], cwd=ROOT, env=env)


PARTS = {part.__name__: part for part in (suite, mixed, executables)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="default: all three")
    parser.add_argument("--simulations", action="store_true", help=f"add {', '.join(SIMULATIONS)}")
    parser.add_argument("-k", default="", metavar="WORDS", help="choose tests, as pytest does")
    parser.add_argument(
        "--folder",
        default=user_cache_path("skull-p2p-wine"),
        help="where Wine and its Python are kept (default: %(default)s)",
    )
    args = parser.parse_args()
    if sys.platform != "linux" or os.geteuid() != 0:
        return "This needs root on Linux, to give Wine a network of its own."
    wine = Wine(args.folder)
    wine.set_up()
    failed = [name for name in args.only or PARTS if PARTS[name](wine, args) != 0]
    if failed:
        return f"Failed: {', '.join(failed)}"
    return 0


if __name__ == "__main__":
    sys.exit(main())
