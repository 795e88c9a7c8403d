"""The verdict on a transcript, or on several players' transcripts of one game."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import BinaryIO, NamedTuple

from skull_p2p.ledger import transcript
from skull_p2p.ledger.checks import Check, Refusal
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.records import Record
from skull_p2p.ledger.referee import Fault, Referee
from skull_p2p.rules.events import Event, Over


class Verdict(StrEnum):
    FAIR = "fair"
    UNFINISHED = "unfinished"
    CHEATED = "cheated"
    ALTERED = "altered"


class Report(NamedTuple):
    verdict: Verdict
    referee: Referee | None  # None if not even the roster could be read
    reason: str = ""
    check: Check | None = None
    culprit: int | None = None
    step: int | None = None
    late: tuple[Fault, ...] = ()  # evidence that voids nothing
    cut: bool = False  # the file ends in the middle of an entry

    @property
    def log(self) -> Log | None:
        return (self.referee.final or self.referee.best) if self.referee else None

    @property
    def winner(self) -> int | None:
        final = self.referee.final if self.referee else None
        if not final or self.verdict not in (Verdict.FAIR, Verdict.CHEATED):
            return None
        # A loser can always make up a copy in which they cheated. That must not take a final win away.
        winner, roster = final.position.table.winner, final.position.roster
        return None if self.culprit and roster.player(self.culprit).runner == roster.player(winner).runner else winner

    @property
    def events(self) -> list[Event]:
        """The game events. As in live play, `Over` comes only with a final result."""
        logs = reversed(list(self.log.backwards())) if self.log else ()
        return [e for log in logs for e in log.events if self.winner or not isinstance(e, Over)]


def audit(file: BinaryIO) -> Report:
    """Raises `NotATranscript`; anything else that is wrong with the file is in the report."""
    referee = None
    try:
        roster, records = transcript.read(file)
        referee = Referee(roster)
        for record in records:
            referee.take(record)
            if referee.stopped_by:
                break
    except transcript.Cut as cut:
        return Report(Verdict.UNFINISHED, referee, str(cut), cut=True)
    except Malformed as error:
        return _altered(referee, Check.FORMAT, str(error))
    except Refusal as refusal:
        return _altered(referee, refusal.check, f"{'a record' if referee else 'the roster'} fails: {refusal}")
    return _verdict(referee)


def compare(reports: Sequence[Report]) -> Report:
    """One verdict from the reports on several files of one game, none of them altered.

    Each file may be blameless while two of them hold different moves that one seat signed.
    """
    if len(reports) == 1:
        return reports[0]
    referees = sorted((r.referee for r in reports if r.referee), key=lambda r: r.best.rank, reverse=True)
    merged = Referee(referees[0].roster)
    for record in (record for referee in referees for record in _part_of_game(referee)):
        # Only a record that builds on a second story can be refused here.
        with suppress(Refusal):
            merged.take(record)
        # Whether evidence counts is judged at the end here, so that the order of the files does not decide it.
        merged.stopped_by = None
    for fault in merged.faults.values():
        if merged.roster.player(fault.seat).runner in merged.best.position.staying:
            return _cheated(merged, fault)
    late = {fault.seat: fault for referee in (merged, *referees) for fault in referee.faults.values()}
    return _verdict(merged)._replace(late=tuple(late.values()))


def _part_of_game(referee: Referee) -> list[Record]:
    """A file's records, without evidence that it holds and that voids nothing."""
    evidence = [fault.evidence for fault in referee.faults.values() if not fault.stops]
    return [record for record in referee.records if record not in evidence]


def _verdict(referee: Referee) -> Report:
    if referee.stopped_by:
        return _cheated(referee, referee.stopped_by)
    late = tuple(referee.faults.values())
    if referee.final:
        return Report(Verdict.FAIR, referee, late=late)
    reason = "too few players countersigned the result" if referee.best.position.over else "nobody has won yet"
    return Report(Verdict.UNFINISHED, referee, reason, late=late)


def _cheated(referee: Referee, fault: Fault) -> Report:
    return Report(Verdict.CHEATED, referee, fault.reason, fault.check, fault.seat, fault.step)


def _altered(referee: Referee | None, check: Check, reason: str) -> Report:
    return Report(Verdict.ALTERED, referee, reason, check, step=referee.best.length + 1 if referee else None)
