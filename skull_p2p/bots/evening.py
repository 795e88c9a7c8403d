"""What the bots carry from one game of an evening to the next. It is never written to disk."""

from collections.abc import Hashable, Mapping, Sequence

from skull_p2p.bots.dossier import Tally
from skull_p2p.bots.memory import Memory


class Past:
    """What was known of each seat when one game began. All that game's bots share it."""

    def __init__(self, tallies: Mapping[int, Sequence[Tally]]) -> None:
        self.tallies = tallies
        self._memories: list[Memory] = []

    def new_memory(self) -> Memory:
        """A memory of this game, from which the evening will learn."""
        memory = Memory(self.tallies)
        self._memories.append(memory)
        return memory

    def learnt(self) -> dict[int, Sequence[Tally]]:
        """Each seat's tallies now. Every bot hears the same events, so one of them is asked."""
        if not self._memories:
            return {}
        fullest = max(self._memories, key=lambda memory: memory.events_heard)
        return {seat: dossier.tallies for seat, dossier in fullest.dossiers.items()}


class EveningMemory:
    """Each player's habits, by their key, so that it does not matter where they sit."""

    def __init__(self) -> None:
        self._tallies: dict[bytes, Sequence[Tally]] = {}
        self._game: Hashable = None
        self._keys: Sequence[bytes] = ()
        self._past = Past({})

    def before(self, game: Hashable, keys: Sequence[bytes]) -> Past:
        """The past of `game`, whose seats have `keys`. Asking again in one game changes nothing."""
        if game != self._game:
            for seat, tallies in self._past.learnt().items():
                self._tallies[self._keys[seat - 1]] = [tally.faded() for tally in tallies]
            known = {
                seat: self._tallies[key] for seat, key in enumerate(keys, 1) if key in self._tallies
            }
            self._game = game
            self._keys = tuple(keys)
            self._past = Past(known)
        return self._past
