"""The seats of one game that this computer plays: its owner's, those who share it, and its bots."""

from collections.abc import Callable
from functools import cached_property
from random import Random

from skull_p2p.bots.bot import Bot
from skull_p2p.bots.long_memory import EveningMemory
from skull_p2p.bots.memory import Past
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.seed import Seed
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.seat import OwnSeat
from skull_p2p.wire.frames import PERSON
from skull_p2p.wire.names import first_hand

BotMaker = Callable[[str, Random, Past], Bot]


class BotSupply:
    """Makes bots, and tells each new one what the evening's games have shown of its table."""

    def __init__(self, make_bot: BotMaker, rng: Random) -> None:
        self._make_bot = make_bot
        self._rng = rng
        self._memory = EveningMemory()

    def make(self, level: str, roster: Roster) -> Bot:
        return self._make_bot(level, self._rng, self._memory.past(_keys(roster)))

    def learn(self, log: Log) -> None:
        events = (event for step in log.forwards() for event in step.events)
        self._memory.learn(_keys(log.position.roster), events)


def _keys(roster: Roster) -> list[bytes]:
    return [player.key for player in roster.players]


class OwnSeats:
    """Each by its number, with the owner's first. A watcher has none."""

    def __init__(self, roster: Roster, own: OwnSeat | None, supply: BotSupply, rng: Random) -> None:
        self._players = roster.players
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

    @cached_property
    def hands(self) -> list[Secrets]:
        """Those of the one person who plays here, with any second hand last. A shared computer shows none unasked."""
        is_shared = len({first_hand(self._players, seat) for seat in self.people}) > 1
        return [] if is_shared else [*self.people.values()]

    def by_person(self, seats: tuple[int, ...]) -> list[Secrets]:
        """Ours among `seats`, with a second hand right after its first, so that a computer is passed on once."""
        ours = [seat for seat in seats if seat in self.secrets]
        ours.sort(key=lambda seat: first_hand(self._players, seat))
        return [self.secrets[seat] for seat in ours]

    def hands_of(self, seat: int) -> list[int]:
        return [each for each in self.people if seat in (each, first_hand(self._players, each))]
