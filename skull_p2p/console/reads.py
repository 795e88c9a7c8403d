"""What each player has shown and done. It is built from public events alone."""

from collections import Counter, defaultdict

from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face

COLUMNS = ("bids", "passes", "won", "failed", "flowers", "traps", "bluffs")
LEGEND = (
    "won, failed: challenges. flowers: shown when flipped."
    " traps: their skull, flipped by someone else."
    " bluffs: they bid, and had to flip their own skull."
)
_TIMES = {1: "once", 2: "twice"}
# Each group is one sentence.
_PHRASES = (
    {"bids": "bid {}", "passes": "passed {}"},
    {"won": "scored {}", "failed": "failed a challenge {}"},
    {"flowers": "shown a flower {}", "traps": "trapped someone {}"},
    {"bluffs": "been caught bluffing {}"},
)


class Reads:
    """A tally for each seat, by the names in `COLUMNS`, and the faces that it has shown."""

    def __init__(self) -> None:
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
                    self.counts[seat]["bluffs" if seat == self._challenger else "traps"] += 1
                    self.counts[self._challenger]["failed"] += 1


def _times(count: int) -> str:
    return _TIMES.get(count, f"{count} times")
