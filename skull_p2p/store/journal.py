"""The open files of the game being played.

`create` writes the transcript's start and then the saved seat, so a seat on disk always has a transcript. Records are
only ever appended. Say that the power fails halfway through appending our bid. It was not flushed, so it was not sent.
`recover` cuts off the torn entry, and the player is asked for that move again.
"""

import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from skull_p2p import system
from skull_p2p.errors import SkullError
from skull_p2p.ledger import transcript
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.seat import Membership, OwnSeat
from skull_p2p.store.games import Contacts, GameNote, StoredGame, games_folder, read_transcript
from skull_p2p.store.home import DiskError, cannot_write, replace_file, writing
from skull_p2p.store.saved_seat import encode_seat, read_seat


class SeatInUse(SkullError):
    """Another process is playing this seat."""

    code = "seat-in-use"


class Recovered(NamedTuple):
    """A saved seat, with its game so far."""

    own: OwnSeat
    roster: Roster
    history: list[Record]


class Journal:
    """One game's transcript, open for appending, under a lock that keeps other processes off."""

    def __init__(self, stored: StoredGame) -> None:
        # It is slow to import, and a lobby needs none.
        from filelock import FileLock, Timeout

        self.stored = stored
        self._folder = stored.transcript.parent
        self._is_finished = False
        lock = stored.transcript.with_suffix(".lock")
        self._lock = FileLock(lock, timeout=0, thread_local=False)
        with writing(self._folder):
            try:
                self._lock.acquire()
            except Timeout:
                message = f"{stored.name}'s seat is open in another window. Go on playing there."
                raise SeatInUse(message) from None
            self._file = stored.transcript.open("ab", buffering=0)

    @classmethod
    def create(
        cls,
        home: Path,
        roster: Roster,
        seat: int,
        own: OwnSeat | None,
        contacts: Contacts | None,
        hidden: bool = False,
    ) -> "Journal":
        folder, note = games_folder(home), GameNote.of(roster, seat, time.time(), contacts)
        note.hidden = hidden
        role = f"seat{seat}" if seat else f"watched-{secrets.token_hex(3)}"
        path = folder / f"{time.strftime('%Y-%m-%d')}-{note.game[:12]}-{role}.skull"
        with writing(folder):
            system.make_folder(folder)
            journal = cls(StoredGame(path, note))
            try:
                journal._begin(roster, own)
            except (OSError, DiskError):
                journal.discard()  # nothing has been signed yet
                raise
        return journal

    def _begin(self, roster: Roster, own: OwnSeat | None) -> None:
        self.append(transcript.MAGIC + transcript.entry(roster))
        self.stored.save_note()
        if own:
            self.flush()
            # Last, because it is what makes a game resumable.
            replace_file(self.stored.secret, encode_seat(own))
            system.sync_folder(self._folder)

    def _failure(self, error: OSError) -> DiskError:
        message = cannot_write(self._folder, error)
        if self.stored.resumable:
            message += (
                " No move is sent unless it is saved, so `skull-p2p resume` picks up the game."
            )
        return DiskError(message)

    def recover(self) -> Recovered:
        """Read the seat back, and mend a last write that a crash tore."""
        path = self.stored.transcript
        try:
            with path.open("rb") as file:
                roster, history, sound = transcript.salvage(file)
            own = read_seat(self.stored.secret, roster)
            if roster.game != own.game:
                raise Malformed("its secrets belong to another game")
        except (OSError, SkullError) as error:
            message = (
                f"The saved seat in {path} can't be read ({error})."
                " The others can go on by dropping it."
            )
            raise SkullError(message, "damaged") from error
        with writing(self._folder):
            if path.stat().st_size - sound > transcript.MAX_ENTRY_BYTES:
                shutil.copyfile(path, path.with_suffix(".damaged"))
            self._file.truncate(sound)
        # The crash may have come before an fsync, and what was written is about to be sent.
        self.flush()
        return Recovered(own, roster, history)

    def append(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError as error:
            raise self._failure(error) from error

    def flush(self) -> None:
        try:
            system.sync_file(self._file.fileno())
        except OSError as error:
            raise self._failure(error) from error

    def update_note(self, **changes: Any) -> None:
        """The note is a convenience, so failing to update it must not end a game."""
        note = replace(self.stored.note, **changes)
        if note != self.stored.note:
            self.stored.note = note
            with suppress(OSError):
                self.stored.save_note()

    def keep_membership(self, membership: Membership) -> None:
        """The file is replaced whole, so a crash leaves the old seat or the new one."""
        copy = read_transcript(self.stored.transcript) if self.stored.resumable else None
        if not copy or self._is_finished:
            return
        try:
            with suppress(Malformed):
                own = replace(read_seat(self.stored.secret, copy.roster), membership=membership)
                replace_file(self.stored.secret, encode_seat(own))
                system.sync_folder(self._folder)
        except OSError as error:
            raise self._failure(error) from error

    def forget_secrets(self) -> None:
        secret = self.stored.secret
        self._is_finished = True
        with writing(self._folder):
            for path in [secret, *self._folder.glob(f"{secret.name}.*.tmp")]:
                system.remove_file(path)

    def discard(self) -> None:
        self.forget_secrets()
        self.close()
        with writing(self._folder):
            for suffix in (".json", ".skull"):
                system.remove_file(self.stored.transcript.with_suffix(suffix))

    def close(self) -> None:
        if self._is_finished:
            with suppress(OSError):  # a second try, if another program held it at the time
                system.remove_file(self.stored.secret)
        self._file.close()
        self._lock.release()
        if not self.stored.resumable:
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
