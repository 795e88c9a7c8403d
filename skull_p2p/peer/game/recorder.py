"""The way of a record: past the referee, into the transcript, and only then on to the others."""

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.ledger import transcript
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.records import AnyRecord, Leave, Record, signed
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Append, Flush, Outbox
from skull_p2p.peer.game.sync import Sync
from skull_p2p.peer.game.votes import Votes
from skull_p2p.peer.links import Link, Links


class Recorder:
    """Takes every record of a game, from links and from our own seats alike."""

    def __init__(
        self, outbox: Outbox, links: Links, referee: Referee, sync: Sync, votes: Votes
    ) -> None:
        self._outbox = outbox
        self._links = links
        self._referee = referee
        self._sync = sync
        self._votes = votes
        self._written = 0  # how many of the referee's records are in the transcript
        self._result_is_written = False
        self.written_at = outbox.now

    def replay(self, history: list[Record]) -> None:
        """Take what our own transcript holds."""
        for record in history:
            if self._referee.take(record):
                self._votes.follow(record)
        self._written = len(self._referee.records)
        self._result_is_written = self._referee.final is not None

    def receive(self, source: Link, record: Record) -> None:
        self._take([(source, record)])

    def sign(self, record: AnyRecord, key: SigningKey) -> None:
        # Judge before signing. A bug of ours then raises here, where a signed illegal move would convict us.
        action = self._referee.judge(record)
        record = signed(record, key)
        self._referee.admit(record, action)
        self._write()
        self._outbox.do(Flush())
        self._votes.follow(record)
        self._links.send(record, *self._links)
        self._take(self._sync.release())

    def _take(self, pending: list[tuple[Link, Record]]) -> None:
        while pending:
            source, record = pending.pop(0)
            try:
                is_new = self._referee.take(record)
            except Refusal as refusal:
                if refusal.is_early:
                    self._sync.hold(source, record)
                else:
                    self._links.close(source)
                continue
            if is_new:
                self._pass_on(source, record)
                pending += self._sync.release()

    def _pass_on(self, source: Link, record: Record) -> None:
        fault = self._referee.faults.get(record.seat)
        if fault and fault.evidence is record:
            self._write(is_evidence=True)
            self._outbox.do(Flush())
            self._sync.spread_evidence(record)
        else:
            self._write()
            if isinstance(record, Leave):
                # The leaver erases their seat once we send this back, so our copy must be safe on the disk first.
                self._outbox.do(Flush())
            self._votes.follow(record)
            self._sync.pass_on(record, source)

    def _write(self, is_evidence: bool = False) -> None:
        # A transcript ends with the record that makes the result final, unless evidence comes later.
        if self._result_is_written and not is_evidence:
            return
        unwritten = self._referee.records[self._written :]
        self._outbox.do(Append(b"".join(map(transcript.entry, unwritten))))
        self._written += len(unwritten)
        self.written_at = self._outbox.now
        self._result_is_written = self._referee.final is not None
