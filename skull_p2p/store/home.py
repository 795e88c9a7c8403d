"""The data folder, and safe ways to write in it."""

import json
import os
import tempfile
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
    return (
        Path(chosen).expanduser().absolute()
        if chosen
        else platformdirs.user_data_path("skull-p2p", False)
    )


@contextmanager
def writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DiskError(
            f"Can't write to {folder}: {error.strerror or error}. Free some space, or point SKULL_P2P_HOME at a folder"
            " that you can write to. No move is sent unless it is saved, so `skull-p2p resume` picks up a game."
        ) from error


def check_writable(folder: Path) -> None:
    """Find a full or read-only disk before sitting down, not in the middle of the toss."""
    with writing(folder):
        if not folder.is_dir():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            system.sync_folder(folder.parent)
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(_PROBE_BYTES))


def replace_file(path: Path, data: bytes, durably: bool = True) -> None:
    """Write a file whole or not at all, readable by its owner alone."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".tmp")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            if durably:
                system.sync_file(descriptor)
        system.patiently(lambda: Path(temporary).replace(path))
    finally:
        remove_file(Path(temporary))


def remove_file(path: Path) -> None:
    """A file that another program will not let go of is left. That must not cost a game its result."""
    with suppress(PermissionError):
        system.patiently(lambda: path.unlink(missing_ok=True))


def read_json(path: Path, most_bytes: int) -> dict[str, Any]:
    """The object in a file that may be missing or damaged, and then nothing."""
    with suppress(OSError, ValueError, RecursionError), path.open("rb") as file:
        data = json.loads(file.read(most_bytes))
        if isinstance(data, dict):
            return data
    return {}


def remembered_name(folder: Path) -> str:
    with (
        suppress(OSError),
        (folder / "name.txt").open(encoding="utf-8-sig", errors="replace") as file,
    ):
        return file.readline(200).strip()
    return ""


def remember_name(folder: Path, name: str) -> None:
    if name != remembered_name(folder):
        with suppress(OSError):
            replace_file(folder / "name.txt", f"{name}\n".encode())
