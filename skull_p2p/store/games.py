"""The files of each game that this machine took part in. They share one name, and differ in suffix.

`.skull` is the transcript, safe to share. `.json` is a note for `games` and `resume`. `.secret` holds the
seat's keys and seed, and exists only while the seat can be resumed. `.lock` keeps two processes off one seat.
`.private` is what the player knows of the discs afterwards.
"""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from skull_p2p.errors import SkullError
from skull_p2p.ledger import transcript
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.store.home import read_json, replace_file

NOTE_FORMAT = 1
ABANDONED = "abandoned"  # a note's outcome
_MAX_NOTE_BYTES = 64 * 1024


@dataclass
class Contacts:
    """The port that the seat listened on, where each key was last reachable, and what the player typed."""

    port: int
    known: dict[str, list[str]]
    typed: list[str]


@dataclass
class GameNote:
    """What `games` and `resume` need to know of a game without reading its transcript."""

    game: str
    table: str
    title: str
    players: list[str]
    seat: int  # 0 for a watcher
    started: float
    contacts: Contacts | None  # None for a game with no network
    outcome: str = ""
    hidden: bool = False  # the player had hidden their hand
    format: int = NOTE_FORMAT

    @classmethod
    def of(cls, roster: Roster, seat: int, started: float, contacts: Contacts | None) -> "GameNote":
        names = [player.name for player in roster.players]
        game, table = roster.game.hex(), roster.table.hex()
        return cls(game, table, roster.title, names, seat, started, contacts)


@dataclass
class StoredGame:
    """One game's files."""

    transcript: Path
    note: GameNote

    @property
    def secret(self) -> Path:
        return self.transcript.with_suffix(".secret")

    @property
    def name(self) -> str:
        return self.note.players[self.note.seat - 1] if self.note.seat else ""

    @property
    def resumable(self) -> bool:
        return self.secret.exists()

    @property
    def is_unfinished(self) -> bool:
        """A finished seat is kept too, until another player is known to have its result."""
        return self.resumable and not self.note.outcome

    @property
    def is_abandoned(self) -> bool:
        return self.note.outcome == ABANDONED

    def save_note(self) -> None:
        """It does not wait for the disk, since a note that a power cut takes can be made again."""
        data = json.dumps(asdict(self.note), indent=1).encode()
        replace_file(self.transcript.with_suffix(".json"), data, durably=False)


class Copy(NamedTuple):
    """The sound part of a transcript."""

    roster: Roster
    records: list[Record]


def games_folder(home: Path) -> Path:
    return home / "games"


def stored_games(home: Path) -> list[StoredGame]:
    """Every game, newest first. This reads a file for each, so nothing on the way to a table may call it."""
    names = _file_names(home)
    stems = {name.removesuffix(".json") for name in names if name.endswith(".json")}
    return _games(
        home, stems | {name.removesuffix(".skull") for name in names if name.endswith(".skull")}
    )


def kept_seats(home: Path) -> list[StoredGame]:
    """The games that can be resumed, newest first."""
    secrets = [name for name in _file_names(home) if name.endswith(".secret")]
    return _games(home, {name.removesuffix(".secret") for name in secrets})


def has_games(home: Path) -> bool:
    return bool(_file_names(home))


def _file_names(home: Path) -> list[str]:
    with suppress(OSError):
        return os.listdir(games_folder(home))  # noqa: PTH208 (a `Path` for each would take ten times as long)
    return []


def _games(home: Path, stems: Iterable[str]) -> list[StoredGame]:
    paths = [games_folder(home) / f"{stem}.skull" for stem in sorted(stems)]
    notes = {
        path: _read_note(path.with_suffix(".json")) or _make_note_again(path) for path in paths
    }
    games = [StoredGame(path, note) for path, note in notes.items() if note]
    return sorted(games, key=lambda game: game.note.started, reverse=True)


def read_transcript(path: Path) -> Copy | None:
    with suppress(OSError, SkullError), path.open("rb") as file:
        roster, records, _ = transcript.salvage(file)
        return Copy(roster, records)
    return None


def played_here(home: Path, game: bytes) -> StoredGame | None:
    """This machine's own copy of a game: from a seat if it had one, or else as a watcher."""
    copies = [stored for stored in stored_games(home) if stored.note.game == game.hex()]
    return max(copies, key=lambda stored: bool(stored.note.seat), default=None)


def _is_sound(note: GameNote) -> bool:
    contacts = note.contacts or Contacts(0, {}, [])
    lists = [note.players, contacts.typed, *dict(contacts.known).values()]
    return (
        note.format == NOTE_FORMAT
        and isinstance(contacts.known, dict)
        and all(
            isinstance(each, list) and all(isinstance(item, str) for item in each) for each in lists
        )
        and all(isinstance(each, str) for each in (note.game, note.table, note.title, note.outcome))
        and all(isinstance(each, int) for each in (note.seat, contacts.port))
        and 0 <= note.seat <= len(note.players)
        and 0 <= contacts.port < 2**16
        and 0 <= note.started < 2**34
    )


def _read_note(path: Path) -> GameNote | None:
    with suppress(ValueError, TypeError):
        fields = read_json(path, _MAX_NOTE_BYTES)
        contacts = fields.pop("contacts", None)
        note = GameNote(**fields, contacts=Contacts(**contacts) if contacts else None)
        if _is_sound(note):
            return note
    return None


def _make_note_again(path: Path) -> GameNote | None:
    """All but the addresses is in the transcript and its name. Discovery has to find those."""
    copy, seat = read_transcript(path), re.search(r"-seat(\d+)$", path.stem)
    if not copy or not seat or int(seat[1]) not in copy.roster.people:
        return None
    contacts = Contacts(0, {}, []) if len(copy.roster.people) > 1 else None
    with suppress(OSError):
        started = path.with_suffix(".secret").stat().st_mtime
        return GameNote.of(copy.roster, int(seat[1]), started, contacts)
    return None
