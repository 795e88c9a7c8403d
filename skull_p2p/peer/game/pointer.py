"""The challenger's hovering hand. It is theatre: it binds nobody, and is no part of the log."""

from collections.abc import Container

from skull_p2p.ledger.log import Log
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.notices import Pointing
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.table import Phase
from skull_p2p.wire import limits
from skull_p2p.wire.frames import PointNote


class Pointer:
    """Shows the latest `point` of the challenger's computer, if it is about the choice at hand."""

    def __init__(self, outbox: Outbox, gossip: Gossip) -> None:
        self._outbox = outbox
        self._gossip = gossip
        self._allowance = limits.pointing_allowance()
        self._unsent: PointNote | None = None
        self._shown: tuple[int, int] | None = None  # the log's length, and the mat

    def point(self, at: int, log: Log, own_people: Container[int]) -> None:
        table = log.position.table
        if table.phase is not Phase.FLIPPING or table.bidder not in own_people:
            raise TroubleError(Trouble.NOT_FLIPPING)
        if not _has_a_disc(log, at):
            raise TroubleError(Trouble.NOTHING_TO_FLIP)
        self._unsent = PointNote(_challengers_computer(log), 0, log.position.game, log.length, at)

    def settle(self, log: Log) -> None:
        if log.position.table.phase is not Phase.FLIPPING:
            return
        if self._unsent and self._allowance.take(self._outbox.now):
            self._gossip.publish(self._unsent)
            self._unsent = None
        note = self._gossip.latest(PointNote, _challengers_computer(log))
        if not note or (note.game, note.steps) != (log.position.game, log.length):
            return
        if _has_a_disc(log, note.at) and self._shown != (note.steps, note.at):
            self._shown = note.steps, note.at
            self._outbox.show(Pointing(log.position.table.bidder, note.at))


def _challengers_computer(log: Log) -> bytes:
    roster = log.position.roster
    return roster.player(roster.player(log.position.table.bidder).runner).key


def _has_a_disc(log: Log, seat: int) -> bool:
    return seat in log.position.roster.seats and log.position.table.seat(seat).face_down > 0
