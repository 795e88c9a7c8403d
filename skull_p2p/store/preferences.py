"""What a player has chosen for every game on this computer: `name.txt`, and `preferences.json`, format 1.

People edit these two by hand. One that can't be understood is named in a warning, and is never written over.
"""

import json
from pathlib import Path
from typing import Any

from skull_p2p import system
from skull_p2p.store.home import replace_file

FORMAT = 1
_CHOICES = ("hide", "confirm")
_MAX_BYTES = 64 * 1024


class Preferences:
    """The two files as they were when the program read them. A choice is None until the player has said."""

    def __init__(self, home: Path) -> None:
        self.name_file = home / "name.txt"
        self._file = home / "preferences.json"
        self.warnings: dict[Path, str] = {}
        self.name = self._read_name()
        self._stored = self._read_choices()

    @property
    def hide(self) -> bool | None:
        """A player who may have asked for it must not have their discs shown."""
        return True if self._file in self.warnings else self._stored.get("hide")

    @property
    def confirm(self) -> bool | None:
        return self._stored.get("confirm")

    def remember(self, **choices: bool) -> None:
        """It keeps what a later version may have added."""
        if not choices.items() <= self._stored.items():
            self._stored = {"format": FORMAT, **dict.fromkeys(_CHOICES), **self._stored, **choices}
            self._write(self._file, json.dumps(self._stored, indent=1))

    def remember_name(self, name: str) -> None:
        if name != self.name:
            self.name = name
            self._write(self.name_file, f"{name}\n")

    def _read_name(self) -> str:
        try:
            lines = _read(self.name_file).decode("utf-8-sig").strip().splitlines()
            if not lines or "\0" in lines[0]:
                raise ValueError("it holds no name")
            return lines[0].strip()
        except FileNotFoundError:
            return ""
        except (OSError, ValueError):
            cure = "Save your name in it as UTF-8 text, or delete it."
            self.warnings[self.name_file] = f"{self.name_file} can't be read as a name. {cure}"
            return ""

    def _read_choices(self) -> dict[str, Any]:
        try:
            return _checked(json.loads(_read(self._file), object_pairs_hook=_once_each))
        except FileNotFoundError:
            return {}
        except (OSError, ValueError, RecursionError) as error:
            cure = (
                "Your discs start hidden, and no choice is saved, until you mend it or delete it."
            )
            self.warnings[self._file] = f"{self._file} can't be read: {error}. {cure}"
            return {}

    def _write(self, path: Path, text: str) -> None:
        if path in self.warnings:
            return
        try:
            system.make_folder(path.parent)
            replace_file(path, text.encode())
        except OSError as error:
            # Under its folder, since there is no doubt about what the file says.
            self.warnings[path.parent] = (
                f"{path} can't be saved ({error.strerror}), so it will be forgotten."
            )


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_MAX_BYTES)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(dict(pairs)) < len(pairs):
        raise ValueError("a setting is there twice")
    return dict(pairs)


def _checked(stored: object) -> dict[str, Any]:
    if not isinstance(stored, dict):
        raise ValueError("it is not a JSON object")
    for key, value in stored.items():
        if key in _CHOICES and value is not None and not isinstance(value, bool):
            raise ValueError(f"{key} must be true or false, with no quotes")
        if key not in ("format", *_CHOICES) and stored.get("format", FORMAT) == FORMAT:
            raise ValueError(f"{key!a} is not one of its settings, which are hide and confirm")
    return stored
