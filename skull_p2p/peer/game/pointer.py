"""The hands that hover while the challenger chooses a mat. They are theatre, and no part of the log."""

from skull_p2p.ledger.log import Log
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.notices import Pointing
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.table import Phase
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NOBODY, PERSON, PointNote


class Pointer:
    """Shows each computer's latest `point`, if it is about the choice at hand."""

    def __init__(self, outbox: Outbox, gossip: Gossip) -> None:
        self._outbox = outbox
        self._gossip = gossip
        self._allowance = limits.pointing_allowance()
        self._unsent: PointNote | None = None
        self._shown: dict[int, tuple[int, int]] = {}  # by person: the log's length, and the mat

    def point(self, at: int, log: Log) -> None:
        if log.position.table.phase is not Phase.FLIPPING:
            raise TroubleError(Trouble.NOT_FLIPPING)
        if not _has_a_disc(log, at):
            raise TroubleError(Trouble.NOTHING_TO_FLIP)
        self._unsent = PointNote(NOBODY, 0, log.position.game, log.length, at)

    def settle(self, log: Log) -> None:
        roster, table = log.position.roster, log.position.table
        if table.phase is not Phase.FLIPPING:
            return
        if self._unsent and self._allowance.take(self._outbox.now):
            self._gossip.publish(self._unsent)
            self._unsent = None
        # A computer has one hand. It is the challenger's, if a person at that computer is the challenger.
        is_a_person = self._gossip.played_by(roster.players)[table.bidder - 1] in (PERSON, "")
        for person in sorted(log.position.voters):
            note = self._gossip.latest(PointNote, roster.player(person).key)
            if not note or (note.game, note.steps) != (log.position.game, log.length):
                continue
            if _has_a_disc(log, note.at) and self._shown.get(person) != (note.steps, note.at):
                self._shown[person] = note.steps, note.at
                is_challenger = is_a_person and person == roster.player(table.bidder).runner
                seat = table.bidder if is_challenger else person
                self._outbox.show(Pointing(seat, note.at, urging=seat != table.bidder))


def _has_a_disc(log: Log, seat: int) -> bool:
    return seat in log.position.roster.seats and log.position.table.seat(seat).face_down > 0
