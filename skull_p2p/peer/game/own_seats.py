"""The seats of one game that this computer plays: its owner's, those who share it, and its bots."""

from random import Random

from skull_p2p.bots.bot import Bot
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.seed import Seed
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.game.bot_supply import BotSupply
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.seat import OwnSeat
from skull_p2p.wire.frames import PERSON


class OwnSeats:
    """Each by its number, with the owner's first. A spectator has none."""

    def __init__(self, roster: Roster, own: OwnSeat | None, supply: BotSupply, rng: Random) -> None:
        self.secrets: dict[int, Secrets] = {}
        self.people: dict[int, Secrets] = {}
        self.bots: dict[int, Bot] = {}
        if not own:
            return
        for secret, level in [(own.secret, PERSON), *((bot.secret, bot.level) for bot in own.bots)]:
            key = SigningKey(secret)
            seat = roster.seat_of(key.public)
            if not seat:
                continue
            self.secrets[seat] = Secrets(seat, key, Seed(own.seed), rng)
            if level == PERSON:
                self.people[seat] = self.secrets[seat]
            else:
                self.bots[seat] = supply.make(level, roster)

    @property
    def only_person(self) -> Secrets | None:
        """None on a shared computer, where nobody's discs may be shown or kept unasked."""
        return next(iter(self.people.values())) if len(self.people) == 1 else None
