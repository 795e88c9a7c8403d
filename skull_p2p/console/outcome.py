"""How a game was won: who went, which discs that cost, and whether it made the difference."""

from dataclasses import dataclass

from skull_p2p.ledger.audit import Report
from skull_p2p.ledger.log import Log
from skull_p2p.ledger.referee import Referee
from skull_p2p.rules import events as ev


@dataclass(frozen=True)
class Drop:
    """A seat that the game went on without."""

    seat: int
    round: int
    how: str  # "left" or "voted"
    was_alive: bool
    is_disputed: bool  # only some of the copies hold its `leave`


@dataclass(frozen=True)
class Forfeit:
    """A gone player's disc, which counted as a flower unseen."""

    seat: int
    round: int
    challenger: int


class Outcome:
    """Read off the log that an audit stands on."""

    def __init__(self, report: Report) -> None:
        self.drops: list[Drop] = []
        self.forfeits: list[Forfeit] = []
        self._points: list[tuple[int, int]] = []  # by round and seat
        self._over = next((each for each in report.events if isinstance(each, ev.Over)), None)
        referee, last = report.referee, report.log
        if not referee or not last:
            return
        round_number = challenger = 0
        for log in last.since(referee.empty):
            for event in log.events:
                match event:
                    case ev.Round():
                        round_number = event.round
                    case ev.Challenger():
                        challenger = event.seat
                    case ev.Scored(seat):
                        self._points.append((round_number, seat))
                    case ev.Flipped(seat, forfeit=True):
                        self.forfeits.append(Forfeit(seat, round_number, challenger))
                    case ev.Dropped(seat):
                        copies = report.copies or (referee,)
                        self.drops.append(_drop(seat, round_number, log, copies))

    @property
    def forfeits_that_scored(self) -> list[Forfeit]:
        """Those in a challenge that gave the winner one of the points that won."""
        if not self._over or self._over.reason != "challenges":
            return []
        won = [each for each in self.forfeits if each.challenger == self._over.winner]
        return [each for each in won if (each.round, each.challenger) in self._points]

    @property
    def rivals_who_went(self) -> list[Drop]:
        """Those who still had discs, if the winner won by being the last one standing."""
        if not self._over or self._over.reason != "last-standing":
            return []
        return [drop for drop in self.drops if drop.was_alive]

    @property
    def was_decided_by_a_drop(self) -> bool:
        return bool(self.forfeits_that_scored or self.rivals_who_went)


def _drop(seat: int, round_number: int, log: Log, copies: tuple[Referee, ...]) -> Drop:
    runner = log.position.roster.player(seat).runner
    left = [runner in copy.leavers(copy.logs[log.head]) for copy in copies if log.head in copy.logs]
    was_alive = log.position.table.seat(seat).discs > 0
    how = "left" if any(left) else "voted"
    return Drop(seat, round_number, how, was_alive, is_disputed=any(left) and not all(left))
