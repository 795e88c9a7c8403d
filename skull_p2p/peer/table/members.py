"""The table that this computer goes by: its settings, its members and its bars.

While we host, our own player and the door change it. Otherwise it follows the host's `table`, but
only from the host's own place in the list on: a host can't move or bar anyone who came before it.
"""

from collections import deque
from collections.abc import Collection, Iterable
from random import Random
from typing import Any, TypeVar

from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.seat import Membership, Password
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Bar, Member, TableNote, Wish
from skull_p2p.wire.names import clashes, is_name, is_title
from skull_p2p.wire.score import Score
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
        self._heeded: TableNote | None = None  # the host's, that `table` was last worked out from
        self._lifted: deque[Bar] = deque(maxlen=limits.MAX_BARS)
        self.password = Password(password)
        self.score = Score()  # ours, which we sign and save in place of the table's wins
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
        return Membership(self.table, self.password, self.score)

    def name_of(self, key: bytes) -> str:
        member = self.table.member(key)
        return member.name if member else ""

    def has_played(self, key: bytes) -> bool:
        member = self.table.member(key)
        return member is not None and bool(member.played)

    def linked(self) -> list[Link]:
        return [link for link in self._links if link.key in self.keys]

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
        self._heeded = None
        self._hold(TableNote(self._key, 0, NO_SETTINGS, members=(Member(key),)))

    def learn_password(self, lock: bytes) -> None:
        """A listener has proved that it knows our password, as the one for this lock."""
        self.password = Password(self.password.text, lock)

    def bar_cheats(self, keys: Collection[bytes]) -> bool:
        """Evidence needs no host's word, so it bars an earlier member too. True if any cheat is new."""
        new = set(keys) - self._cheats - {self._key}
        if new:
            self._cheats |= new
            self._hold(self.table)
        return bool(new)

    def is_outdated(self, note: TableNote) -> bool:
        """Whether it is older than the table that we hold. After a `resume`, `Gossip` has no note to compare with."""
        return note.key == self.table.key and note.serial < self.table.serial

    def worth_passing_on(self) -> list[TableNote]:
        """The table that we hold comes first, and then those that it takes no account of."""
        notes = [*filter(None, (self._gossip.latest(TableNote, key) for key in self.keys))]
        notes.sort(key=lambda note: (note.key != self.table.key, not self.is_unseen(note)))
        return notes[: limits.TABLES_A_BEAT]

    def follow(self, host: bytes) -> None:
        """Take the host's word. It can't bar anyone ahead of it, so we take such bars from those who could."""
        for note in self.unseen():
            if note.key in self.ahead_of(host) and self.is_of_this_table(note):
                self.remove([bar.key for bar in self.new_bars(note) if bar.key != host])
        theirs = self._gossip.latest(TableNote, host)
        if not theirs or theirs == self._heeded or host not in self:
            return
        if not self.is_of_this_table(theirs):
            self._outbox.warn_rarely(Trouble.BAD_LOBBY)
        elif theirs.member(self._key) and self._has_seen_ours(theirs):
            self._adopt(theirs)
        elif theirs.member(self._key):
            self._vouch_if_needed(theirs)
        self._heeded = theirs

    def change(self, **changes: Any) -> None:
        self._hold(self.table._replace(**changes))

    def publish(self, **changes: Any) -> None:
        """Sign the table as our own, unless it says what our last one did."""
        self.change(key=self._key, wins=self.score.wins[-limits.MAX_WINS :], **changes)
        self._heeded = None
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

    def remove(self, keys: Collection[bytes]) -> None:
        self.change(members=tuple(each for each in self.table.members if each.key not in keys))

    def bar(self, key: bytes, name: str, address: str) -> None:
        self.change(bars=(*self.table.bars, Bar(key, name, address, self._key)))

    def lift_bars(self, name: str) -> None:
        lifted = [bar for bar in self.table.bars if clashes(name, [bar.name])]
        self._lifted.extend(lifted)
        self.change(bars=tuple(bar for bar in self.table.bars if bar not in lifted))

    def new_bars(self, note: TableNote) -> list[Bar]:
        """Those of another host's that we could add to ours. One that was ours, or that we lifted, is not new."""
        unknown = [bar for bar in self._bars_of(note) if not self.is_barred(bar.key)]
        return [bar for bar in unknown if bar.by != self._key and bar not in self._lifted]

    def note_players(self, keys: Collection[bytes]) -> None:
        self._amend(keys, played=1)

    def note_a_hang_up(self, key: bytes) -> None:
        """Someone who has never played has no saved key, so a closed window is the end of them."""
        if self.table.key == self._key and not self.has_played(key):
            self._amend([key], wish=Wish.GONE)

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
        # A full list loses its first bars, so theirs can't push ours out.
        self.change(members=tuple(merged.values()), bars=(*bars, *self.table.bars))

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
        self._hold(theirs._replace(members=tuple(members.values()), bars=self._bars_of(theirs)))

    def _bars_of(self, note: TableNote) -> tuple[Bar, ...]:
        """A host can't bar an earlier member. We learn of a bar on ourselves from `refused`."""
        spared = (*self.ahead_of(note.key), note.key, self._key)
        return tuple(_fit_to_show(bar) for bar in note.bars if bar.key not in spared)

    def _hold(self, table: TableNote) -> None:
        """Go by `table`, less whoever is barred, and within the limits."""
        bars = table.bars[-limits.MAX_BARS :]
        barred = self._cheats.union(bar.key for bar in bars)
        members = [member for member in table.members if member.key not in barred]
        while len(members) > limits.MAX_MEMBERS:
            members.remove(min(reversed(members), key=self._claim_to_stay))
        self.table = table._replace(members=tuple(members), bars=bars)
        self.keys = tuple(member.key for member in members)

    def _claim_to_stay(self, member: Member) -> tuple[bool, bool, int]:
        """On a full list, the latest who is absent and has never played goes first."""
        is_ours = member.key in (self._key, self.table.key, *self.ahead_of(self._key))
        return is_ours, member.key in self._links, member.played


def _fit_to_show(named: Named) -> Named:
    """A name in a table is another computer's text, so one that breaks the rules for names is blanked."""
    return named if is_name(named.name) else named._replace(name="")
