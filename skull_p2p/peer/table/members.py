"""The table that this computer goes by: its settings, its members and its bars.

While we host, our own player and the door change it. Otherwise it follows the host's `table`, but
only from the host's own place in the list on: a host can't move or bar anyone who came before it.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache
from random import Random
from typing import Any, TypeVar

from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.links import Links
from skull_p2p.peer.seat import Membership, Password
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Bar, Member, TableNote, Wish
from skull_p2p.wire.names import is_title, name_problem
from skull_p2p.wire.settings import NO_SETTINGS, Settings

Named = TypeVar("Named", Member, Bar)


class Members:
    """The one owner of the list, the bars, the settings and the password."""

    def __init__(
        self, key: bytes, outbox: Outbox, links: Links, gossip: Gossip, password: str
    ) -> None:
        self._key = key
        self._outbox = outbox
        self._links = links
        self._gossip = gossip
        self._cheats: set[bytes] = set()
        self._heeded: list[TableNote] = []  # the notes that `table` was last worked out from
        self.password = Password(password)
        self.table = TableNote(key, 0, NO_SETTINGS)
        self.keys: tuple[bytes, ...] = ()  # of the members, in order

    def __contains__(self, key: bytes) -> bool:
        return key in self.keys

    @property
    def includes_us(self) -> bool:
        return self._key in self.keys

    @property
    def settings(self) -> Settings:
        return self.table.settings

    @property
    def membership(self) -> Membership:
        return Membership(self.table, self.password)

    def name_of(self, key: bytes) -> str:
        member = self.table.member(key)
        return member.name if member else ""

    def ahead_of(self, key: bytes) -> tuple[bytes, ...]:
        """Everyone is ahead of someone who is not on the list."""
        return self.keys[: self.keys.index(key)] if key in self.keys else self.keys

    def is_barred(self, key: bytes) -> bool:
        return key in self._cheats or any(bar.key == key for bar in self.table.bars)

    def unseen(self) -> list[TableNote]:
        """The other members' tables that ours takes no account of yet, in their authors' order."""
        notes = [self._gossip.latest(TableNote, key) for key in self.keys if key != self._key]
        return [note for note in notes if note and self.is_unseen(note)]

    def is_unseen(self, note: TableNote) -> bool:
        author = self.table.member(note.key)
        return author is not None and note.serial > author.seen

    def open(self, settings: Settings, name: str, rng: Random) -> None:
        self.change(members=(Member(self._key, name),))
        self.configure(settings)
        self.set_password(self.password.text, rng)

    def restore(self, membership: Membership) -> None:
        self.password = membership.password
        self._hold(membership.table)

    def come_in_at(self, key: bytes) -> None:
        """Until someone lets us in, the list holds only whom we ask."""
        self.change(members=(Member(key),))

    def learn_password(self, lock: bytes) -> None:
        """A listener has proved that it knows our password, as the one for this lock."""
        self.password = Password(self.password.text, lock)

    def bar_cheats(self, keys: Collection[bytes]) -> None:
        """Evidence needs no host's word, so it bars an earlier member too."""
        new = set(keys) - self._cheats - {self._key}
        if new:
            self._cheats |= new
            self._hold(self.table)

    def is_outdated(self, note: TableNote) -> bool:
        """Whether it is older than the table that we hold. After a `resume`, `Gossip` has no note to compare with."""
        return note.key == self.table.key and note.serial < self.table.serial

    def worth_passing_on(self) -> list[TableNote]:
        """The table that we hold comes first, and then those that it takes no account of."""
        notes = [*filter(None, (self._gossip.latest(TableNote, key) for key in self.keys))]
        notes.sort(key=lambda note: (note.key != self.table.key, not self.is_unseen(note)))
        return notes[: limits.TABLES_A_BEAT]

    def follow(self, host: bytes) -> None:
        """Take the word of the host, and of members ahead of it whose word the host has missed."""
        theirs = self._gossip.latest(TableNote, host)
        missed = [note for note in self.unseen() if note.key in self.ahead_of(host)]
        notes = [*filter(None, [theirs]), *missed]
        if notes == self._heeded or host not in self:
            return
        if theirs and not self.is_of_this_table(theirs):
            self._outbox.warn_rarely(Trouble.BAD_LOBBY)
        elif theirs and theirs.member(self._key):
            if self._has_seen_ours(theirs):
                self._adopt(theirs)
            else:
                self._vouch_if_needed(theirs)
        for note in filter(self.is_of_this_table, missed):
            # One of these may have barred the author of the next.
            if note.key in self:
                self.take_people_from(note, note.members, note.bars)
        self._heeded = notes

    def change(self, **changes: Any) -> None:
        self._hold(self.table._replace(**changes))

    def publish(self, **changes: Any) -> None:
        """As the host: sign the table, unless it says what our last one did."""
        self.change(key=self._key, **changes)
        self._heeded = []
        if self.table != self._gossip.latest(TableNote, self._key):
            self.table = self._gossip.publish(self.table)

    def configure(self, settings: Settings) -> None:
        if settings != self.settings:
            self.change(settings=settings, set_by=self._key, set_at=self._gossip.serial + 1)

    def set_password(self, text: str, rng: Random) -> None:
        self.password = Password(text, rng.randbytes(16) if text else b"")
        self.configure(self.settings._replace(lock=self.password.lock))

    def admit(self, key: bytes, name: str) -> None:
        self.change(members=(*self.table.members, Member(key, name)))

    def bar(self, key: bytes, address: str) -> None:
        self.change(bars=(*self.table.bars, Bar(key, self.name_of(key), address, self._key)))

    def lift_bars(self, name: str) -> None:
        self.change(bars=tuple(bar for bar in self.table.bars if bar.name != name))

    def note_players(self, keys: Collection[bytes]) -> None:
        self._amend(keys, played=1)

    def forget_passers_by(self) -> None:
        """Keep only those who have played, or whom the host's screen shows now.

        Keys cost nothing, so anyone who once got in may have let in spare ones and put them by.
        """
        safe = {*self.ahead_of(self._key), self._key}
        staying = [
            member
            for member in self.table.members
            if member.played or member.key in safe or member.wish in (Wish.SEAT, Wish.WATCH)
        ]
        self.change(members=tuple(staying))

    def take_people_from(
        self, note: TableNote, members: Iterable[Member], bars: Iterable[Bar]
    ) -> None:
        """Add these of another host's members and bars to ours."""
        ahead = (*self.ahead_of(note.key), note.key)
        ours = {member.key: member for member in self.table.members}
        merged = {key: ours[key] for key in ahead}
        if note.key in self.ahead_of(self._key):
            # Its order is older than ours, and other members go by it.
            merged |= {each.key: ours.get(each.key, _fit_to_show(each)) for each in members}
        merged |= ours
        merged |= {each.key: _fit_to_show(each) for each in members if each.key not in merged}
        self.change(members=tuple(merged.values()), bars=self._joined(self.table.bars, bars, note))

    def mark_seen(self, note: TableNote) -> None:
        self._amend([note.key], seen=note.serial)

    def is_of_this_table(self, note: TableNote) -> bool:
        is_same = not self.includes_us or note.settings.table == self.settings.table
        return is_same and is_title(note.settings.title) and note.member(note.key) is not None

    def _amend(self, keys: Collection[bytes], **changes: Any) -> None:
        members = self.table.members
        amended = [each._replace(**changes) if each.key in keys else each for each in members]
        self.change(members=tuple(amended))

    def _has_seen_ours(self, theirs: TableNote) -> bool:
        """A host who returns must first take account of the table that we have followed meanwhile.

        Otherwise a lock would be gone for good if that host vanished again before answering.
        """
        author = theirs.member(self.table.key)
        if theirs.key == self.table.key or not self.includes_us:
            return True
        return author is not None and author.seen >= self.table.serial

    def _vouch_if_needed(self, theirs: TableNote) -> None:
        """Sign the table that we hold as our own, if the host could not get it or would ignore its author's copy."""
        author = self.table.key
        if not theirs.member(author) or not self._gossip.latest(TableNote, author):
            self.publish()

    def _adopt(self, theirs: TableNote) -> None:
        listed = {member.key: _fit_to_show(member) for member in theirs.members}
        listed[theirs.key] = listed[theirs.key]._replace(seen=theirs.serial)
        ahead = self.ahead_of(theirs.key)
        members = {each.key: each for each in self.table.members if each.key in ahead}
        for key, member in listed.items():
            # The host's word counts only from its own place on, so it can't slip anyone new in ahead of itself.
            # But a newcomer has no list of their own, and takes all of the host's.
            if key in ahead or theirs.key in members or key == theirs.key or not self.includes_us:
                members[key] = member
        members.setdefault(self._key, listed[self._key])
        # An earlier host's bars outlast this one's word. We learn of our own bar from `refused`.
        kept = [bar for bar in self.table.bars if bar.by in ahead]
        bars = self._joined(kept, theirs.bars, theirs)
        self._hold(theirs._replace(members=tuple(members.values()), bars=bars))

    def _joined(self, ours: Iterable[Bar], new: Iterable[Bar], note: TableNote) -> tuple[Bar, ...]:
        """Add `note`'s bars to ours. Its author can't bar an earlier member, or credit a bar to an earlier host."""
        ahead = self.ahead_of(note.key)
        bars = {bar.key: bar for bar in ours}
        for bar in map(_fit_to_show, new):
            if bar.key not in (*ahead, note.key, self._key):
                bars.setdefault(bar.key, bar._replace(by=note.key) if bar.by in ahead else bar)
        return tuple(bars.values())

    def _hold(self, table: TableNote) -> None:
        bars = list(table.bars)
        while len(bars) > limits.MAX_BARS:
            # A later host could flood the list to push out an earlier host's bar. So the latest host's oldest goes.
            bars.remove(max(bars[:-1], key=lambda bar: len(self.ahead_of(bar.by))))
        barred = self._cheats.union(bar.key for bar in bars)
        members = [member for member in table.members if member.key not in barred]
        while len(members) > limits.MAX_MEMBERS:
            members.remove(min(members[::-1], key=self._claim_to_stay))
        self.table = table._replace(members=tuple(members), bars=tuple(bars))
        self.keys = tuple(member.key for member in members)

    def _claim_to_stay(self, member: Member) -> tuple[bool, bool, int, float]:
        """On a full list, whoever is absent, has never played, and has been gone longest goes first."""
        is_ours = member.key in (self._key, self.table.key, *self.ahead_of(self._key))
        is_here = member.key in self._links
        return is_ours, is_here, member.played, self._links.last_heard(member.key)


def _fit_to_show(named: Named) -> Named:
    """A name in a table is another computer's text, so one that breaks the rules for names is blanked."""
    return named if is_name(named.name) else named._replace(name="")


@lru_cache(maxsize=256)
def is_name(text: str) -> bool:
    return name_problem(text) is None
