"""Several copies of one game, laid over each other.

Each record has passed the checks in its own copy. What no copy can show alone is that a seat signed
something else in another. Nothing is ever taken out here, so no copy can hide what another proves.
"""

from collections.abc import Sequence

from skull_p2p.ledger.checks import Check, Refusal, require
from skull_p2p.ledger.conduct import Conduct
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.records import Leave, Message, Record, Result, Vote, body
from skull_p2p.ledger.referee import Fault, Referee

_KINDS = (Message, Result, Vote, Leave)


class Copies:
    """One tree of every copy's logs, with its final results and the seats that it convicts."""

    def __init__(self, referees: Sequence[Referee]) -> None:
        self.logs: dict[bytes, Log] = {}
        records: dict[bytes, Record] = {}
        for referee in referees:
            for log in referee.logs.values():
                parent = self.logs[log.parent.head] if log.parent else None
                self.logs.setdefault(log.head, Log(log.head, log.length, parent, log.position))
            evidence = {fault.evidence for fault in referee.evidence}
            records |= {body(record): record for record in referee.records if record not in evidence}

        self.faults = [referee.stopped_by for referee in referees if referee.stopped_by]
        empty = self.logs[referees[0].game]
        conduct = {seat: Conduct(empty) for seat in referees[0].roster.seats}
        # In an order of their own, so that the order of the files decides nothing.
        for record in sorted(records.values(), key=self._order):
            log = self.logs[record.head]
            try:
                _add(record, log, conduct[record.seat])
            except Refusal as refusal:
                self.faults.append(Fault(record.seat, refusal.check, str(refusal), log.length + 1, True, record))
            if isinstance(record, Result):
                log.countersigners.add(record.seat)
        self.faults.sort(key=lambda fault: (fault.step, fault.seat, fault.check))

    @property
    def finals(self) -> list[Log]:
        return [log for log in self.logs.values() if 2 * len(log.countersigners) >= len(log.position.voters)]

    def _order(self, record: Record) -> tuple[int, int, bytes]:
        return self.logs[record.head].length, _KINDS.index(type(record)), body(record)


def _add(record: Record, log: Log, conduct: Conduct) -> None:
    """Checks 7 to 10."""
    if isinstance(record, Vote):
        conduct.check_vote(record.number, log)
        conduct.votes[record.number] = (log, frozenset(record.stay))
        return
    is_second = isinstance(record, Message) and record.seat in log.messages
    require(Check.ONE_MESSAGE, not is_second, "signed two different moves for one step")
    conduct.check_signing_on(log)
    if isinstance(record, Leave):
        conduct.check_leave(log)
        conduct.left = log
    if isinstance(record, Message):
        log.messages[record.seat] = record
    conduct.signed_on(log)
