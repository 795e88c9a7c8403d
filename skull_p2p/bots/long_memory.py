"""What the bots carry from one game of an evening to the next. It is never written to disk."""

from collections.abc import Iterable, Sequence

from skull_p2p.bots.dossier import Tally
from skull_p2p.bots.memory import Memory, Past
from skull_p2p.rules.events import Event


class EveningMemory:
    """Each player's habits, by their key, so that it does not matter where they sit."""

    def __init__(self) -> None:
        self._tallies: dict[bytes, Sequence[Tally]] = {}

    def past(self, keys: Sequence[bytes]) -> Past:
        """What is known of the seats that have `keys`."""
        return {
            seat: self._tallies[key] for seat, key in enumerate(keys, 1) if key in self._tallies
        }

    def learn(self, keys: Sequence[bytes], events: Iterable[Event]) -> None:
        """Take in the public events of a game that has ended."""
        memory = Memory(self.past(keys))
        for event in events:
            memory.observe(event)
        for seat, key in enumerate(keys, 1):
            self._tallies[key] = [tally.faded() for tally in memory.dossiers[seat].tallies]
