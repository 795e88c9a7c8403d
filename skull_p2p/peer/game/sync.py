"""Getting every record of one game to every link.

A new record goes to each link that will not have it straight from its author. Heartbeats carry a digest of the records
held, so whatever that misses, or an author withholds from some, is asked for within a beat.

Say that Ana's bid never reaches us, and Ben's pass does. The pass builds on a step that we lack, so it is held. A
moment later we send Ben a `want`. He answers with the bid and then `sent`, and the pass is released. If his answer did
not explain the pass, he would have signed on a history that nobody shows us, and the player would be warned.
"""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field

from skull_p2p.ledger.records import Message, Record, body
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Beat, Sent, Want


@dataclass
class _Progress:
    """How far we have got with one link's records."""

    cursor: int = 0  # how many of them we have been through
    asked: float | None = None  # when we sent the `want` that is not answered yet
    held: dict[Record, float] = field(default_factory=dict)  # early records, and when each came


class Sync:
    """Sends, asks for and answers with the records of one game."""

    def __init__(
        self, outbox: Outbox, links: Links, referee: Referee, caught_up: bool, is_closed: bool
    ) -> None:
        self._outbox = outbox
        self._links = links
        self._referee = referee
        self._is_closed = is_closed  # to watchers
        self._progress: dict[Link, _Progress] = defaultdict(_Progress)
        self._digest = 0
        self._digested = 0  # how many records are in the digest
        self.people = {referee.roster.player(seat).key: seat for seat in referee.roster.people}
        self._unexplained: dict[int, bytes] = {}  # by person: a log that they signed on
        self.caught_up = caught_up  # we were there from the start, or have had a link's whole copy

    @property
    def on_another_story(self) -> set[int]:
        """The people who have signed on a history that nobody has shown us."""
        return {seat for seat, head in self._unexplained.items() if head not in self._referee.logs}

    def links_to_people(self) -> dict[int, Link]:
        """By seat, without those whose heartbeat says that they are in another game."""
        return {
            self.people[link.key]: link
            for link in self._links
            if link.key in self.people and (not link.beat or link.beat.game == self._referee.game)
        }

    def beat(self) -> Beat:
        for record in self._referee.records[self._digested :]:
            # A sum, so that two copies agree whatever the order in which their records came.
            self._digest += int.from_bytes(hashlib.sha256(body(record)).digest(), "big")
        self._digested = len(self._referee.records)
        digest = (self._digest % 2**256).to_bytes(32, "big")
        return Beat(self._referee.game, digest, tuple(sorted(self.links_to_people())))

    def compare(self, link: Link, theirs: Beat) -> None:
        """Ask a link for its records, unless its heartbeat shows that we hold the same."""
        ours = self.beat()
        if (theirs.game, theirs.digest) != (ours.game, ours.digest) or not self.caught_up:
            self.ask(link)

    def pass_on(self, record: Record, source: Link) -> None:
        """Send a record that came from `source` to those who will not have it from its author."""
        author = self._referee.roster.player(record.seat).runner
        others = [link for link in self._links if link is not source and self._may_see(link)]
        self._links.send(record, *[link for link in others if not self._hears(link, author)])

    def spread_evidence(self, record: Record) -> None:
        """Evidence goes to everyone, with the other move if there are two: a peer may hold either."""
        other = self._referee.logs[record.head].messages.get(record.seat)
        if other:
            self._links.send(other, *self._links)
        self._links.send(record, *self._links)

    def ask(self, link: Link) -> None:
        if not link.hears(Want):
            return
        logs = list(self._referee.best.backwards())
        # The heads 0, 1, 3, 7... steps back, so that a short list finds a recent step that both ends have.
        heads = tuple(logs[2**power - 1].head for power in range(len(logs).bit_length()))
        progress = self._progress[link]
        progress.asked = self._outbox.now
        self._links.send(Want(self._referee.game, heads, progress.cursor), link)

    def answer(self, link: Link, want: Want) -> None:
        if not self._may_see(link):
            return
        referee, records = self._referee, self._referee.records
        known = [referee.logs[head] for head in want.heads if head in referee.logs]
        theirs = known[0] if known else referee.empty
        # The asker has the moves of every finished step up to `theirs`, so those are left out of the answer.
        played = {
            log.parent.head: log.parent
            for log in theirs.backwards()
            if log.parent and log.parent.played is log
        }
        index, sent = min(want.start, len(records)), 0
        while index < len(records) and sent < limits.SYNC_BATCH:
            record = records[index]
            index += 1
            log = played.get(record.head)
            if log and isinstance(record, Message) and log.messages.get(record.seat) is record:
                continue
            self._links.send(record, link)
            sent += 1
        self._links.send(Sent(referee.game, index, more=int(index < len(records))), link)

    def answered(self, link: Link, sent: Sent) -> None:
        progress = self._progress[link]
        asked = progress.asked
        if asked is None:
            return
        progress.cursor, progress.asked = sent.end, None
        if sent.more:
            self.ask(link)
            return
        self.caught_up = True
        unexplained = [record for record, came in progress.held.items() if came < asked]
        for record in unexplained:
            del progress.held[record]
            # Its signature has been checked, so its seat did sign on a history that nobody shows us.
            if record.head not in self._referee.logs:
                self._unexplained[self._referee.roster.player(record.seat).runner] = record.head
        if any(map(self._could_be_another_story, unexplained)):
            self._outbox.warn_rarely(Trouble.TWO_STORIES)

    def hold(self, link: Link, record: Record) -> None:
        held = self._progress[link].held
        if len(held) < limits.MAX_HELD:
            held.setdefault(record, self._outbox.now)

    def release(self) -> list[tuple[Link, Record]]:
        """Take out the held records whose log is known by now."""
        ready = [
            (link, record)
            for link, progress in self._progress.items()
            for record in progress.held
            if record.head in self._referee.logs
        ]
        for link, record in ready:
            del self._progress[link].held[record]
        return ready

    def deadlines(self) -> list[float]:
        return list(self._unasked().values())

    def tick(self) -> None:
        for link in list(self._progress):
            if not self._links.is_up(link) or not link.hears(Want):
                del self._progress[link]
        for link, due in self._unasked().items():
            if self._outbox.now >= due:
                self.ask(link)

    def _may_see(self, link: Link) -> bool:
        """Roles keep watchers out only while we play. A game that we have called off may go on for the others."""
        has_ended = bool(self._referee.final or self._referee.stopped_by)
        return not self._is_closed or has_ended or link.key in self.people

    def _hears(self, link: Link, author: int) -> bool:
        """Whether `link` gets that person's records from the person themselves, or has no use for them."""
        seat, beat = self.people.get(link.key), link.beat
        if seat == author:
            return True
        if beat and beat.game == self._referee.game:
            return author in beat.linked
        return seat is None and not (link.me and link.me.is_asking)

    def _could_be_another_story(self, record: Record) -> bool:
        """Whether to warn of it. A seat that is dropped or convicted may well have signed on a side branch."""
        referee = self._referee
        runner = referee.roster.player(record.seat).runner
        is_playing = runner in referee.best.position.staying and record.seat not in referee.faults
        return is_playing and not referee.final and not referee.stopped_by

    def _unasked(self) -> dict[Link, float]:
        """When to ask each link about the early records that it has sent."""
        return {
            link: min(progress.held.values()) + limits.ASK_AFTER
            for link, progress in self._progress.items()
            if progress.held and progress.asked is None
        }
