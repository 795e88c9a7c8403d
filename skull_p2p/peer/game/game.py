"""One participant in one game. The host runs this too, and has no more say in it than anyone.

Records go to the referee, from links and from our own seats alike. `settle` then does whatever has
become due: tell the player, sign, and note the end.
"""

from collections.abc import Callable, Iterable
from random import Random

from skull_p2p.bots.bot import Bot
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.seed import Seed
from skull_p2p.ledger import transcript
from skull_p2p.ledger.actions import ACTIONS, Action
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.records import AnyRecord, Leave, Message, Record, Result, signed
from skull_p2p.ledger.referee import Referee
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.commands import Rejected
from skull_p2p.peer.effects import Append, Flush, ForgetSecrets, World
from skull_p2p.peer.game.narrator import Narrator
from skull_p2p.peer.game.presence import Presence
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.game.sync import Sync
from skull_p2p.peer.game.turns import Turns
from skull_p2p.peer.game.votes import Standing
from skull_p2p.peer.notes import Notes
from skull_p2p.peer.notices import Cheat, Status
from skull_p2p.peer.seat import SavedSeat
from skull_p2p.rules.moves import Move
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Poll, Sent, Settings

BotMaker = Callable[[str, Random], Bot]


class Game:
    def __init__(
        self,
        world: World,
        notes: Notes,
        roster: Roster,
        settings: Settings,
        saved: SavedSeat | None,
        rng: Random,
        make_bot: BotMaker,
    ) -> None:
        self._world = world
        self.roster = roster
        self.referee = referee = Referee(roster)
        self.secrets: dict[int, Secrets] = {}
        bots: dict[int, Bot] = {}
        for secret, level in (
            [(saved.secret, ""), *((b.secret, b.level) for b in saved.bots)] if saved else []
        ):
            key = SigningKey(secret)
            if saved and (seat := roster.seat_of(key.public)):
                self.secrets[seat] = Secrets(seat, key, Seed(saved.seed), rng)
                if level:
                    bots[seat] = make_bot(level, rng)
        self.seat = next(iter(self.secrets), 0)
        self.standing = Standing(referee, self.seat)
        self.sync = Sync(world, referee)
        self.presence = Presence(world, referee, self.sync, notes, self.seat)
        self._turns = Turns(world, settings, self.secrets, bots, rng)
        self._narrator = Narrator(
            world, settings, referee, self.secrets.get(self.seat), [*bots.values()]
        )
        self.opened = world.now
        self.ended = False
        self.seated = bool(saved)  # until the seat is dropped or given up, or the game ends
        self.leaving = False
        self.polls: dict[int, Poll] = {}  # heard, but not yet acted on
        self._catching_up = False
        self._may_sign = True
        self._written = 0
        self._closed = False
        self._told_host_is_elsewhere = False
        self._reported: set[int] = set()
        self._status: Status | None = None

    @property
    def log(self) -> Log:
        """The log that this participant stands on."""
        return self.referee.final or (self.standing.log if self.seated else self.referee.best)

    @property
    def tossing(self) -> bool:
        return not self.ended and not self.referee.best.position.started

    def host_is_elsewhere(self) -> None:
        """Whoever reveals last has the toss's outcome before the host does, so it can be broken off behind them.

        Past the toss the host has no say, so the player is only told.
        """
        if self.referee.best.length == 2 and not self._told_host_is_elsewhere:
            self._told_host_is_elsewhere = True
            message = (
                "The host's computer says that this game's toss broke off. Ask the others: if they are back in"
                " the lobby, leave and join again. If they are playing, the host is lying."
            )
            self._world.warn("host-elsewhere", message)

    @property
    def has_living_seat(self) -> bool:
        position = self.log.position
        return not position.started or any(seat in position.table.living for seat in self.secrets)

    def catch_up(self, history: Iterable[Record] = ()) -> None:
        """Begin in the middle: replay our own transcript, and sign nothing until a peer has sent theirs."""
        for record in history:
            if self.referee.take(record):
                self.standing.follow(record)
        self._written = len(self.referee.records)
        self._closed = self.referee.final is not None
        self._catching_up = True
        self._may_sign = False
        if self.seated:
            self.presence.withdraw()

    def stop_waiting(self) -> None:
        """No peer has answered. What is on our own disk will have to do."""
        self._may_sign = True

    def play(self, move: Move) -> None:
        if not self.seated:
            raise Rejected("The game is over." if self.ended else "You are watching this game.")
        self._turns.answer(self.seat, move)

    def receive(self, source: bytes, record: Record) -> None:
        if source not in self.sync.people:
            return
        pending = [(source, record)]
        while pending:
            source, record = pending.pop(0)
            try:
                if self.referee.take(record):
                    self._taken(record, source)
                    pending += self.sync.release()
            except Refusal as refusal:
                if refusal.is_early:
                    self.sync.hold(source, record)
                else:
                    self._world.close(source)

    def answered(self, source: bytes, sent: Sent) -> None:
        if not self.sync.answered(source, sent) and not self.ended and source in self._world.links:
            name = self.roster.player(self.sync.people[source]).name
            message = (
                f"{name}'s computer sent a move from a history that it would not show. There may be two"
                " stories: compare your screens, and run `skull-p2p audit` on everyone's transcripts together."
            )
            self._world.warn("two-stories", message)

    def deadlines(self) -> list[float]:
        due = [self.opened + limits.CATCH_UP] if self._catching_up else []
        return [*due, *self.sync.deadlines(), *self.presence.deadlines(), *self._turns.deadlines()]

    def tick(self) -> None:
        self.sync.tick()
        self._turns.use_idle_time()

    def refresh_presence(self) -> None:
        if not self.ended and not self._catching_up and self._narrator.told.position.started:
            self.presence.refresh(self.standing.frozen)

    def settle(self) -> None:
        self._may_sign |= (
            self.sync.synced or self.presence.expected <= {self.seat} or bool(self.referee.final)
        )
        if (
            self._catching_up
            and not self._may_sign
            and self._world.now < self.opened + limits.CATCH_UP
        ):
            return
        while not self.ended:
            if (
                self.seat not in self.referee.best.position.voters
                or self.referee.conduct[self.seat].left
            ):
                self._give_up_secrets()
            self._narrator.tell(self.log, self._catching_up)
            self._catching_up = False
            while self.polls and self._narrator.told.position.started:
                self.presence.hear(*self.polls.popitem())
            if self.referee.stopped_by or self.referee.final:
                self._end()
            elif not self._sign_next():
                break
        self._report_faults()
        self._report_status()

    def _sign_next(self) -> bool:
        """Sign the one thing that is due first. False if nothing is."""
        log, standing = self.standing.log, self.standing
        if not (self.seated and self._may_sign and standing.stays):
            return self._turns.due(None) is not None
        if log.position.over and standing.may_leave and self.seat not in log.countersigners:
            self._sign(Result(self.referee.game, self.seat, log.head))
        elif self.leaving and log.position.started and standing.may_leave:
            self._sign(Leave(self.referee.game, self.seat, log.head))
        elif vote := standing.next_vote(self.presence.polled(), self._leavers_matter()):
            self._sign(vote)
            self.presence.warn_of_churn()
        elif due := self._turns.due(None if standing.frozen else log):
            self.act(log, *due)
        else:
            return False
        return True

    def _leavers_matter(self) -> bool:
        """A vote waits for everyone, so one that only removes someone who is out can wait for a full table."""
        position, expected = self.referee.best.position, self.presence.expected
        if expected == position.staying:
            return False
        if position.over:
            return 2 * len(expected) < len(position.voters)
        gone = self.roster.run_by(position.staying - expected)
        return not self.presence.away or not gone.isdisjoint(position.table.living)

    def act(self, log: Log, seat: int, action: Action) -> None:
        self._sign(
            Message(self.referee.game, seat, log.head, log.length + 1, ACTIONS.encode(action))
        )

    def _sign(self, record: AnyRecord) -> None:
        # The referee first: a fault of ours must stop us, not put our signature on evidence.
        action = self.referee.judge(record)
        record = signed(record, self.secrets[record.seat].key)
        self.referee.admit(record, action)
        self._taken(record, None)
        for source, held in self.sync.release():
            self.receive(source, held)

    def _taken(self, record: Record, source: bytes | None) -> None:
        fault = self.referee.faults.get(record.seat)
        is_evidence = fault is not None and fault.evidence is record
        # A transcript ends with the record that makes the result final, unless evidence comes later.
        if is_evidence or not self._closed:
            self._world.do(
                Append(b"".join(map(transcript.entry, self.referee.records[self._written :])))
            )
            self._written = len(self.referee.records)
        self._closed = self.referee.final is not None
        if is_evidence or source is None:
            self._world.do(Flush())
        if is_evidence:
            self.sync.spread_evidence(record)
        else:
            self.standing.follow(record)
            self.sync.spread(record, source)

    def _end(self) -> None:
        self._turns.due(None)
        self._world.do(Flush())
        self._give_up_secrets()
        self.ended = True
        if self.referee.final and self._narrator.over:
            self._world.show(self._narrator.over)

    def _give_up_secrets(self) -> None:
        if self.seated:
            self.seated = False
            self._world.do(Flush())
            self._world.do(ForgetSecrets())

    def _report_faults(self) -> None:
        for seat in self.referee.faults.keys() - self._reported:
            self._reported.add(seat)
            fault, name = self.referee.faults[seat], self.roster.player(seat).name
            if fault.stops:
                self._world.show(Cheat(seat, name, fault.reason))
            else:
                self._world.warn(
                    "evidence", f"{name} {fault.reason}. It came too late to change the game."
                )

    def _report_status(self) -> None:
        log = self._narrator.told
        if self.ended or not log.position.started:
            return
        own, position = self.secrets.get(self.seat), log.position
        status = Status(
            position.stage,
            position.table,
            log.waiting,
            own.hand(log) if own and self.seated else None,
            len(self.referee.records),
            position.confirming or (self.seated and self.standing.frozen),
            tuple(sorted(self.sync.linked)),
            not self.presence.away or self.presence.has_majority(self.presence.away),
        )
        if status != self._status:
            self._status = status
            self._world.show(status)
