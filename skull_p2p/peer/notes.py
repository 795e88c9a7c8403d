"""Signed notes that are passed on but are no part of the log: chat, contacts and polls."""

from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from skull_p2p.crypto.keys import SigningKey, is_signed
from skull_p2p.crypto.labels import Label, labelled
from skull_p2p.peer.effects import World
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Chat, Contact, Note, Poll

AnyNote = TypeVar("AnyNote", Chat, Contact, Poll)
_LABELS = {Chat: Label.CHAT, Contact: Label.CONTACT, Poll: Label.POLL}


class Notes:
    def __init__(self, world: World, key: SigningKey, first_serial: int) -> None:
        self._world = world
        self._key = key
        self._serial = first_serial
        self._latest: dict[tuple[type, bytes], Note] = {}
        self._allowances: dict[tuple[type, bytes], limits.Allowance] = defaultdict(
            limits.note_allowance
        )

    def publish(self, kind: Callable[..., AnyNote], *fields: object) -> AnyNote:
        self._serial += 1
        note = kind(self._key.public, self._serial, *fields)
        note = note._replace(signature=self._key.sign(_body(note)))
        self._latest[type(note), note.key] = note
        self._world.send(note, *self._world.links)
        return note

    def accept(self, note: Note, source: bytes) -> bool:
        """Check and pass on a note whose author is at this table. False if it is old, forged or too much."""
        slot = type(note), note.key
        if slot in self._latest and note.serial <= self._latest[slot].serial:
            return False
        if not is_signed(note.key, _body(note), note.signature):
            self._world.close(source)
            return False
        if note.key == self._key.public:
            # Our own, from before a restart. What we say from now on must outrank it, whatever the clock did.
            self._serial = max(self._serial, note.serial)
            if mine := self._latest.get(slot):
                self.publish(type(mine), *mine[2:-1])  # type: ignore[type-var]
            return False
        if not self._allowances[slot].take(self._world.now):
            return False
        self._latest[slot] = note
        self._world.send(note, *(key for key in self._world.links if key not in (source, note.key)))
        return True

    def send_standing(self, *to: bytes) -> None:
        """Contacts and polls hold until they are replaced, so a new link gets the latest of each."""
        for note in self._latest.values():
            if not isinstance(note, Chat):
                self._world.send(note, *to)

    def keep_only(self, authors: set[bytes]) -> None:
        self._latest = {slot: note for slot, note in self._latest.items() if slot[1] in authors}
        for slot in [slot for slot in self._allowances if slot[1] not in authors]:
            del self._allowances[slot]


def _body(note: Note) -> bytes:
    return labelled(_LABELS[type(note)], *note[:-1])
