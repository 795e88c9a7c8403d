"""What a host makes of the tables that other members have signed.

An earlier member's word simply counts. A later member may have stood in while we were apart, and let
someone in, kicked someone or set a password. Or they may only say so, and no computer can tell which.
So their table changes nothing by itself: the host's player is asked. A script has nobody to ask, and
takes from it only what keeps more people out.

A member whom we have had in reach all along can't have stood in, and their table is ignored. The score and a running
game keep nobody in or out. So they are taken unasked if it is plain that we, and not the author, were away.

Say that Ana wakes, and Ben's table shows that he let in Dev. `hear` notes that she and Ben were apart for long enough.
`settle` finds that Dev is new, and asks her. Whatever she answers, her next table marks Ben's as seen, and the others
then follow hers.
"""

from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from skull_p2p.peer.commands import AnswerStandIn
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.notices import HostsQuestion, StandIn
from skull_p2p.peer.routing import Role
from skull_p2p.peer.table.members import Members, is_name
from skull_p2p.peer.table.succession import Succession
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, Bar, Member, TableNote, Win, Wish
from skull_p2p.wire.settings import Settings

# A member takes over `HOST_GRACE` after they last heard us. Each side's last heartbeat may be a beat old, so an absence
# that is two beats shorter can explain a stand-in.
_LEAST_ABSENCE = limits.HOST_GRACE - 2 * limits.BEAT_EVERY


class _Absence(NamedTuple):
    """A member's unseen table that may be a stand-in's."""

    note: TableNote
    heard_at: float
    stayed: set[bytes]  # the members who were with us meanwhile, and so were not at that table
    had_company: bool  # we were not cut off from everyone, so the author may well have been


@dataclass
class _Standing:
    """What we hold on one member."""

    listed_at: float = -inf  # when they came onto our list, unless we began with them
    back_at: float = -inf  # when our last long absence from them ended
    absence: _Absence | None = None
    refused_at: float = -inf  # when our player last said no to their table
    marks: limits.Allowance = field(default_factory=limits.marks_allowance)


class _Changes(NamedTuple):
    """What a stand-in's table has that ours has not."""

    admitted: list[Member]
    bars: list[Bar]
    settings: Settings  # ours, if the stand-in left them alone
    wins: tuple[Win, ...] = ()
    names_a_game: bool = False


@dataclass
class StandIns:
    """Weighs each unseen table while we host."""

    _key: bytes
    _outbox: Outbox
    _links: Links
    _members: Members
    _succession: Succession
    _attended: bool

    def __post_init__(self) -> None:
        self._of: dict[bytes, _Standing] = {}
        self._followed = self._key  # the last host other than ourselves,
        self._followed_until = -inf  # and when we took over from them
        self._asked_about: TableNote | None = None
        self.question: StandIn | None = None
        self.is_weighing = False  # a stand-in's table has come, and has not been acted on yet

    def hear(self, note: TableNote) -> None:
        """Note whether a table that has just come could be a stand-in's, because we were apart from its author."""
        now, author, link = self._outbox.now, note.key, self._links.get(note.key)
        apart_since = link.apart_since if link else self._links.last_heard(author)
        apart_until = link.opened if link else now
        standing, lately = self._of[author], now - _LEAST_ABSENCE
        others = {key for key in self._of if self._links.last_heard(key) > lately} - {author}
        if apart_until - apart_since >= _LEAST_ABSENCE:
            # A liar chooses how long to be away, so a short break in someone else's link must not count.
            stayed = {key for key in others if self._of[key].back_at <= apart_since}
        elif not self._succession.hosting or now <= self._followed_until + limits.TAKING_STOCK:
            # It was signed before we took over, or crossed with that.
            stayed = set() if author == self._followed else others
        elif self._attended and now <= standing.listed_at + limits.TAKING_STOCK:
            # `Members.forget_passers_by` may have dropped a stand-in, who then comes back as a newcomer, as do their
            # guests. But any stranger can claim that. So we all count as having stayed, and nothing is taken unasked.
            stayed = set(self._of) - {author}
        else:
            return
        if now >= standing.refused_at + limits.NO_HOLDS:
            had_company = bool(stayed) or self._has_had_company(author, others)
            first = standing.absence or _Absence(note, now, stayed, had_company)
            standing.absence = first._replace(note=note)

    def answer(self, answer: AnswerStandIn) -> None:
        note = self._asked_about
        if not note or answer.changes != self.question:
            raise TroubleError(Trouble.NO_SUCH_CHANGES)
        if answer.accept:
            changes = self._changes_in(note)
            self._members.take_people_from(note, changes.admitted, changes.bars)
            self._members.configure(changes.settings)
            self._take_games_from(note)
        else:
            self._of[note.key].refused_at = self._outbox.now
        self._members.mark_seen(note)

    def settle(self) -> None:
        now, members, asked = self._outbox.now, self._members, self._asked_about
        self._asked_about, self.question, self.is_weighing = None, None, False
        if self._succession.host != self._key:
            self._followed, self._followed_until = self._succession.host, now
        listed_at = now if self._of else -inf
        self._of = {key: self._of.get(key) or _Standing(listed_at) for key in members.keys}
        for key, standing in self._of.items():
            link = self._links.get(key)
            if link and self._follows_a_long_absence(link, standing):
                standing.back_at = link.opened
            if standing.absence and not members.is_unseen(standing.absence.note):
                standing.absence = None
        for link in self._links:
            if link.role is not Role.STRANGER and now > link.role_since + limits.TAKING_STOCK:
                # Whatever tables come from this member now, no absence explains them.
                link.apart_since = inf
        for note in members.unseen() if self._succession.hosting else ():
            if note.key in members:
                self._weigh(note, asked if asked and asked.key == note.key else None)
        self._outbox.show_changed(HostsQuestion(self.question), at_first=HostsQuestion(None))

    def _follows_a_long_absence(self, link: Link, standing: _Standing) -> bool:
        """The time before someone was let in is no absence. But our clock misses a sleep, so it can't date that."""
        since = link.apart_since
        if standing.listed_at > self._links.woke_at:
            since = max(since, standing.listed_at)
        return link.opened - since >= _LEAST_ABSENCE

    def _has_had_company(self, author: bytes, others: set[bytes]) -> bool:
        """Whether someone else has been in reach for a while. A host who has only just hung up counts too."""
        lately = self._outbox.now - limits.TAKING_STOCK
        if author == self._followed and self._followed_until >= lately:
            return False
        has_left = self._followed in self._links.hung_up and self._followed != author
        if has_left and self._links.last_heard(self._followed) > lately - limits.HOST_GRACE:
            others = others | {self._followed}
        return any(each.back_at < lately for key, each in self._of.items() if key in others)

    def _weigh(self, latest: TableNote, asked: TableNote | None) -> None:
        members, standing = self._members, self._of[latest.key]
        if latest.key in members.ahead_of(self._key):
            if members.is_of_this_table(latest):
                self._believe(latest)
        elif standing.absence:
            # A question stays as it was put until it is answered, whatever its author signs next.
            for note in filter(None, [asked, standing.absence.note]):
                counts = members.is_unseen(note) and members.is_of_this_table(note)
                if counts and not self._is_settled(note, standing.absence):
                    return
            standing.absence = None
        if standing.marks.take(self._outbox.now):
            members.mark_seen(latest)

    def _is_settled(self, note: TableNote, absence: _Absence) -> bool:
        """Take what may be taken from a later member's table. False if it has to wait."""
        members, changes = self._members, self._changes_in(note)
        if (changes.wins or changes.names_a_game) and not absence.had_company:
            # A game and a score are taken unasked, but only from whoever was next in line, and
            # only if someone else has come back too. Else the author may be the one who was away.
            between = members.ahead_of(note.key)[len(members.ahead_of(self._key)) + 1 :]
            others = [link for link in self._links if link.key in members and link.key != note.key]
            if (between or not others) and self._outbox.now < absence.heard_at + limits.HAND_OVER:
                self.is_weighing = True
                return False
            willing = [each.key for each in others if each.me and each.me.willing]
            back = {key for key, each in self._of.items() if each.back_at > -inf}
            if any(each.key in back for each in others) and set(between).isdisjoint(willing):
                self._take_games_from(note)
                changes = self._changes_in(note)
        if self._attended and changes != _Changes([], [], members.settings):
            self._ask(note, changes)
            return False
        # Whoever was let in after that table came was not at it either.
        newer = {key for key, each in self._of.items() if each.listed_at > absence.heard_at}
        spared = absence.stayed | newer
        members.take_people_from(note, [], [bar for bar in changes.bars if bar.key not in spared])
        members.configure(members.settings.as_strict_as(changes.settings))
        return True

    def _changes_in(self, note: TableNote) -> _Changes:
        members = self._members
        spared = (*members.ahead_of(note.key), note.key)
        admitted = [
            member
            for member in note.members
            if member.wish not in (Wish.AWAY, Wish.GONE)
            if member.key not in members and not members.is_barred(member.key)
        ]
        # If their table has a bar by us that ours lacks, we have lifted it since. It must not come back.
        bars = [
            bar
            for bar in note.bars
            if bar.key not in spared and bar.by != self._key and not members.is_barred(bar.key)
        ]
        setter = members.table.member(note.set_by)
        if setter:
            is_new = setter.key != self._key and note.set_at > setter.seen
        else:
            is_new = note.member(note.set_by) is not None and not members.is_barred(note.set_by)
        known = {win.game for win in members.table.wins}
        wins = tuple(win for win in note.wins if win.game not in known)
        names_a_game = note.game not in (NO_GAME, members.table.game, *known)
        settings = note.settings if is_new else members.settings
        return _Changes(admitted, bars, settings, wins, names_a_game)

    def _believe(self, note: TableNote) -> None:
        """An earlier host's last table has reached us only after we took over."""
        members, changes = self._members, self._changes_in(note)
        members.take_people_from(note, note.members, changes.bars)
        if members.table.set_by == self._key:
            members.configure(members.settings.as_strict_as(changes.settings))
        else:
            members.configure(changes.settings)
        members.change(wins=(*members.table.wins, *changes.wins)[-limits.MAX_WINS :])

    def _ask(self, note: TableNote, changes: _Changes) -> None:
        if self.question:
            return
        members = self._members
        admitted = [member.name if is_name(member.name) else "" for member in changes.admitted]
        # A name in a bar or a win is the stand-in's word, so we go by our own where we have one.
        barred = [members.name_of(bar.key) or bar.name * is_name(bar.name) for bar in changes.bars]
        winners = [members.name_of(win.key) or win.name * is_name(win.name) for win in changes.wins]
        self._asked_about = note
        self.question = StandIn(
            note.key,
            members.name_of(note.key),
            tuple(admitted),
            tuple(barred),
            members.settings,
            changes.settings,
            tuple(winners),
            changes.names_a_game,
        )

    def _take_games_from(self, note: TableNote) -> None:
        table = self._members.table
        wins = (*table.wins, *self._changes_in(note).wins)[-limits.MAX_WINS :]
        self._members.change(wins=wins, game=table.game if note.game == NO_GAME else note.game)
