"""What a host makes of the tables that other members have signed.

An earlier member's word simply counts. A later member may have stood in while we were apart, and let
someone in, kicked someone or set a password. Or they may only say so, and no computer can tell which.
So their table changes nothing by itself: the host's player is asked. A script has nobody to ask, and
takes from it only what keeps more people out.

A member whom we have had in reach all along can't have stood in, and their table is ignored.
"""

from math import inf
from typing import NamedTuple

from skull_p2p.peer.commands import AnswerStandIn
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.notices import HostsQuestion, StandIn
from skull_p2p.peer.table.members import Members, is_name
from skull_p2p.peer.table.succession import Succession
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, Bar, Member, TableNote, Win, Wish
from skull_p2p.wire.settings import Settings

# A member takes over a grace after hearing us last, and each side's last heartbeat may be a beat old.
_LEAST_ABSENCE = limits.HOST_GRACE - 2 * limits.BEAT_EVERY


class _Arrival(NamedTuple):
    """When a member's unseen table came, and the break in our link to them that may explain it."""

    at: float
    apart_since: float  # `inf` if there was none
    apart_until: float
    is_certain: bool = False  # it came on that very link, which was therefore alive


class _News(NamedTuple):
    """What a stand-in's table has that ours has not."""

    admitted: list[Member]
    bars: list[Bar]
    settings: Settings  # ours, if the stand-in left them alone


class StandIns:
    """Weighs each unseen table while we host."""

    def __init__(
        self,
        key: bytes,
        outbox: Outbox,
        links: Links,
        members: Members,
        succession: Succession,
        attended: bool,
    ) -> None:
        self._key = key
        self._outbox = outbox
        self._links = links
        self._members = members
        self._succession = succession
        self._attended = attended
        self._arrivals: dict[bytes, _Arrival] = {}
        self._followed = key  # the last host other than ourselves,
        self._followed_until = -inf  # and when we took over from them
        self._asked_about: TableNote | None = None
        self.question: StandIn | None = None
        self.is_weighing = False  # some table may yet turn out to be a stand-in's

    def hear(self, note: TableNote, source: Link) -> None:
        arrival = self._arrival(note.key)
        if source.key == note.key and arrival.apart_since == inf:
            self._arrivals[note.key] = arrival._replace(is_certain=True)

    def rule_out(self, link: Link) -> None:
        """Whatever tables come from this member now, no absence explains them."""
        link.apart_since = inf

    def answer(self, answer: AnswerStandIn) -> None:
        # The stand-in may have signed another table since, and a yes is only for what was shown.
        note = self._asked_about
        if not note or answer.changes != self.question:
            raise CommandRefused(Trouble.NO_SUCH_CHANGES)
        if answer.accept:
            news = self._news_in(note)
            self._members.take_people_from(note, news.admitted, news.bars)
            self._members.configure(news.settings)
            self._take_games_from(note)
        self._dismiss(note)

    def settle(self) -> None:
        now = self._outbox.now
        self._asked_about, self.question, self.is_weighing = None, None, False
        if self._succession.host != self._key:
            self._followed, self._followed_until = self._succession.host, now
        unseen = self._members.unseen()
        authors = {note.key for note in unseen}
        self._arrivals = {key: each for key, each in self._arrivals.items() if key in authors}
        for link in self._links:
            if link.key in self._members and now > link.role_since + limits.TAKING_STOCK:
                self.rule_out(link)
        for note in unseen if self._succession.hosting else ():
            if note.key in self._members:
                self._weigh(note)
        self._outbox.show_changed(HostsQuestion(self.question), at_first=HostsQuestion(None))

    def _weigh(self, note: TableNote) -> None:
        members = self._members
        if not members.is_of_this_table(note):
            self._dismiss(note)
            return
        if note.key in members.ahead_of(self._key):
            self._believe(note)
            return
        news = self._news_in(note)
        has_changes = news != _News([], [], members.settings)
        has_games = note.game not in (NO_GAME, members.table.game) or self._new_wins(note)
        arrival = self._arrival(note.key)
        stayed = self._who_stayed(note.key, arrival)
        waited = self._outbox.now - arrival.at
        if stayed is None:
            # After a sleep our dead links look alive for a moment, so the verdict is not hurried.
            is_open = waited < limits.TAKING_STOCK and not arrival.is_certain
            if is_open and (has_changes or has_games):
                self.is_weighing = True
            else:
                self._dismiss(note)
            return
        if has_games and not stayed:
            between = members.ahead_of(note.key)[len(members.ahead_of(self._key)) + 1 :]
            if between and waited < limits.HAND_OVER:
                self.is_weighing = True
                return
            # A game and a score can't be asked about, so they are taken from the next in line alone.
            if not any(self._is_willing(key) for key in between):
                self._take_games_from(note)
        if has_changes and self._attended:
            self._ask(note, news)
            return
        bars = [bar for bar in news.bars if bar.key not in stayed]
        members.take_people_from(note, [], bars)
        members.configure(members.settings.as_strict_as(news.settings))
        self._dismiss(note)

    def _arrival(self, author: bytes) -> _Arrival:
        """Until a break in the link to its author has shown, we look for one afresh."""
        now, link, known = self._outbox.now, self._links.get(author), self._arrivals.get(author)
        if known and (known.is_certain or known.apart_since < inf):
            return known
        at = known.at if known else now
        if link:
            self._arrivals[author] = _Arrival(at, link.apart_since, link.opened)
        else:
            self._arrivals[author] = _Arrival(at, self._links.last_heard(author), now)
        return self._arrivals[author]

    def _who_stayed(self, author: bytes, arrival: _Arrival) -> set[bytes] | None:
        """The members who were with us while `author` may have hosted. None if they can't have."""
        others = [link for link in self._links if link.key != author and link.key in self._members]
        stayed = {link.key for link in others if link.opened < arrival.apart_since}
        was_long = arrival.apart_until - arrival.apart_since >= _LEAST_ABSENCE
        # Our clock stands still while we sleep. What shows a sleep is that every link has broken.
        if was_long or (arrival.apart_since < inf and not stayed):
            return stayed
        if arrival.at <= self._followed_until + limits.TAKING_STOCK:
            return set() if author == self._followed else {link.key for link in others}
        return None

    def _news_in(self, note: TableNote) -> _News:
        members = self._members
        spared = (*members.ahead_of(note.key), note.key)
        admitted = [
            member
            for member in note.members
            if member.wish not in (Wish.AWAY, Wish.GONE)
            if member.key not in members and not members.is_barred(member.key)
        ]
        # A bar of ours that we lack is one that we have lifted.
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
        return _News(admitted, bars, note.settings if is_new else members.settings)

    def _believe(self, note: TableNote) -> None:
        """An earlier host's last table has reached us only after we took over."""
        members, news = self._members, self._news_in(note)
        members.take_people_from(note, note.members, news.bars)
        if members.table.set_by == self._key:
            members.configure(members.settings.as_strict_as(news.settings))
        else:
            members.configure(news.settings)
        members.change(wins=(*members.table.wins, *self._new_wins(note))[-limits.MAX_WINS :])
        self._dismiss(note)

    def _ask(self, note: TableNote, news: _News) -> None:
        if self.question:
            return
        members = self._members
        admitted = [member.name if is_name(member.name) else "" for member in news.admitted]
        # A name in a bar is the stand-in's word, so we go by our own where we have one.
        barred = [members.name_of(bar.key) or bar.name * is_name(bar.name) for bar in news.bars]
        self._asked_about = note
        self.question = StandIn(
            members.name_of(note.key), (*admitted,), (*barred,), members.settings, news.settings
        )

    def _take_games_from(self, note: TableNote) -> None:
        table = self._members.table
        wins = (*table.wins, *self._new_wins(note))[-limits.MAX_WINS :]
        self._members.change(wins=wins, game=table.game if note.game == NO_GAME else note.game)

    def _new_wins(self, note: TableNote) -> list[Win]:
        known = {win.game for win in self._members.table.wins}
        return [win for win in note.wins if win.game not in known]

    def _is_willing(self, key: bytes) -> bool:
        link = self._links.get(key)
        return bool(link and link.me and link.me.willing)

    def _dismiss(self, note: TableNote) -> None:
        self._members.mark_seen(note)
        self._arrivals.pop(note.key, None)
