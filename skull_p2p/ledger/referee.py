"""The one judge of a game. Live play, resume, watchers, replay and audit all feed it the same records.

It has no I/O and no opinion on which log a player stands on. It holds every record that passed, grows
the tree of logs from them, and keeps the evidence when a signed record fails.
"""

from collections import Counter
from typing import NamedTuple

from skull_p2p.crypto.keys import is_signed
from skull_p2p.crypto.labels import Label, digest
from skull_p2p.ledger import steps
from skull_p2p.ledger.actions import ACTIONS, Action
from skull_p2p.ledger.checks import Check, Refusal, require
from skull_p2p.ledger.conduct import Conduct
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.position import Position
from skull_p2p.ledger.records import MAX_VOTES, Leave, Message, Record, Result, Vote, body
from skull_p2p.ledger.roster import Roster, check_roster


class Fault(NamedTuple):
    """Proof that a seat cheated. It stops the game, unless the seat was dropped or the result was final."""

    seat: int
    check: Check
    reason: str
    step: int
    stops: bool
    evidence: Record


class Referee:
    def __init__(self, roster: Roster) -> None:
        check_roster(roster)
        self.roster = roster
        self.game = roster.game
        self.empty = self.best = Log(self.game, 0, None, Position.first(roster))
        self.logs = {self.game: self.empty}
        self.records: list[Record] = []  # in the order that they came, evidence included
        self.conduct = {seat: Conduct(self.empty) for seat in roster.seats}
        self.evidence: list[Fault] = []
        self.faults: dict[int, Fault] = {}  # the latest against each seat
        self.stopped_by: Fault | None = None
        self.final: Log | None = None
        self.tally: Counter[type] = Counter()  # how many actions of each kind have passed
        self.highest_vote = 0
        self._leaves: dict[int, Log] = {}
        self._bodies: set[bytes] = set()

    def take(self, record: Record) -> bool:
        """Judge a record from anyone. True if it is new and now held, as part of the game or as evidence.

        Raises `Refusal` for one that proves nothing: junk, or a record that has come early.
        """
        signed = body(record)
        if signed in self._bodies or self.stopped_by:
            return False
        require(Check.GAME, record.game == self.game, "it belongs to another game")
        require(Check.SIGNATURE, record.seat in self.conduct, "its seat is not at this table")
        key = self.roster.player(record.seat).key
        require(Check.SIGNATURE, is_signed(key, signed, record.signature), "its signature is not valid")
        try:
            action = self.judge(record)
        except Refusal as refusal:
            if not refusal.proves_cheating:
                raise
            return self._convict(record, refusal)
        self._admit(record, signed, action)
        return True

    def judge(self, record: Record) -> Action | None:
        """Raise `Refusal` unless the record, signature aside, is legal. A client asks before it signs."""
        require(Check.KNOWN_STEP, record.head in self.logs, "it builds on a step that is missing")
        log = self.logs[record.head]
        match record:
            case Message():
                return self._judge_message(record, log)
            case Vote():
                self._judge_vote(record, log)
            case Leave():
                self.conduct[record.seat].check_signing_on(log)
                require(Check.LEAVE, self._may_speak(record.seat, log), "left when it could not")
                self.conduct[record.seat].check_leave(log)
            case Result():
                self.conduct[record.seat].check_signing_on(log)
                allowed = self._may_speak(record.seat, log) and log.position.over
                require(Check.RESULT, allowed, "countersigned a result that is not there")
        return None

    def admit(self, record: Record, action: Action | None) -> None:
        """Add a signed record that `judge` has just passed, with what it returned."""
        self._admit(record, body(record), action)

    def _admit(self, record: Record, signed: bytes, action: Action | None) -> None:
        self._keep(record, signed)
        log, conduct = self.logs[record.head], self.conduct[record.seat]
        if isinstance(record, Vote):
            conduct.votes[record.number] = (log, frozenset(record.stay))
            self.highest_vote = max(self.highest_vote, record.number)
            self._count_votes(record, log)
            return
        conduct.signed_on(log)
        match record:
            case Message():
                assert action is not None
                self._add_to_step(record, signed, action, log)
            case Leave():
                conduct.left = self._leaves[record.seat] = log
            case Result():
                log.countersigners.add(record.seat)
                if not self.final and 2 * len(log.countersigners) >= len(log.position.voters):
                    self.final = log

    def holds(self, record: Record) -> bool:
        return body(record) in self._bodies

    def leavers(self, log: Log) -> frozenset[int]:
        """The people whose `leave` names a step of `log`."""
        return frozenset(seat for seat, left in self._leaves.items() if log.extends(left))

    def is_majority(self, base: Log, stay: frozenset[int]) -> bool:
        """More than half of the voters, not counting those who have left.

        A leaver who is listed in `stay` is counted, so that a `leave` that comes later never undoes this.
        """
        return 2 * len(stay) > len(base.position.voters - (self.leavers(base) - stay))

    def dropped_log(self, vote: Vote) -> Log | None:
        """The base of `vote` with its drop step, if all who stay have signed."""
        return self.logs.get(_drop_hash(vote))

    def _judge_message(self, message: Message, log: Log) -> Action:
        seat = message.seat
        require(Check.ONE_MESSAGE, seat not in log.messages, "signed two different moves for one step")
        self.conduct[seat].check_signing_on(log)
        require(Check.STEP_NUMBER, message.step == log.length + 1, "signed a move with a false step number")
        require(Check.TURN, seat in log.waiting, "moved out of turn")
        try:
            action: Action = ACTIONS.decode(message.action)
        except Malformed as error:
            raise Refusal(Check.ACTION, "signed a move that is not in the protocol's one encoding") from error
        steps.judge(log.position, log.context(seat), action)
        return action

    def _judge_vote(self, vote: Vote, base: Log) -> None:
        position, stay = base.position, frozenset(vote.stay)
        self.conduct[vote.seat].check_vote(vote.number, base)
        valid = (
            position.started
            and vote.stay == tuple(sorted(stay))
            and vote.seat in stay
            and stay <= position.staying
            and vote.number > position.last_drop
            and len(self.conduct[vote.seat].votes) < MAX_VOTES
            and position.can_go_on_with(stay)
        )
        require(Check.VOTE, valid, "signed a vote that the rules do not allow")
        require(Check.MAJORITY, self.is_majority(base, stay), "it is a vote with no majority")
        # So that nobody can use the numbers up.
        require(Check.MAJORITY, vote.number <= self.highest_vote + 1, "it is a vote that skips a number")

    def _may_speak(self, seat: int, log: Log) -> bool:
        return log.position.started and not log.position.confirming and seat in log.position.voters

    def _add_to_step(self, message: Message, signed: bytes, action: Action, log: Log) -> None:
        log.messages[message.seat] = message
        log.actions[message.seat] = action
        self.tally[type(action)] += 1
        log.waiting = tuple(seat for seat in log.waiting if seat != message.seat)
        if not log.waiting:
            head = digest(
                Label.STEP, [signed if each is message else body(each) for _, each in sorted(log.messages.items())]
            )
            log.played = self._grow(Log(head, log.length + 1, log, *steps.advance(log.position, log.actions)))

    def _count_votes(self, vote: Vote, base: Log) -> None:
        stay = frozenset(vote.stay)
        if all(self.conduct[seat].votes.get(vote.number) == (base, stay) for seat in stay):
            position = base.position._replace(staying=stay, confirming=True, last_drop=vote.number)
            self._grow(Log(_drop_hash(vote), base.length + 1, base, position))

    def _grow(self, log: Log) -> Log:
        self.logs[log.head] = log
        if log.rank > self.best.rank:
            self.best = log
        return log

    def _convict(self, record: Record, refusal: Refusal) -> bool:
        at_table = self.roster.player(record.seat).runner in self.best.position.staying
        step = self.logs[record.head].length + 1
        fault = Fault(record.seat, refusal.check, str(refusal), step, at_table and not self.final, record)
        # A seat's first harmless evidence is enough. That bounds what a dropped cheat can make us store.
        if record.seat in self.faults and not fault.stops:
            return False
        self.evidence.append(fault)
        self.faults[record.seat] = fault
        if fault.stops:
            self.stopped_by = fault
        self._keep(record, body(record))
        return True

    def _keep(self, record: Record, signed: bytes) -> None:
        self._bodies.add(signed)
        self.records.append(record)


def _drop_hash(vote: Vote) -> bytes:
    return digest(Label.DROP, vote.head, vote.number, vote.stay)
