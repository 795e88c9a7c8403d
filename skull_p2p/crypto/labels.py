"""Everything signed or hashed starts with a label of its own, so no value can pass for another kind."""

import hashlib
from enum import StrEnum
from functools import cached_property

import msgpack

VERSION = 1  # of rosters, records and transcripts. That of links and frames is `limits.PROTOCOL`


class Label(StrEnum):
    GAME = "game"
    STEP = "step"
    DROP = "drop"
    MOVE = "move"
    VOTE = "vote"
    LEAVE = "leave"
    RESULT = "result"
    TOSS_COMMIT = "toss-commit"
    TOSS_LEADER = "toss-leader"
    TOSS_WORDS = "toss-words"
    GENERATOR = "generator"
    HAND_PROOF = "hand-proof"
    SEAL = "seal"
    LINK = "link"
    PASSWORD = "password"
    CHAT = "chat"
    POLL = "poll"
    NUDGE = "nudge"
    POINT = "point"
    CONTACT = "contact"
    PLAYED_BY = "played-by"
    TABLE = "table"
    DISCS = "discs"
    TOSS_VALUE = "toss-value"
    BLIND = "blind"
    SHUFFLE = "shuffle"

    @cached_property
    def text(self) -> str:
        return f"skull-p2p/{VERSION}/{self.value}"


def labelled(label: Label, *fields: object) -> bytes:
    return msgpack.packb([label.text, *fields])


def digest(label: Label, *fields: object) -> bytes:
    return hashlib.sha256(labelled(label, *fields)).digest()
