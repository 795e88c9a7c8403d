"""Signed notes that are passed on but are no part of the log: chat, contacts, polls and hands."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import TypeVar

from skull_p2p.bots.bot import LEVELS
from skull_p2p.crypto.keys import SigningKey, is_key, is_signed
from skull_p2p.crypto.labels import Label, labelled
from skull_p2p.ledger.roster import Player
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import AUTO, PERSON, Chat, Contact, Hands, Note, Poll, SeatPlayer

AnyNote = TypeVar("AnyNote", Chat, Contact, Poll, Hands)
_LABELS = {Chat: Label.CHAT, Contact: Label.CONTACT, Poll: Label.POLL, Hands: Label.HANDS}


class Gossip:
    """Signs our notes, checks other people's, and keeps each author's latest of each kind."""

    def __init__(self, outbox: Outbox, links: Links, key: SigningKey, first_serial: int) -> None:
        self._outbox = outbox
        self._links = links
        self._key = key
        self._serial = first_serial
        self._latest: dict[tuple[type, bytes], Note] = {}
        self._allowances: dict[tuple[type, bytes], limits.Allowance]
        self._allowances = defaultdict(limits.note_allowance)
        self._own_allowance = limits.own_note_allowance()

    def check_pace(self) -> None:
        """For a command that makes a note: the others would ignore too many."""
        if not self._own_allowance.take(self._outbox.now):
            raise CommandRefused(Trouble.TOO_FAST)

    def say(self, text: str) -> None:
        self._publish(Chat(self._key.public, 0, text))

    def reachable_at(self, port: int, addresses: tuple[bytes, ...]) -> None:
        self._publish(Contact(self._key.public, 0, port, addresses[: limits.MAX_ADDRESSES]))

    def wish(self, game: bytes, drop: Collection[int], keep: Collection[int]) -> Poll:
        poll = Poll(self._key.public, 0, game, tuple(sorted(drop)), tuple(sorted(keep)))
        return self._publish(poll)

    def tell_hands(self, seats: tuple[SeatPlayer, ...]) -> None:
        """Say who plays our seats, unless that is what we last said."""
        said = self._latest.get((Hands, self._key.public))
        if not isinstance(said, Hands) or said.seats != seats:
            self._publish(Hands(self._key.public, 0, seats))

    def played_by(self, players: Sequence[Player]) -> tuple[str, ...]:
        """For each seat, on the word of the person who runs it and of nobody else."""
        words = []
        for seat, player in enumerate(players, 1):
            hands = self._latest.get((Hands, players[player.runner - 1].key))
            word = dict(hands.seats).get(player.key) if isinstance(hands, Hands) else None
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
        if not self._allowances[slot].take(self._outbox.now):
            return False
        self._latest[slot] = note
        others = [link for link in self._links if link.key not in (source.key, note.key)]
        self._links.send(note, *others)
        return True

    def send_standing(self, link: Link) -> None:
        """All but chat holds until it is replaced, so a link can be sent it later."""
        for note in self._latest.values():
            if not isinstance(note, Chat):
                self._links.send(note, link)

    def keep_only(self, authors: Collection[bytes]) -> None:
        for slot in [*self._latest, *self._allowances]:
            _, author = slot
            if author not in authors and author != self._key.public:
                self._latest.pop(slot, None)
                self._allowances.pop(slot, None)

    def _publish(self, note: AnyNote) -> AnyNote:
        self._serial += 1
        note = note._replace(serial=self._serial)
        note = note._replace(signature=self._key.sign(_body(note)))
        self._latest[type(note), note.key] = note
        self._links.send(note, *self._links)
        return note

    def _outrank(self, old: Note) -> None:
        """A note of ours from before a restart must not beat a new one, whatever the clock did."""
        self._serial = max(self._serial, old.serial)
        match self._latest.get((type(old), old.key)):
            case Contact() as contact:
                self._publish(contact)
            case Poll() as poll:
                self._publish(poll)
            case Hands() as hands:
                self._publish(hands)


def _body(note: Note) -> bytes:
    *signed, _signature = note
    return labelled(_LABELS[type(note)], *signed)


def is_authentic(note: Note) -> bool:
    return is_signed(note.key, _body(note), note.signature)
