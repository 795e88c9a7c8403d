"""A client for `tools.conformance`: skull-p2p itself, played through its JSON stream."""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile

from tests.processes import modest


def main(address, module="skull_p2p"):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        program = subprocess.Popen(
            [sys.executable, "-m", module, "join", address, "--json", "--name", "Client"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=os.environ | {"SKULL_P2P_HOME": home, "SKULL_P2P_INTERFACE": "127.0.0.1"},
        )
        for event in map(json.loads, program.stdout):
            if event["event"] == "prompt":
                print(modest(event["moves"], random), file=program.stdin, flush=True)
            elif event["event"] == "vote" and event["by"] == 1:
                print(f"drop {event['seats'][0]}", file=program.stdin, flush=True)


if __name__ == "__main__":
    # SIGTERM then unwinds, so that the folder goes; the program ends with its input.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    main(*sys.argv[1:])
