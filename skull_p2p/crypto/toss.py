"""The toss: every seat commits to a value, then all reveal. One honest seat makes the outcome random."""

from collections.abc import Sequence

from skull_p2p.crypto.labels import Label, digest
from skull_p2p.crypto.words import WORDS


def toss_commitment(game: bytes, seat: int, value: bytes) -> bytes:
    return digest(Label.TOSS_COMMIT, game, seat, value)


def first_leader(game: bytes, values: Sequence[bytes]) -> int:
    return int.from_bytes(digest(Label.TOSS_LEADER, game, values), "big") % len(values) + 1


def table_words(game: bytes, values: Sequence[bytes]) -> str:
    return " ".join(WORDS[byte] for byte in digest(Label.TOSS_WORDS, game, values)[:4])
