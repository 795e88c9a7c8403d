"""Sets up `.venv` for the README's commands: `python3 -m tools.venv [EXTRA ...]`.

The game runs from this folder, so an update needs no new install. The libraries are installed again only when
`pyproject.toml` or the Python behind `.venv` has changed. The old `.venv` is kept until the new one works.
This must run on any Python 3, with nothing installed, so that it can say what to do about one that is too old.
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

OLDEST = (3, 11)
IS_WINDOWS = sys.platform == "win32"
FOLDER, BEFORE = Path(".venv"), Path(".venv.before")
SCRIPTS = FOLDER / ("Scripts" if IS_WINDOWS else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if IS_WINDOWS else "python"))
TOO_OLD = """\
skull-p2p needs Python {}.{} or later, and this is {}.{}.
Install a newer one from https://www.python.org/downloads/ and run the same line in a new terminal.
Or install uv, which fetches its own Python: docs/installing.md shows how."""
FAILED = "The libraries could not be installed. If the internet is down, connect and run the same line again."


def ask(*command):
    """What it prints, or None if it fails."""
    try:
        return subprocess.check_output(command, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def can_play():
    return ask(PYTHON, "-c", "import skull_p2p.cli.session, skull_p2p.runtime.online") is not None


def stamp():
    """The file that says what is installed. Each version of Python has its own."""
    version = int(ask(PYTHON, "-c", "import sys; print(sys.hexversion >> 16)") or 0)
    return FOLDER / f"installed-{version:x}.txt"


def installed():
    path = stamp()
    return set(path.read_text().split()) if path.exists() else set()


def install(extras):
    pip = [PYTHON, "-m", "pip", "install", "-q", "--retries=1", "--no-user"]
    if IS_WINDOWS and sys.maxsize < 2**32:
        pip.append("--only-binary=cryptography")  # the newest has no wheel for a 32-bit Python
    # By its real name, `.venv` keeps this Python when `python3` comes to mean another.
    venv = [os.path.realpath(sys.executable), "-m", "venv", str(FOLDER)]
    target = ".[{}]".format(",".join(extras)) if extras else "."
    return subprocess.call(venv) == 0 and subprocess.call([*pip, "-e", target]) == 0 and can_play()


def renew(wanted, extras):
    """A `.venv` can't be made elsewhere and then moved, so the old one steps aside."""
    print("Installing the libraries. That needs the internet, this once.", flush=True)
    if FOLDER.exists():
        FOLDER.rename(BEFORE)
    try:
        if install(extras):
            stamp().write_text(" ".join(wanted))
    finally:
        keep_the_one_that_works()


def keep_the_one_that_works():
    if not installed():
        shutil.rmtree(FOLDER, ignore_errors=True)
        if BEFORE.exists():
            BEFORE.rename(FOLDER)
    shutil.rmtree(BEFORE, ignore_errors=True)


def mend_the_command(has_moved):
    """pip's own breaks when the folder moves, and finds the game by a `.pth` file, which Python may skip."""
    command = SCRIPTS / ("skull-p2p.exe" if IS_WINDOWS else "skull-p2p")
    if not IS_WINDOWS:
        root = shlex.quote(str(Path.cwd()))
        line = f'#!/bin/sh\nPYTHONPATH={root} exec {root}/{PYTHON} -P -m skull_p2p "$@"\n'
        command.write_bytes(os.fsencode(line))
        command.chmod(0o755)
    elif has_moved or ask(command, "--version") is None:  # other programs can start only an .exe
        line = '@setlocal & set "PYTHONPATH=%~dp0..\\.." & "%~dp0python.exe" -P -m skull_p2p %*\n'
        command.with_suffix(".cmd").write_text(line)
        command.unlink(missing_ok=True)


def set_up(extras):
    if BEFORE.exists():  # the last install was cut short
        keep_the_one_that_works()
    # The commands of the extras, such as pytest, name the folder in which they were installed.
    requirements, place = digest(Path("pyproject.toml").read_bytes()), digest(bytes(Path.cwd()))
    needed = {requirements, place, *extras} if extras else {requirements}
    is_too_old = sys.version_info < OLDEST
    had = installed()
    if not needed <= had and not is_too_old:
        renew([requirements, place, *extras], extras)
        had = installed()
    if not needed <= had:
        if extras or not can_play():
            return TOO_OLD.format(*OLDEST, *sys.version_info[:2]) if is_too_old else FAILED
        print("The libraries could not be updated, so the game goes on with those that it has.")
    mend_the_command(has_moved=place not in had)
    return 0


def digest(data):
    return hashlib.sha256(data).hexdigest()


def main(extras):
    try:
        return set_up(extras)
    except KeyboardInterrupt:
        return "The install was stopped. Run the same line again to finish it."
    except OSError as error:
        return f"{FOLDER} could not be set up: {error}"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
