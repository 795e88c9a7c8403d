"""Sets up `.venv` for the README's commands: `python3 -m tools.venv [EXTRA ...]`.

The game is installed as a link to this folder, so an update needs no new install. pip runs only when
`pyproject.toml` has changed, so on a second night this takes a moment and needs no internet. It must run
on any Python 3, with nothing installed, so that it can say what to do about one that is too old.
"""

import hashlib
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
FOLDER = Path(".venv")
PYTHON = str(FOLDER / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
STAMP = FOLDER / "installed.txt"
TOO_OLD = """\
skull-p2p needs Python {}.{} or later, and this is {}.{}.
Install a newer one from https://www.python.org/downloads/ and run the same line in a new terminal.
Or install uv, which fetches its own Python: docs/installing.md shows how."""


def has_this_python():
    try:
        said = subprocess.check_output([PYTHON, "-c", "import sys; print(sys.hexversion)"])
    except (OSError, subprocess.CalledProcessError):
        return False
    return said.strip() == str(sys.hexversion).encode()


def main(extras):
    if sys.version_info < OLDEST:
        return TOO_OLD.format(*OLDEST, *sys.version_info[:2])
    # What was installed: for which folder, from which requirements, and then with which extras.
    wanted = [digest(bytes(Path.cwd())), digest(Path("pyproject.toml").read_bytes()), *extras]
    installed = STAMP.read_text().split() if has_this_python() and STAMP.exists() else []
    if set(wanted) <= set(installed):
        return 0
    is_usable = wanted[0] in installed
    # `venv` would keep another Python's files, and scripts that name a folder which has moved.
    if not is_usable and subprocess.call([sys.executable, "-m", "venv", "--clear", str(FOLDER)]):
        return 1
    print("Installing the libraries. That needs the internet, this once.", flush=True)
    target = ".[{}]".format(",".join(extras)) if extras else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "-q", "--retries=1", "-e", target]) == 0:
        STAMP.write_text(" ".join(wanted))
        return 0
    if is_usable and not extras:
        print("The libraries could not be updated, so the game goes on with those that it has.")
        return 0
    return "The libraries could not be installed. Check the internet, and run the same line again."


def digest(data):
    return hashlib.sha256(data).hexdigest()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
