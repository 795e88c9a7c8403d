"""The files of each game that this machine took part in. They share one name, and differ in suffix.

`.skull` is the transcript, safe to share. `.json` is a note for `games` and `resume`. `.secret` holds the
seat's keys and seed, and exists only while the seat can be resumed. `.lock` keeps two processes off one seat.
`.private` is what the player knows of the discs afterwards.
"""

import json
import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from skull_p2p.errors import SkullError
from skull_p2p.ledger import transcript
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.store.home import read_json, replace_file

NOTE_FORMAT = 1
TUTORIAL = "Tutorial"  # the title of its table
ABANDONED = "abandoned"  # a note's outcome
_MAX_NOTE_BYTES = 64 * 1024
_USUAL_NAME = re.compile(r"\d{4}-\d\d-\d\d-([0-9a-f]{12})-")  # the day, the id, and then the seat
_DATE = len("2026-01-31")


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
    def is_a_tutorial(self) -> bool:
        return self.note.title == TUTORIAL and self.note.contacts is None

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


class Shelf:
    """The games folder, listed once. Years of games cost nothing, since only the notes asked for are read."""

    def __init__(self, home: Path) -> None:
        self._folder = games_folder(home)
        self._names: list[str] = []
        with suppress(OSError):
            self._names = os.listdir(self._folder)  # noqa: PTH208 (a `Path` for each is ten times as slow)
        self._notes: dict[str, GameNote | None] = {}

    def __bool__(self) -> bool:
        return bool(self._names)

    def games(self, since: str = "") -> list[StoredGame]:
        """Newest first, as are the others. `since` is a file's name, and leaves out earlier days."""
        day = since[:_DATE] if _USUAL_NAME.match(since) else ""
        return self._read(stem for stem in self._ids if stem >= day or not self._ids[stem])

    def latest(self) -> StoredGame | None:
        last_day = max((stem for stem, known in self._ids.items() if known), default="")
        return next(iter(self.games(since=last_day)), None)

    def unreadable(self) -> list[str]:
        """Of the games that were asked for, the transcripts that a crash has emptied or that name no game."""
        paths = {
            self._folder / f"{stem}.skull": note
            for stem, note in self._notes.items()
            if self._ids.get(stem)
        }
        return [path.name for path, note in paths.items() if not note or _is_empty(path)]

    def kept_seats(self) -> list[StoredGame]:
        return self._read(
            name.removesuffix(".secret") for name in self._names if name.endswith(".secret")
        )

    def with_id(self, start: str) -> list[StoredGame]:
        games = self._read(
            stem for stem, known in self._ids.items() if not known or known.startswith(start[:12])
        )
        return [game for game in games if game.note.game.startswith(start)]

    def played_here(self, game: bytes) -> StoredGame | None:
        """This machine's own copy of a game: from a seat if it had one, or else as a watcher.

        A transcript with no other file beside it may be a friend's that was put here.
        """
        copies = [
            stored
            for stored in self.with_id(game.hex())
            if any(
                stored.transcript.with_suffix(each).exists()
                for each in (".json", ".secret", ".private")
            )
        ]
        return max(copies, key=lambda stored: bool(stored.note.seat), default=None)

    @cached_property
    def _ids(self) -> dict[str, str]:
        """For each game's name, the start of its id. That is empty if someone has renamed the files."""
        stems = {
            name.rpartition(".")[0] for name in self._names if name.endswith((".skull", ".json"))
        }
        return {stem: match[1] if (match := _USUAL_NAME.match(stem)) else "" for stem in stems}

    def _read(self, stems: Iterable[str]) -> list[StoredGame]:
        games = []
        for stem in sorted(stems):
            path = self._folder / f"{stem}.skull"
            if stem not in self._notes:
                self._notes[stem] = _read_note(path.with_suffix(".json")) or _make_note_again(path)
            if note := self._notes[stem]:
                games.append(StoredGame(path, note))
        return sorted(games, key=lambda game: game.note.started, reverse=True)


def read_transcript(path: Path) -> Copy | None:
    with suppress(OSError, SkullError), path.open("rb") as file:
        roster, records, _ = transcript.salvage(file)
        return Copy(roster, records)
    return None


def _is_sound(note: GameNote) -> bool:
    contacts = note.contacts or Contacts(0, {}, [])
    lists = [note.players, contacts.typed, *dict(contacts.known).values()]
    return (
        note.format == NOTE_FORMAT
        and isinstance(contacts.known, dict)
        and isinstance(note.hidden, bool)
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
    """From the transcript and its name. Discovery has to find the addresses, and an audit the outcome."""
    role = re.search(r"-(?:seat(\d+)|watched-\w+)$", path.stem)
    with suppress(OSError, SkullError), path.open("rb") as file:
        roster, _ = transcript.read(file)
        if role and (role[1] is None or int(role[1]) in roster.people):
            contacts = Contacts(0, {}, []) if len(roster.people) > 1 else None
            note = GameNote.of(roster, int(role[1] or 0), _started(path), contacts)
            # Nothing says now whether the discs were hidden, so they must not be shown.
            return replace(note, hidden=True)
    return None


def _is_empty(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size <= len(transcript.MAGIC)
    return True


def _started(path: Path) -> float:
    """When the file was last written, unless it has been copied since the day in its name."""
    written = path.stat().st_mtime
    with suppress(ValueError, OverflowError):
        day = time.mktime(time.strptime(path.name[:_DATE], "%Y-%m-%d"))
        return written if 0 <= written - day < 2 * 86400 else day
    return written
