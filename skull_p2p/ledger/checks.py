"""The numbered checks of `protocol/SPEC.md`."""

from enum import IntEnum

from skull_p2p.errors import SkullError


class Check(IntEnum):
    """In the order that they are made. Failing one from 7 to 23 proves that the signer cheated."""

    FORMAT = 1
    ROSTER = 2
    KEYS = 3
    GAME = 4
    SIGNATURE = 5
    KNOWN_STEP = 6
    ONE_MESSAGE = 7
    ONE_LOG = 8
    FROZEN = 9
    LEAVE = 10
    STEP_NUMBER = 11
    TURN = 12
    ACTION = 13
    RULES = 14
    TOSS = 15
    DEAL_SIZE = 16
    DEAL_ENCODING = 17
    HAND_PROOF = 18
    SLOT = 19
    SEAL = 20
    COMMITMENT = 21
    RESULT = 22
    VOTE = 23
    MAJORITY = 24


class Refusal(SkullError):
    """A record failed a check. Its text completes the sentence "This seat ..." when it proves a cheat."""

    def __init__(self, check: Check, reason: str) -> None:
        super().__init__(reason)
        self.check = check

    @property
    def is_early(self) -> bool:
        """The record may be fine once the records that it builds on have come."""
        return self.check in (Check.KNOWN_STEP, Check.MAJORITY)

    @property
    def proves_cheating(self) -> bool:
        return Check.ONE_MESSAGE <= self.check <= Check.VOTE


def require(check: Check, holds: object, reason: str) -> None:
    if not holds:
        raise Refusal(check, reason)
