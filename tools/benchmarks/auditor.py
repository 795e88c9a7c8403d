"""Times an audit inside the measured program's Python: `auditor.py TRANSCRIPT POINTS_TO_WIN`.

For each line of its input it audits the transcript, and prints the processor's seconds.
"""

import io
import sys
import time
from pathlib import Path
from unittest.mock import patch

from skull_p2p.crypto import hand_proof
from skull_p2p.ledger.audit import audit


def start_cold():
    hand_proof.verify.cache_clear()
    hand_proof.is_in_group.cache_clear()
    return time.process_time()


def main():
    data = Path(sys.argv[1]).read_bytes()
    with patch("skull_p2p.rules.play.POINTS_TO_WIN", int(sys.argv[2])):
        for _ in sys.stdin:
            began = start_cold()
            assert audit(io.BytesIO(data)).verdict in ("fair", "unfinished")
            print(time.process_time() - began, flush=True)


if __name__ == "__main__":
    main()
