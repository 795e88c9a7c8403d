"""The real program, with a seed in place of the system's chance: its toss and its bots repeat."""

import sys
from random import Random
from unittest.mock import patch

if __name__ == "__main__":
    with patch("secrets.SystemRandom", lambda: Random(0)):
        from skull_p2p.cli import session
    assert type(session.RANDOM) is Random

    from skull_p2p.cli.main import main

    sys.exit(main())
