"""Tells the player what has happened: each event once, and in the one order."""

from dataclasses import dataclass, replace

from skull_p2p.ledger.log import Log
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.notices import CaughtUp, Cheat, Left, OnAuto, Shared, Started, Status
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped, Event, Lost, Over
from skull_p2p.wire.frames import AUTO, PERSON
from skull_p2p.wire.settings import Settings

_MANY_VOTES = 30


@dataclass
class Narrator:
    """Remembers how much of a game has been told."""

    _outbox: Outbox
    _settings: Settings
    _referee: Referee
    _people: dict[int, Secrets]  # those who play on this computer, its owner first
    catching_up: bool  # the next telling is history, and ends with `CaughtUp`

    def __post_init__(self) -> None:
        self._over: Over | None = None  # held back until the result is final
        self._faults_told = 0
        self._has_warned_of_votes = False
        self._status: Status | None = None
        self._played_by: tuple[str, ...] = ()
        self.shared: tuple[int, ...] = ()
        self._on_auto: frozenset[int] = frozenset()
        self.told = self._referee.empty

    def start_again(self) -> None:
        """Tell the whole game afresh."""
        self.told, self._over, self._status = self._referee.empty, None, None
        self._played_by, self.shared, self._on_auto = (), (), frozenset()
        self.catching_up = True

    def tell(self, log: Log) -> None:
        if not log.extends(self.told):
            # A watcher or a dropped seat followed a late move that the table voted past.
            self.start_again()
        for step in log.since(self.told):
            if step.position.started and not self.told.position.started:
                self._tell_start(step)
            for event in step.events:
                self._tell_event(event, step)
            self.told = step
        if self.catching_up and log.position.started:
            self._outbox.show(CaughtUp())
            self.catching_up = False

    def tell_status(self, status: Status) -> None:
        if self._referee.highest_vote >= _MANY_VOTES and not self._has_warned_of_votes:
            self._has_warned_of_votes = True
            self._outbox.warn(Trouble.MANY_VOTES)
        if status != self._status:
            self._status = status
            self._outbox.show(status)

    def tell_played_by(self, played_by: tuple[str, ...]) -> None:
        if played_by == self._played_by:
            return
        self._played_by = played_by
        people = [seat for seat, word in enumerate(played_by, 1) if word in (PERSON, AUTO)]
        shared = tuple(seat for seat in people if seat not in self._referee.roster.people)
        on_auto = frozenset(seat for seat in people if played_by[seat - 1] == AUTO)
        if shared != self.shared:
            self._outbox.show(Shared(shared))
        for seat in sorted(on_auto ^ self._on_auto):
            self._outbox.show(OnAuto(seat, seat in on_auto))
        self.shared, self._on_auto = shared, on_auto

    def tell_result(self) -> None:
        if self._over:
            self._outbox.show(self._over)

    def tell_faults(self) -> None:
        faults = self._referee.evidence
        for fault in faults[self._faults_told :]:
            name = self._referee.roster.player(fault.seat).name
            if not fault.stops:
                self._outbox.warn(Trouble.LATE_EVIDENCE, f"{name} {fault.reason}")
            elif self.told.position.started:
                self._outbox.show(Cheat(fault.seat, name, fault.reason))
            else:
                self._outbox.show(Cheat(fault.seat, "", fault.reason))
        self._faults_told = len(faults)

    def _tell_start(self, step: Log) -> None:
        position = step.position
        seat, *sharing = self._people or [0]
        leader, words = position.table.leader, position.words
        started = Started(position.roster, self._settings, seat, leader, words, self.catching_up)
        self._outbox.show(replace(started, sharing=tuple(sorted(sharing))))

    def _tell_event(self, event: Event, step: Log) -> None:
        match event:
            case Over():
                self._over = event
                return
            case Dropped(seat) if self._referee.conduct[seat].left:
                self._outbox.show(Left(seat))
            case Lost(seat) if seat in self._people:
                event = replace(event, face=self._people[seat].lost_in(step))
        self._outbox.show(event)
