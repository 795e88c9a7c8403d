"""The trained table: a weight for each key. A thing's score is the sum over the keys that describe it."""

import json
import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp

from skull_p2p.errors import SkullError

# Raise this whenever the file's layout or the meaning of any key changes.
FORMAT = 1
FILE_NAME = "weights.bin"
_SCALE = 10_000

Key = tuple[str, *tuple[int, ...]]


class Weights(dict[Key, float]):
    def __missing__(self, key: Key) -> float:
        return 0.0

    def score(self, keys: Iterable[Key]) -> float:
        return sum(map(self.__getitem__, keys))


def softmax(scores: Sequence[float], temperature: float = 1.0) -> list[float]:
    best = max(scores)
    shares = [exp((score - best) / temperature) for score in scores]
    total = sum(shares)
    return [share / total for share in shares]


def encode(weights: Mapping[Key, float]) -> bytes:
    """Compressed JSON. A row is a key's name, its numbers, and its weight in ten-thousandths."""
    rows = [[key[0], *map(int, key[1:]), round(weights[key] * _SCALE)] for key in sorted(weights)]
    document = {"format": FORMAT, "rows": [row for row in rows if row[-1]]}
    return zlib.compress(json.dumps(document, separators=(",", ":")).encode(), 9)


def decode(data: bytes) -> Weights:
    try:
        document = json.loads(zlib.decompress(data))
        if document["format"] != FORMAT:
            raise SkullError("The bots' table belongs to another version. Install skull-p2p again.")
        return Weights({tuple(row[:-1]): row[-1] / _SCALE for row in document["rows"]})
    except (zlib.error, ValueError, LookupError, TypeError) as error:
        raise SkullError("The bots' table is damaged. Install skull-p2p again.") from error


@cache
def shipped() -> Weights:
    try:
        return decode(files("skull_p2p.bots").joinpath(FILE_NAME).read_bytes())
    except OSError as error:
        raise SkullError("The bots' table cannot be read. Install skull-p2p again.") from error
