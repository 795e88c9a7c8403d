"""The file that holds a network: a line of JSON, then 16-bit weights, all compressed."""

import json
import struct
import zlib
from collections.abc import Mapping, Sequence
from importlib.resources import files

from skull_p2p.errors import SkullError

# Raise this whenever the file's layout, or the meaning of any input or output, changes.
FORMAT = 2
FILE_NAME = "weights.bin"
UNIT = 2048  # a weight of 1, as it is stored

# For each layer, a list for each input of its weight in every output. A bias is a last input.
Weights = Mapping[str, Sequence[Sequence[int]]]


def encode(weights: Weights) -> bytes:
    shapes = {name: (len(layer), len(layer[0])) for name, layer in weights.items()}
    head = json.dumps({"format": FORMAT, "shapes": shapes}).encode()
    numbers = [weight for layer in weights.values() for row in layer for weight in row]
    return zlib.compress(head + b"\n" + struct.pack(f"<{len(numbers)}h", *numbers), 9)


def decode(data: bytes) -> Weights:
    try:
        head, _, body = zlib.decompress(data).partition(b"\n")
        document = json.loads(head)
        if document["format"] != FORMAT:
            raise SkullError("The bots' network is of another version. Install skull-p2p again.")
        weights = {}
        at = 0
        for name, (inputs, outputs) in document["shapes"].items():
            row = struct.Struct(f"<{outputs}h")
            weights[name] = [row.unpack_from(body, at + n * row.size) for n in range(inputs)]
            at += inputs * row.size
    except (zlib.error, struct.error, ValueError, LookupError, TypeError) as error:
        raise SkullError("The bots' network is damaged. Install skull-p2p again.") from error
    return weights


def read_shipped() -> Weights:
    try:
        return decode(files("skull_p2p.bots").joinpath(FILE_NAME).read_bytes())
    except OSError as error:
        raise SkullError("The bots' network cannot be read. Install skull-p2p again.") from error
