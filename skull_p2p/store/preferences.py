"""What a player has chosen for every game on this computer: `preferences.json`, format 1."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path

from skull_p2p.store.home import read_json, replace_file

FORMAT = 1
_FILE = "preferences.json"
_MAX_BYTES = 64 * 1024


@dataclass(frozen=True)
class Preferences:
    """Each is None until the player has said."""

    hide: bool | None = None
    confirm: bool | None = None


def load(home: Path) -> Preferences:
    """Whatever can't be read counts as not said."""
    stored = read_json(home / _FILE, _MAX_BYTES)
    known = [field.name for field in fields(Preferences)]
    return Preferences(**{name: stored[name] for name in known if type(stored.get(name)) is bool})


def remember(home: Path, **choices: bool) -> None:
    """It keeps what a later version may have added. A disk that can't be written is no error here."""
    before = load(home)
    after = replace(before, **choices)
    if after != before:
        stored = {"format": FORMAT, **read_json(home / _FILE, _MAX_BYTES), **asdict(after)}
        with suppress(OSError):
            replace_file(home / _FILE, json.dumps(stored, indent=1).encode(), durably=False)
