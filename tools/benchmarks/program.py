"""Which `skull-p2p` is measured. The relay and the bare checks are always this checkout's."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from tests import releases


@dataclass(frozen=True)
class Program:
    """How to start one version: its command, and a Python that imports its code."""

    command: tuple
    python: tuple


def find(name):
    """`name` is a release's number, a checkout's folder, or an installed command."""
    if name in releases.COMMITS:
        return _in_folder(releases.install(name).folder)
    if (Path(name) / "skull_p2p").is_dir():
        return _in_folder(Path(name).resolve())
    executable = shutil.which(name)
    if not executable:
        raise LookupError(f"{name} is not a release, a checkout or a command.")
    return _installed(Path(executable).resolve())


def _in_folder(folder):
    # Without -P, a checkout in the working directory would be imported instead.
    python = ("env", f"PYTHONPATH={folder}", sys.executable, "-P")
    return Program(command=(*python, "-m", "skull_p2p"), python=python)


def _installed(executable):
    # The processes of a benchmark otherwise have this checkout on their path.
    clean = ("env", "-u", "PYTHONPATH")
    python = executable.with_name("python3")
    if not python.exists():
        raise LookupError(f"{executable} has no python3 beside it. Install it in a venv.")
    return Program(command=(*clean, str(executable)), python=(*clean, str(python), "-P"))
