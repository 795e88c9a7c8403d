"""The real program on a disk whose every sync waits until the test lets it go on.

Each sync prints a `syncing` event, and then, while the file `hold` is in the data folder, waits.
"""

import os
import sys
import time
from pathlib import Path

from skull_p2p.cli.main import main

real_sync = os.fsync


def held_sync(descriptor):
    hold = Path(os.environ["SKULL_P2P_HOME"], "hold")
    if hold.exists():
        os.write(1, b'{"event": "syncing"}\n')
    while hold.exists():
        time.sleep(0.01)
    real_sync(descriptor)


if __name__ == "__main__":
    os.fsync = held_sync
    sys.exit(main())
