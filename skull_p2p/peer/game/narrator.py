"""Tells the player what has happened: each event once, and in the one order."""

from dataclasses import replace

from skull_p2p.ledger.log import Log
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.notices import CaughtUp, Cheat, Left, Started, Status
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Dropped, Event, Lost, Over
from skull_p2p.rules.moves import Face
from skull_p2p.wire.frames import Settings


class Narrator:
    """Remembers how much of a game has been told."""

    def __init__(
        self,
        outbox: Outbox,
        settings: Settings,
        referee: Referee,
        own: Secrets | None,
        catching_up: bool,
    ) -> None:
        self._outbox = outbox
        self._settings = settings
        self._referee = referee
        self._own = own
        self._over: Over | None = None  # held back until the result is final
        self._faults_told = 0
        self._status: Status | None = None
        self.catching_up = catching_up  # the next telling is history, and ends with `CaughtUp`
        self.told = referee.empty

    def start_again(self) -> None:
        """Tell the whole game afresh."""
        self.told, self._over, self._status = self._referee.empty, None, None
        self.catching_up = True

    def tell(self, log: Log) -> None:
        if not log.extends(self.told):
            # A spectator or a dropped seat followed a late move that the table voted past.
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
        if status != self._status:
            self._status = status
            self._outbox.show(status)

    def tell_result(self) -> None:
        if self._over:
            self._outbox.show(self._over)

    def tell_faults(self) -> None:
        if len(self._referee.faults) == self._faults_told:
            return
        faults = list(self._referee.faults.values())
        for fault in faults[self._faults_told :]:
            name = self._referee.roster.player(fault.seat).name
            if fault.stops:
                self._outbox.show(Cheat(fault.seat, name, fault.reason))
            else:
                self._outbox.warn(Trouble.LATE_EVIDENCE, f"{name} {fault.reason}")
        self._faults_told = len(faults)

    def _tell_start(self, step: Log) -> None:
        position = step.position
        seat = self._own.seat if self._own else 0
        leader, words = position.table.leader, position.words
        started = Started(position.roster, self._settings, seat, leader, words, self.catching_up)
        self._outbox.show(started)

    def _tell_event(self, event: Event, step: Log) -> None:
        match event:
            case Over():
                self._over = event
                return
            case Dropped(seat) if self._referee.conduct[seat].left:
                self._outbox.show(Left(seat))
            case Lost(seat) if self._own and seat == self._own.seat:
                skulls_lost = self._own.hand(self.told).skulls - self._own.hand(step).skulls
                event = replace(event, face=Face(skulls_lost))
        self._outbox.show(event)
