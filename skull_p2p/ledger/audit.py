"""The verdict on a transcript, or on several players' transcripts of one game."""

from collections.abc import Sequence
from enum import StrEnum
from typing import BinaryIO, NamedTuple

from skull_p2p.ledger import transcript
from skull_p2p.ledger.checks import Check, Refusal
from skull_p2p.ledger.copies import Copies
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.ledger.log import Log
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
    stray: int = 0  # how many bytes of padding follow its last entry
    final: Log | None = None  # the result that stands; it is one of the referee's logs
    countersigners: frozenset[int] = frozenset()
    rival_winners: tuple[int, ...] = ()  # of other final results that no evidence takes away
    copies: tuple[Referee, ...] = ()  # of each file, where there were several

    @property
    def log(self) -> Log | None:
        return (self.final or self.referee.final or self.referee.best) if self.referee else None

    @property
    def winner(self) -> int | None:
        return self.final.position.table.winner if self.final else None

    @property
    def events(self) -> list[Event]:
        """The game events. As in live play, `Over` comes only with a final result."""
        logs = self.log.forwards() if self.log else ()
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
    except transcript.Padding as padding:
        if not referee:
            return Report(Verdict.UNFINISHED, referee, str(padding), cut=True)
        return _verdict(referee)._replace(stray=padding.length)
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
    referees = [report.referee for report in reports if report.referee]
    copies, roster = Copies(referees), referees[0].roster
    cheats = {roster.player(fault.seat).runner for fault in copies.faults}

    def winners_runner(log: Log) -> int:
        return roster.player(log.position.table.winner).runner

    def weight(log: Log) -> tuple[int, int, int, bytes]:
        return log.position.last_drop, len(log.countersigners - cheats), log.length, log.head

    # A loser can always make up a copy in which they cheated. That must not take a final win away.
    standing = [log for log in copies.finals if winners_runner(log) not in cheats]
    final = max(standing, key=weight, default=None)
    deciding = final or max(copies.logs.values(), key=lambda log: (log.rank, log.head))
    holders = [referee for referee in referees if deciding.head in referee.logs]
    referee = max(holders, key=lambda referee: (referee.best.head == deciding.head, len(referee.records)))

    counted = deciding.position.staying | {*map(winners_runner, copies.finals)}
    fault = next((each for each in copies.faults if roster.player(each.seat).runner in counted), None)
    if fault:
        report = _cheated(referee, fault)
    else:
        faults = [*copies.faults, *(fault for each in referees for fault in each.faults.values())]
        late = {fault.seat: fault for fault in reversed(faults)}
        report = Report(Verdict.FAIR, referee) if final else _unfinished(referee)
        report = report._replace(late=tuple(late[seat] for seat in sorted(late)))
    report = report._replace(copies=tuple(referees))
    if not final:
        return report
    rivals = {log.position.table.winner for log in standing} - {final.position.table.winner}
    return report._replace(
        final=referee.logs[final.head],
        countersigners=frozenset(final.countersigners),
        rival_winners=tuple(sorted(rivals)),
    )


def _verdict(referee: Referee) -> Report:
    if referee.stopped_by:
        return _cheated(referee, referee.stopped_by)
    late = tuple(referee.faults.values())
    if referee.final:
        signers = frozenset(referee.final.countersigners)
        return Report(Verdict.FAIR, referee, late=late, final=referee.final, countersigners=signers)
    return _unfinished(referee)._replace(late=late)


def _unfinished(referee: Referee) -> Report:
    reason = "too few players countersigned the result" if referee.best.position.over else "nobody has won yet"
    return Report(Verdict.UNFINISHED, referee, reason)


def _cheated(referee: Referee, fault: Fault) -> Report:
    return Report(Verdict.CHEATED, referee, fault.reason, fault.check, fault.seat, fault.step)


def _altered(referee: Referee | None, check: Check, reason: str) -> Report:
    return Report(Verdict.ALTERED, referee, reason, check, step=referee.best.length + 1 if referee else None)
