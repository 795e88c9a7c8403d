"""The data folder, and safe ways to write in it."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import platformdirs

from skull_p2p import system
from skull_p2p.errors import SkullError

_PROBE_BYTES = 64 * 1024


class DiskError(SkullError):
    """The data folder can't be written."""

    code = "disk"


def home() -> Path:
    chosen = os.environ.get("SKULL_P2P_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("skull-p2p", False)


def cannot_write(folder: Path, error: OSError) -> str:
    return (
        f"Can't write to {folder}: {error.strerror or error}."
        " Free some space, or point SKULL_P2P_HOME at a folder that you can write to."
    )


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DiskError(cannot_write(folder, error)) from error


def check_writable(folder: Path) -> None:
    """Find a full or read-only disk before sitting down, not in the middle of the toss."""
    with writing(folder):
        if not folder.is_dir():
            system.make_folder(folder)
            system.sync_folder(folder.parent)
        with system.scratch_file(folder / "probe", bytes(_PROBE_BYTES)):
            pass


def replace_file(path: Path, data: bytes, durably: bool = True) -> None:
    """Write a file whole or not at all, readable by its owner alone."""
    with system.scratch_file(path, data, durably) as scratch:
        system.patiently(lambda: scratch.replace(path))


def read_json(path: Path, most_bytes: int) -> dict[str, Any]:
    """The object in a file that can be done without. If it is missing or damaged, nothing."""
    with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
        data = json.loads(file.read(most_bytes))
        if isinstance(data, dict):
            return data
    return {}
