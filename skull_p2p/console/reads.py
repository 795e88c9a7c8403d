"""What each player has shown and done. It is built from public events alone."""

from collections import Counter, defaultdict

from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face

COLUMNS = ("bids", "passes", "won", "failed", "flowers", "traps", "bluffs")
LEGEND = (
    "won, failed: challenges. flowers: shown when flipped. traps: their skull, flipped by someone else."
    " bluffs: they bid, and had to flip their own skull."
)


def sentence(name: str, counts: Counter[str]) -> str:
    def times(column: str) -> str:
        return {0: "never", 1: "once", 2: "twice"}.get(counts[column], f"{counts[column]} times")

    return (
        f"{name} bid {times('bids')} and passed {times('passes')}. Challenges won: {counts['won']}, failed:"
        f" {counts['failed']}. Their flowers were flipped {times('flowers')}, their skull caught someone"
        f" {times('traps')}, and it caught them bluffing {times('bluffs')}."
    )


class Reads:
    def __init__(self) -> None:
        self.counts: dict[int, Counter[str]] = defaultdict(Counter)
        self.shown: dict[int, list[Face]] = defaultdict(list)
        self._challenger = 0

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
