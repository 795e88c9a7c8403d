"""What a bot is given, and what it must do."""

from typing import NamedTuple, Protocol

from skull_p2p.rules.events import Event
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Move
from skull_p2p.rules.table import Table

LEVELS = ("easy", "normal", "hard")


class Sight(NamedTuple):
    """All that a player in `seat` may know when a decision is due."""

    table: Table
    seat: int
    hand: Hand
    moves: tuple[Move, ...]


class Bot(Protocol):
    def observe(self, event: Event) -> None:
        """Hear a public event. Every event of the game comes, in order, from the first."""

    def choose(self, sight: Sight) -> Move:
        """Give one of `sight.moves`."""
