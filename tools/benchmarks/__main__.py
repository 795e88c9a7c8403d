"""Every figure of `docs/figures.md`: `python -m tools.benchmarks [--program P] [NAME...]`.

It needs Linux, and root for the network namespaces.
"""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.processes import ROOT
from tests.releases import UnavailableError
from tools.benchmarks import alone, past, play, starting, wifi
from tools.benchmarks.program import find

BENCHMARKS = {
    "wifi": wifi.moves,
    "six": partial(play.moves, seats=6),
    "twelve": partial(play.moves, seats=12),
    "redraw": alone.redraw,
    "ending": alone.ending,
    "start": starting.start_up,
    "join": starting.joining,
    "reconnect": starting.reconnecting,
    "audit": alone.audit,
    "stats": past.stats,
    "store": past.store,
    "waiting": play.waiting,
    "rematches": play.rematches,
    "siege": alone.siege,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument(
        "--program",
        default=str(ROOT),
        metavar="P",
        help="what to measure instead of this checkout: 1.0.0, a checkout, or an installed command",
    )
    args = parser.parse_args()
    for name in args.names:
        if name not in BENCHMARKS:
            parser.error(f"There is no benchmark {name}. There are: {', '.join(BENCHMARKS)}.")
    try:
        program = find(args.program)
    except (LookupError, UnavailableError) as error:
        parser.error(str(error))
    for name in args.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as folder:
            BENCHMARKS[name](Path(folder), program)
        sys.stdout.flush()


if __name__ == "__main__":
    main()
