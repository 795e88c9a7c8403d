"""The trained network, in plain Python. `tools/training/model.py` is the same in PyTorch.

It reads every seat with the same weights, weighs the table as a whole, and then returns to each
seat. So one network serves any number of seats.
"""

import struct
from collections.abc import Sequence
from functools import cache
from math import exp, sqrt
from operator import add
from typing import NamedTuple

from skull_p2p.bots.weights import UNIT, Weights, read_shipped

NEAR_ROWS = 3  # the seats before, at and after the player's are also weighed one by one
_INPUT_UNIT = 1 << 16
_LIFT = 1 << 29  # with it, every input is a positive integer of one machine digit


class Layer:
    """A matrix product.

    An input's weights are packed into one long integer, 64 bits to each output. Multiplying that
    integer does a whole row at the speed of C, some ten times faster than a loop over floats.

    Which inputs are zero depends on the hand, and a product with zero takes no time. So every input
    is lifted first, and the lift is taken off the sum.
    """

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        outputs = len(rows[0])
        self._fields = struct.Struct(f"<{outputs}q")
        # Each field's sign bit. While they are added, no field borrows from its neighbour.
        self._signs = sum(1 << (64 * field + 63) for field in range(outputs))
        self._rows = [self._pack(row) for row in rows]
        self._unlift = -_LIFT * sum(self._rows)

    def __call__(self, inputs: Sequence[float]) -> list[float]:
        total = self._unlift
        for value, row in zip(inputs, self._rows, strict=True):
            total += (int(value * _INPUT_UNIT) + _LIFT) * row
        scale = 1 / (UNIT * _INPUT_UNIT)
        return [field * scale for field in self._unpack(total)]

    def _pack(self, fields: Sequence[int]) -> int:
        return (int.from_bytes(self._fields.pack(*fields), "little") ^ self._signs) - self._signs

    def _unpack(self, packed: int) -> tuple[int, ...]:
        unsigned = (packed + self._signs) ^ self._signs
        return self._fields.unpack(unsigned.to_bytes(self._fields.size, "little"))


class Scores(NamedTuple):
    """What the network makes of one decision. A softmax turns scores into chances."""

    actions: list[float]  # in the order of `outputs.py`
    depths: list[list[float]]  # for each row: a skull at each depth from the top, against none


class NeuralNet:
    """The layers, and how they are joined."""

    def __init__(self, weights: Weights) -> None:
        self._layers = {name: Layer(rows) for name, rows in weights.items()}

    def __call__(self, table: Sequence[float], seats: Sequence[Sequence[float]]) -> Scores:
        layers = self._layers
        context = layers["context"]([*table, 1])
        first = [_relu(_plus(layers["seat1"](seat), context)) for seat in seats]
        read = [_relu(layers["seat2"](seat)) for seat in first]

        nobody = [0.0] * len(read[0])
        near = [unit for seat in [*read, nobody][:NEAR_ROWS] for unit in seat]
        spread = sqrt(len(read))
        everyone = [sum(units) / spread for units in zip(*read, strict=True)]
        trunk = _relu(layers["trunk1"]([*table, *near, *everyone, 1]))
        trunk = _relu(layers["trunk2"]([*trunk, 1]))

        verdict = layers["verdict"]([*trunk, 1])
        last = [_relu(_plus(layers["seat3"](seat), verdict)) for seat in read]
        by_seat = [layers["seat_out"](seat) for seat in last]
        flips = [seat[0] for seat in by_seat]
        depths = [seat[1:] for seat in by_seat]
        return Scores(layers["action_out"]([*trunk, 1]) + flips, depths)


@cache
def shipped() -> NeuralNet:
    return NeuralNet(read_shipped())


def softmax(scores: Sequence[float]) -> list[float]:
    best = max(scores)
    shares = [exp(score - best) for score in scores]
    total = sum(shares)
    return [share / total for share in shares]


def _plus(left: Sequence[float], right: Sequence[float]) -> list[float]:
    return list(map(add, left, right))


def _relu(units: Sequence[float]) -> list[float]:
    return [unit if unit > 0 else 0.0 for unit in units]
