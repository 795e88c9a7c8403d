"""Makes `.venv` for the README's commands: `python3 -m tools.venv`.

It is `python3 -m venv .venv`, but it says what to do about a Python that is too old, and it starts
afresh if another Python made the folder, where `venv` would keep that one. So it must run on any
Python 3, with nothing installed.
"""

import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
FOLDER = Path(".venv")
TOO_OLD = """\
skull-p2p needs Python {}.{} or later, and this is {}.{}.
Install a newer one from https://www.python.org/downloads/ and run the same line in a new terminal.
Or install uv, which fetches its own Python: docs/installing.md shows how."""


def has_this_python():
    python = FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    try:
        said = subprocess.check_output([str(python), "-c", "import sys; print(sys.hexversion)"])
    except (OSError, subprocess.CalledProcessError):
        return False
    return said.strip() == str(sys.hexversion).encode()


def main():
    if sys.version_info < OLDEST:
        return TOO_OLD.format(*OLDEST, *sys.version_info[:2])
    command = [sys.executable, "-m", "venv", str(FOLDER)]
    if not has_this_python():
        command.append("--clear")
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
