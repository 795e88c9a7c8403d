"""Every figure of `docs/figures.md`: `python -m tools.benchmarks [NAME...]`.

It needs Linux, and root for the bridge.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from tools.benchmarks import alone, play, starting

BENCHMARKS = {
    "six": partial(play.moves, seats=6),
    "twelve": partial(play.moves, seats=12),
    "redraw": alone.redraw,
    "start": starting.start_up,
    "join": starting.joining,
    "reconnect": starting.reconnecting,
    "audit": alone.audit,
    "waiting": play.waiting,
    "rematches": play.rematches,
    "siege": alone.siege,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    args = parser.parse_args()
    for name in args.names:
        if name not in BENCHMARKS:
            parser.error(f"There is no benchmark {name}. There are: {', '.join(BENCHMARKS)}.")
    for name in args.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder))
        sys.stdout.flush()


if __name__ == "__main__":
    main()
