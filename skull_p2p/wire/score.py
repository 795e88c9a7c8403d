"""An evening's wins as one value, and how they add up to a match."""

from collections import Counter
from dataclasses import dataclass

from skull_p2p.wire.frames import NO_GAME, Win
from skull_p2p.wire.names import folded


@dataclass(frozen=True)
class Score:
    """The wins that one computer counts, in order."""

    wins: tuple[Win, ...] = ()
    match_after: bytes = NO_GAME  # the last game before the match that is on was set

    @property
    def winners(self) -> dict[bytes, str]:
        """By game. Names that fold alike are one person's, and are all spelled as the latest is."""
        spellings = {folded(win.name): win.name for win in self.wins}
        return {win.game: spellings[folded(win.name)] for win in self.wins}

    def champion(self, target: int) -> str:
        """Who has taken a match to `target` with the last game, if anyone."""
        match = latest_match(self.winners, self.match_after, target)
        return next((name for name, wins in match.items() if wins == target), "")


def latest_match(winners: dict[bytes, str], match_after: bytes, target: int) -> Counter[str]:
    """The score of the match that the last game was in. Each match begins where the one before ended."""
    score: Counter[str] = Counter()
    for game, winner in winners.items():
        if target in score.values():
            score = Counter()
        score[winner] += 1
        if target and game == match_after:
            score = Counter()
    return score
