"""Signed notes that are passed on but are no part of the log: chat, polls, tables and their kin.

Each note has its author's key and a rising serial, so it counts whoever brings it. Only an author's latest of each kind
is kept. Say that Chloé has a link only to Ana. Ana checks Ben's poll number 8, keeps it in place of number 7, and
passes it on. A second copy is no newer, so it goes no further. If Chloé links anew, she is sent the poll again.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, TypeVar

from skull_p2p.bots.bot import LEVELS
from skull_p2p.crypto.keys import SigningKey, is_key, is_signed
from skull_p2p.crypto.labels import Label, labelled
from skull_p2p.ledger.roster import Player
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.routing import Role
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits
from skull_p2p.wire.frames import (
    AUTO,
    PERSON,
    Chat,
    Contact,
    Note,
    NudgeNote,
    PlayedBy,
    PointNote,
    Poll,
    SeatPlayer,
    TableNote,
)

AnyNote = TypeVar("AnyNote", Chat, Contact, Poll, NudgeNote, PointNote, PlayedBy, TableNote)
_LABELS = {
    Chat: Label.CHAT,
    Contact: Label.CONTACT,
    Poll: Label.POLL,
    NudgeNote: Label.NUDGE,
    PointNote: Label.POINT,
    PlayedBy: Label.PLAYED_BY,
    TableNote: Label.TABLE,
}


class Gossip:
    """Signs our notes, checks other people's, and keeps each author's latest of each kind."""

    def __init__(self, outbox: Outbox, links: Links, key: SigningKey, first_serial: int) -> None:
        self._outbox = outbox
        self._links = links
        self._key = key
        self.serial = first_serial
        self._latest: dict[tuple[type, bytes], Note] = {}
        self._allowances: dict[tuple[type, bytes], limits.Allowance]
        self._allowances = defaultdict(limits.note_allowance)
        self._own_allowance = limits.own_note_allowance()

    def latest(self, kind: type[AnyNote], author: bytes) -> AnyNote | None:
        note = self._latest.get((kind, author))
        return note if isinstance(note, kind) else None

    def check_pace(self) -> None:
        """Refuse a command if we are making notes too fast, since the others would ignore them."""
        if not self._own_allowance.take(self._outbox.now):
            raise TroubleError(Trouble.TOO_FAST)

    def reachable_at(self, port: int, addresses: tuple[bytes, ...]) -> None:
        self.publish(Contact(self._key.public, 0, port, addresses[: limits.MAX_ADDRESSES]))

    def tell_played_by(self, seats: tuple[SeatPlayer, ...]) -> None:
        """Say who plays our seats, unless that is what we last said."""
        said = self.latest(PlayedBy, self._key.public)
        if not said or said.seats != seats:
            self.publish(PlayedBy(self._key.public, 0, seats))

    def played_by(self, players: Sequence[Player]) -> tuple[str, ...]:
        """For each seat, on the word of the person who runs it and of nobody else."""
        words = []
        for seat, player in enumerate(players, 1):
            note = self.latest(PlayedBy, players[player.runner - 1].key)
            word = dict(note.seats).get(player.key) if note else None
            if player.runner == seat:
                words.append(AUTO if word == AUTO else PERSON)
            else:
                words.append(word if word in (PERSON, AUTO, *LEVELS) else "")
        return tuple(words)

    def accept(self, note: Note, source: Link) -> bool:
        """Check and pass on a note whose author is known. False if it is old, forged or too much."""
        slot = type(note), note.key
        if slot in self._latest and note.serial <= self._latest[slot].serial:
            return False
        is_new_key = slot not in self._latest
        if (is_new_key and not is_key(note.key)) or not is_authentic(note):
            self._links.close(source)
            return False
        if note.key == self._key.public:
            self._outrank(note)
            return False
        # Guests can make a table change fast. A rate limit could lose its latest state, so tables have none.
        is_table = isinstance(note, TableNote)
        if not is_table and not self._allowances[slot].take(self._outbox.now):
            return False
        self._latest[slot] = source.told[slot] = note
        if not is_table:
            self._pass_on(note)
        return True

    def spread(self, tables: Sequence[TableNote] = ()) -> None:
        """Send our own table to whoever lacks it, and all standing notes to a link that needs them.

        A note is ignored until its author is known, so the tables, which list the authors, go first.
        """
        ours = self.latest(TableNote, self._key.public)
        if ours:
            self._pass_on(ours)
        for link in self._links:
            if link.needs_the_notes:
                link.needs_the_notes = False
                # Its own last table tells a computer that has restarted which serial to outrank.
                for table in filter(None, [*tables, self.latest(TableNote, link.key)]):
                    self._pass_on(table, [link])
                for note in self._latest.values():
                    if not isinstance(note, Chat | NudgeNote | TableNote):
                        self._pass_on(note, [link])

    def pass_on_tables(self, tables: Sequence[TableNote]) -> None:
        """Other people's tables are large and may come fast, so they go on only once a heartbeat."""
        for table in tables:
            self._pass_on(table)

    def keep_only(self, authors: Collection[bytes]) -> None:
        for slot in [*self._latest, *self._allowances]:
            _, author = slot
            if author not in authors and author != self._key.public:
                self._latest.pop(slot, None)
                self._allowances.pop(slot, None)
                for link in self._links:
                    link.told.pop(slot, None)

    def forget_tables(self) -> None:
        for author in [author for kind, author in self._latest if kind is TableNote]:
            del self._latest[TableNote, author]

    def publish(self, note: AnyNote) -> AnyNote:
        """Sign a note as ours, whatever key and serial it has."""
        self.serial += 1
        note = note._replace(key=self._key.public, serial=self.serial)
        note = note._replace(signature=self._key.sign(_body(note)))
        self._latest[type(note), note.key] = note
        # A new table may bar someone, who must not get it. So it waits for `spread`, which runs once roles are set.
        if not isinstance(note, TableNote):
            self._pass_on(note)
        return note

    def _pass_on(self, note: Note, links: Iterable[Link] | None = None) -> None:
        listeners = [link for link in links or self._links if self._is_for(link, note)]
        self._links.tell(note, *listeners, topic=(type(note), note.key))

    def _is_for(self, link: Link, note: Note) -> bool:
        # A stranger may be sent one contact, the host's, but is no part of the gossip.
        if link.role is Role.STRANGER:
            return False
        if note.key == self._key.public or not link.me:
            return True
        gets_it_first_hand = isinstance(note, TableNote) and link.me.host == note.key
        return link.key != note.key and not gets_it_first_hand

    def _outrank(self, old: Note) -> None:
        """An old note of ours has come back. If the clock was set back, it would beat ours, so sign ours above it."""
        self.serial = max(self.serial, old.serial)
        ours: Any = self._latest.get((type(old), old.key))
        if ours and not isinstance(ours, Chat | NudgeNote):
            self.publish(ours)


def _body(note: Note) -> bytes:
    *signed, _signature = note
    return labelled(_LABELS[type(note)], *signed)


def is_authentic(note: Note) -> bool:
    return is_signed(note.key, _body(note), note.signature)
