"""The open files of the game being played."""

import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from skull_p2p import system
from skull_p2p.errors import SkullError
from skull_p2p.ledger import transcript
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.seat import SAVED_SEAT, SavedSeat
from skull_p2p.store.games import Contacts, GameNote, StoredGame, games_folder
from skull_p2p.store.home import replace_file, writing

_MAX_SECRET_BYTES = 8192


class SeatInUse(SkullError):
    code = "seat-in-use"


class Recovered(NamedTuple):
    saved: SavedSeat
    roster: Roster
    history: list[Record]


class Journal:
    def __init__(self, stored: StoredGame) -> None:
        self.stored = stored
        self._folder = stored.transcript.parent
        self._lock = FileLock(stored.transcript.with_suffix(".lock"), timeout=0)
        with writing(self._folder):
            try:
                self._lock.acquire()
            except Timeout:
                raise SeatInUse(
                    f"{stored.name}'s seat is open in another window. Go on playing there."
                ) from None
            self._file = stored.transcript.open("ab", buffering=0)

    @classmethod
    def create(
        cls,
        home: Path,
        roster: Roster,
        seat: int,
        saved: SavedSeat | None,
        contacts: Contacts | None,
    ) -> "Journal":
        folder, names = games_folder(home), [player.name for player in roster.players]
        note = GameNote(
            roster.game.hex(), roster.table.hex(), roster.title, names, seat, time.time(), contacts
        )
        role = f"seat{seat}" if seat else f"watched-{secrets.token_hex(3)}"
        with writing(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            journal = cls(
                StoredGame(
                    folder / f"{time.strftime('%Y-%m-%d')}-{note.game[:12]}-{role}.skull", note
                )
            )
            journal.append(transcript.MAGIC + transcript.entry(roster))
            journal.flush()
            journal.stored.save_note()
            # Last, because it is what makes a game resumable.
            if saved:
                replace_file(journal.stored.secret, SAVED_SEAT.encode(saved))
            system.sync_folder(folder)
            system.sync_folder(home)
        return journal

    def recover(self) -> Recovered:
        """Read the seat back, and mend a last write that a crash tore."""
        path = self.stored.transcript
        try:
            with self.stored.secret.open("rb") as file:
                saved: SavedSeat = SAVED_SEAT.decode(file.read(_MAX_SECRET_BYTES))
            with path.open("rb") as file:
                roster, history, sound = transcript.salvage(file)
            if roster.game != saved.game:
                raise Malformed("its secrets belong to another game")
        except (OSError, SkullError) as error:
            message = f"The saved seat in {path} can't be read ({error}). The others can go on by dropping it."
            raise SkullError(message, "damaged") from error
        with writing(self._folder):
            if path.stat().st_size - sound > transcript.MAX_ENTRY_BYTES:
                shutil.copyfile(path, path.with_suffix(".damaged"))
            self._file.truncate(sound)
        # The crash may have come between a write and its fsync, and what was written is about to be sent.
        self.flush()
        return Recovered(saved, roster, history)

    def append(self, data: bytes) -> None:
        with writing(self._folder):
            while data:
                data = data[self._file.write(data) :]

    def flush(self) -> None:
        with writing(self._folder):
            system.sync_file(self._file.fileno())

    def save_note(self) -> None:
        """The note is a convenience, so failing to update it must not end a game."""
        with suppress(OSError):
            self.stored.save_note()

    def forget_secrets(self) -> None:
        secret = self.stored.secret
        with writing(self._folder):
            for path in [secret, *self._folder.glob(f"{secret.name}.*.tmp")]:
                path.unlink(missing_ok=True)

    def discard(self) -> None:
        self.forget_secrets()
        self.close()
        with writing(self._folder):
            for suffix in (".json", ".skull"):
                self.stored.transcript.with_suffix(suffix).unlink(missing_ok=True)

    def close(self) -> None:
        self._file.close()
        self._lock.release()
        if not self.stored.resumable:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
