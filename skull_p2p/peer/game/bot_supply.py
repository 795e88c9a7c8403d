"""Where this computer's bots come from, for every game of an evening."""

from collections.abc import Callable
from random import Random

from skull_p2p.bots.bot import Bot
from skull_p2p.bots.evening import EveningMemory
from skull_p2p.bots.memory import Past
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.roster import Roster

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
