"""Getting every record of one game to every link.

A new record goes to each link that will not have it straight from its author. Heartbeats carry a digest
of the records held, so whatever that misses, or an author withholds from some, is asked for within a beat.
"""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field

from skull_p2p.ledger.records import Message, Record, body
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import World
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Beat, Sent, Want


@dataclass
class _Progress:
    cursor: int = 0  # how many of the link's records we have been through
    asked: float | None = None
    synced: bool = False
    held: dict[Record, float] = field(default_factory=dict)  # early records, and when each came


class Sync:
    def __init__(self, world: World, referee: Referee) -> None:
        self._world = world
        self._referee = referee
        self._links: dict[bytes, _Progress] = defaultdict(_Progress)
        self._digest = self._digested = 0
        self.people = {referee.roster.player(seat).key: seat for seat in referee.roster.people}

    @property
    def linked(self) -> frozenset[int]:
        return frozenset(seat for key, seat in self.people.items() if key in self._world.links)

    @property
    def synced(self) -> bool:
        """Whether any player has sent us all that they hold."""
        return any(progress.synced for progress in self._links.values())

    def linked_to(self, key: bytes) -> tuple[int, ...]:
        """The seats that a link last said it has links to."""
        beat = self._world.links[key].beat
        return beat.linked if beat and beat.game == self._referee.game else ()

    def beat(self) -> Beat:
        for record in self._referee.records[self._digested :]:
            self._digest += int.from_bytes(hashlib.sha256(body(record)).digest(), "big")
        self._digested = len(self._referee.records)
        digest = (self._digest % 2**256).to_bytes(32, "big")
        return Beat(self._referee.game, digest, tuple(sorted(self.linked)))

    def link_down(self, key: bytes) -> None:
        self._links.pop(key, None)

    def spread(self, record: Record, source: bytes | None) -> None:
        """Send our own record to everyone, or pass on one that came from `source`."""
        roster, links = self._referee.roster, self._world.links
        author = roster.player(record.seat).runner
        had = (source, roster.player(author).key)
        self._world.send(
            record,
            *(
                key
                for key in links
                if not source or (key not in had and author not in self.linked_to(key))
            ),
        )

    def spread_evidence(self, record: Record) -> None:
        """Evidence goes to everyone, with the other move if there are two, as a peer may hold either."""
        other = self._referee.logs[record.head].messages.get(record.seat)
        for each in (other, record):
            if each:
                self._world.send(each, *self._world.links)

    def ask(self, key: bytes) -> None:
        if key not in self.people:
            return
        logs = list(self._referee.best.backwards())
        heads = tuple(logs[2**power - 1].head for power in range(len(logs).bit_length()))
        self._links[key].asked = self._world.now
        self._world.send(Want(self._referee.game, heads, self._links[key].cursor), key)

    def answer(self, key: bytes, want: Want) -> None:
        referee = self._referee
        known = next(
            (referee.logs[head] for head in want.heads if head in referee.logs), referee.empty
        )
        behind = {
            log.parent.head: log.parent
            for log in known.backwards()
            if log.parent and log.parent.played is log
        }
        index, sent = min(want.start, len(referee.records)), 0
        while index < len(referee.records) and sent < limits.SYNC_BATCH:
            record = referee.records[index]
            index += 1
            log = behind.get(record.head)
            if not (
                log and isinstance(record, Message) and log.messages.get(record.seat) is record
            ):
                self._world.send(record, key)
                sent += 1
        self._world.send(Sent(referee.game, index, int(index < len(referee.records))), key)

    def answered(self, key: bytes, sent: Sent) -> bool:
        """Note the end of an answer. False if the link sent records that its own history does not explain."""
        if key not in self.people or (asked := self._links[key].asked) is None:
            return True
        progress = self._links[key]
        progress.cursor, progress.asked = sent.end, None
        if sent.more:
            self.ask(key)
            return True
        progress.synced = True
        unexplained = [record for record, came in progress.held.items() if came < asked]
        for record in unexplained:
            del progress.held[record]
        # What a dropped or convicted seat signed on a side branch is no fault of whoever passed it on.
        staying, referee = self._referee.best.position.staying, self._referee
        return not any(
            r.seat not in referee.faults and referee.roster.player(r.seat).runner in staying
            for r in unexplained
        )

    def hold(self, key: bytes, record: Record) -> None:
        if len(self._links[key].held) < limits.MAX_HELD:
            self._links[key].held.setdefault(record, self._world.now)

    def release(self) -> list[tuple[bytes, Record]]:
        """Take out the held records whose log is known by now."""
        ready = [
            (key, record)
            for key, progress in self._links.items()
            for record in progress.held
            if record.head in self._referee.logs
        ]
        for key, record in ready:
            del self._links[key].held[record]
        return ready

    def _overdue(self) -> dict[bytes, float]:
        return {
            key: min(progress.held.values()) + limits.ASK_AFTER
            for key, progress in self._links.items()
            if progress.held and progress.asked is None
        }

    def deadlines(self) -> list[float]:
        return list(self._overdue().values())

    def tick(self) -> None:
        for key, due in self._overdue().items():
            if self._world.now >= due:
                self.ask(key)
