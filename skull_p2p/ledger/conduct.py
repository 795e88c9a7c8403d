"""What one seat has signed so far, and the checks that its signatures tell a single story.

An honest seat's log only ever grows. So all that it signs lies on one chain; after a vote it signs
nothing until a drop step with that number or a higher one; and after `leave` it signs nothing at all.
"""

from skull_p2p.ledger.checks import Check, require
from skull_p2p.ledger.log import Log

_TWO_LOGS = "signed moves on two different histories of this game"
_FROZEN = "went on playing after it had voted to stop there"
_LEFT = "signed something after it had left"


class Conduct:
    def __init__(self, empty: Log) -> None:
        # The longest log that the seat signed on, for each value of a log's `last_drop`.
        self._furthest: dict[int, Log] = {0: empty}
        self._longest = empty
        self.votes: dict[int, tuple[Log, frozenset[int]]] = {}
        self.left: Log | None = None

    def check_signing_on(self, log: Log) -> None:
        """For a message, a result or a leave."""
        require(Check.ONE_LOG, log.extends(self._longest) or self._longest.extends(log), _TWO_LOGS)
        for number, (base, _) in self.votes.items():
            require(Check.FROZEN, number <= log.position.last_drop or base.extends(log), _FROZEN)
        require(Check.LEAVE, self.left is None or self.left.extends(log), _LEFT)

    def check_vote(self, number: int, base: Log) -> None:
        require(Check.ONE_MESSAGE, number not in self.votes, "signed two different votes with one number")
        for last_drop, log in self._furthest.items():
            require(Check.FROZEN, number <= last_drop or base.extends(log), _FROZEN)
        require(Check.LEAVE, self.left is None or number <= self.left.position.last_drop, _LEFT)

    def check_leave(self, log: Log) -> None:
        require(Check.LEAVE, self.left is None and log.extends(self._longest), _LEFT)
        require(Check.LEAVE, max(self.votes, default=0) <= log.position.last_drop, "left during a vote")

    def signed_on(self, log: Log) -> None:
        last_drop = log.position.last_drop
        if log.length >= self._furthest.get(last_drop, log).length:
            self._furthest[last_drop] = log
        if log.length > self._longest.length:
            self._longest = log
