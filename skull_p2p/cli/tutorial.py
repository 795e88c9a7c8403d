"""The tutorial's toss, which the learner always wins."""

from dataclasses import replace

from skull_p2p.bots.teacher import LEARNER
from skull_p2p.crypto.seed import Seed
from skull_p2p.crypto.toss import first_leader
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.seat import Membership, OwnSeat
from skull_p2p.wire.settings import Settings


class Learner(Application):
    """Draws seeds until one leads. That works only because this computer plays every seat."""

    def take_seat(self, roster: Roster, settings: Settings, membership: Membership) -> OwnSeat:
        own = super().take_seat(roster, settings, membership)
        while _leader(roster, Seed(own.seed)) != LEARNER:
            own = replace(own, seed=self._rng.randbytes(len(own.seed)))
        return own


def _leader(roster: Roster, seed: Seed) -> int:
    game = roster.game
    return first_leader(game, [seed.toss_value(game, seat) for seat in roster.seats])
