"""Every figure of `docs/figures.md`: `python -m tests.benchmarks [NAME...]`.

It needs Linux, and root for the bridge.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks import alone, play, starting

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

if unknown := set(sys.argv[1:]) - BENCHMARKS.keys():
    sys.exit(f"There is no benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Path(folder))
    sys.stdout.flush()
