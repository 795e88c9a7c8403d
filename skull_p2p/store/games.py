"""The files of each game that this machine took part in. They share one name, and differ in suffix.

`.skull` is the transcript, safe to share. `.json` is a note for `games` and `resume`. `.secret` holds the
seat's keys and seed, and exists only while the seat can be resumed. `.lock` keeps two processes off one seat.
"""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from skull_p2p.store.home import replace_file

NOTE_FORMAT = 1
_MAX_NOTE_BYTES = 64 * 1024


@dataclass
class Contacts:
    """The port that the seat listened on, where each key was last reachable, and what the player typed."""

    port: int
    known: dict[str, list[str]]
    typed: list[str]


@dataclass
class GameNote:
    game: str
    table: str
    title: str
    players: list[str]
    seat: int  # 0 for a spectator
    started: float
    contacts: Contacts | None  # None for a game with no network
    outcome: str = ""
    hidden: bool = False  # the player had hidden their hand
    format: int = NOTE_FORMAT


@dataclass
class StoredGame:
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

    def save_note(self) -> None:
        replace_file(
            self.transcript.with_suffix(".json"), json.dumps(asdict(self.note), indent=1).encode()
        )


def games_folder(home: Path) -> Path:
    return home / "games"


def stored_games(home: Path) -> list[StoredGame]:
    """Newest first. A note that can't be read is passed over; `audit` still takes its transcript by name."""
    games = []
    for path in games_folder(home).glob("*.json"):
        with suppress(OSError, ValueError, TypeError, RecursionError), path.open("rb") as file:
            fields = dict(json.loads(file.read(_MAX_NOTE_BYTES)))
            contacts = fields.pop("contacts", None)
            note = GameNote(**fields, contacts=Contacts(**contacts) if contacts else None)
            if _is_sound(note):
                games.append(StoredGame(path.with_suffix(".skull"), note))
    return sorted(games, key=lambda game: game.note.started, reverse=True)


def played_here(home: Path, game: bytes) -> StoredGame | None:
    """This machine's own copy of a game: from a seat if it had one, or else as a spectator."""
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
