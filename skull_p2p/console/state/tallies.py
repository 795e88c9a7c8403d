"""What a game's public events add up to: each seat's habits, and each challenge."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from enum import Enum, auto

from skull_p2p.ledger.roster import Roster
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face
from skull_p2p.wire.names import first_hand

_TIMES = {1: "once", 2: "twice"}
# Each group is one sentence.
_PHRASES = (
    {"bids": "bid {}", "passes": "passed {}"},
    {"won": "scored {}", "failed": "failed a challenge {}"},
    {"flowers": "shown a flower {}", "traps": "trapped someone {}"},
    {"bluffs": "bluffed {}"},
)


class Reads:
    """A tally for each seat, by the names in `_PHRASES`, and the faces that it has shown.

    `caught` counts the bluffs that a flip has proved. `bluffs` also counts those that their players have shown.
    """

    def __init__(self, roster: Roster) -> None:
        self._players = roster.players
        self.counts: dict[int, Counter[str]] = defaultdict(Counter)
        self.shown: dict[int, list[Face]] = defaultdict(list)
        self._challenger = 0

    def sentence(self, seat: int, name: str) -> str:
        """What the seat has never done goes unsaid."""
        counts = self.counts.get(seat, Counter())
        sentences = []
        subject = f"{name} has"
        for phrases in _PHRASES:
            deeds = [
                text.format(_times(counts[key])) for key, text in phrases.items() if counts[key]
            ]
            if deeds:
                sentences.append(f"{subject} {' and '.join(deeds)}.")
                subject = "They have"
        return " ".join(sentences) or f"{name} has not bid, passed or shown a disc yet."

    def observe(self, event: ev.Event) -> None:
        match event:
            case ev.BidMade(seat):
                self.counts[seat]["bids"] += 1
            case ev.Passed(seat):
                self.counts[seat]["passes"] += 1
            case ev.Challenger(seat):
                self._challenger = seat
            case ev.Scored(seat):
                self.counts[seat]["won"] += 1
            case ev.Flipped(seat, face, forfeit=False):
                self.shown[seat].append(face)
                if face is Face.FLOWER:
                    self.counts[seat]["flowers"] += 1
                else:
                    self._count_a_skull(seat)

    def _count_a_skull(self, owner: int) -> None:
        """Someone who flips the skull of their own other hand has neither bluffed nor trapped anyone."""
        self.counts[self._challenger]["failed"] += 1
        if owner == self._challenger:
            self.counts[owner]["caught"] += 1
        elif first_hand(self._players, owner) != first_hand(self._players, self._challenger):
            self.counts[owner]["traps"] += 1


def _times(count: int) -> str:
    return _TIMES.get(count, f"{count} times")


class Ending(Enum):
    """What became of a challenge."""

    UNDECIDED = auto()
    SCORED = auto()
    OWN_SKULL = auto()
    TRAPPED = auto()


@dataclass
class Challenge:
    """One player's try at their bid."""

    round: int
    seat: int
    bid: int
    was_match_point: bool
    found: int = 0
    ending: Ending = Ending.UNDECIDED
    skull_of: int = 0
    cost_the_last_disc: bool = False

    def observe(self, event: ev.Event) -> None:
        match event:
            case ev.Flipped(face=Face.FLOWER):
                self.found += 1
            case ev.Flipped(owner):
                self.skull_of = owner
                self.ending = Ending.OWN_SKULL if owner == self.seat else Ending.TRAPPED
            case ev.Scored():
                self.ending = Ending.SCORED
            case ev.Eliminated():
                self.cost_the_last_disc = True
