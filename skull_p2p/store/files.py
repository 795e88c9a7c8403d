"""The data folder as one evening uses it: the open game's journal, and earlier games' transcripts."""

from contextlib import closing, suppress
from pathlib import Path

from skull_p2p.ledger.records import Record
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.seat import Membership, OwnSeat, PrivateRecord
from skull_p2p.store import private
from skull_p2p.store.games import Contacts, StoredGame, games_folder, read_transcript
from skull_p2p.store.journal import Journal, SeatInUse


class GameFiles:
    """The effect runner's disk. It also keeps the open game's note up to date."""

    def __init__(self, home: Path, journal: Journal | None = None) -> None:
        self._home = home
        self.journal = journal
        self._kept_seats: dict[str, StoredGame] = {}  # closed with their secrets still there
        self._contacts = journal.stored.note.contacts if journal else None
        self.hidden = bool(journal and journal.stored.note.hidden)

    def open_game(self, roster: Roster, seat: int, own: OwnSeat | None) -> None:
        self.close()
        self.journal = Journal.create(self._home, roster, seat, own, self._contacts, self.hidden)

    def append(self, data: bytes) -> None:
        self._open().append(data)

    def flush(self) -> None:
        self._open().flush()

    def forget_secrets(self) -> None:
        self._open().forget_secrets()

    def keep_membership(self, membership: Membership) -> None:
        if self.journal:
            self.journal.keep_membership(membership)
        for stored in self._kept_seats.values():
            with suppress(SeatInUse), closing(Journal(stored)) as journal:
                journal.keep_membership(membership)

    def keep_private(self, record: PrivateRecord) -> None:
        private.save(self._open().stored.transcript, record)

    def discard(self, game: bytes) -> None:
        journal = self.journal
        if journal and journal.stored.note.game == game.hex():
            self.journal = None
            journal.discard()
        elif game.hex() in self._kept_seats:
            with suppress(SeatInUse):  # it has been resumed in another window
                Journal(self._kept_seats.pop(game.hex())).discard()

    def recall(self, game: bytes) -> tuple[Roster, list[Record]] | None:
        """The fullest copy here: several players may share the folder."""
        paths = games_folder(self._home).glob(f"*-{game.hex()[:12]}-*.skull")
        copies = [copy for copy in map(read_transcript, paths) if copy and copy.roster.game == game]
        return max(copies, key=lambda copy: len(copy.records), default=None)

    def close(self) -> None:
        journal, self.journal = self.journal, None
        if not journal:
            return
        journal.close()
        if journal.stored.resumable:
            self._kept_seats[journal.stored.note.game] = journal.stored

    def note_contacts(self, contacts: Contacts) -> None:
        self._contacts = contacts
        journal = self.journal
        if journal and not journal.stored.note.outcome:
            journal.update_note(contacts=contacts)

    def note_hidden(self, hidden: bool) -> None:
        """So that `resume` does not show the hand to the neighbours."""
        self.hidden = hidden
        journal = self.journal
        if journal:
            journal.update_note(hidden=hidden)

    def _open(self) -> Journal:
        assert self.journal, "a peer opens a game before it writes"
        return self.journal
