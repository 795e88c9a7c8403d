import zlib
from importlib.resources import files
from random import Random

import pytest

from skull_p2p.bots.neural_net import Layer
from skull_p2p.bots.weights import FILE_NAME, UNIT, decode, encode, read_shipped
from skull_p2p.errors import SkullError


def test_the_shipped_network_is_small_and_encodes_to_itself():
    data = files("skull_p2p.bots").joinpath(FILE_NAME).read_bytes()
    assert len(data) < 1_000_000
    assert zlib.decompress(encode(read_shipped())) == zlib.decompress(data)


def test_another_format_is_refused():
    with pytest.raises(SkullError, match="another version"):
        decode(zlib.compress(b'{"format": 1, "rows": []}'))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"junk",
        zlib.compress(b"[]"),
        zlib.compress(b'{"format": 2}'),
        zlib.compress(b'{"format": 2, "shapes": {"layer": [2, 2]}}\nshort'),
    ],
)
def test_a_damaged_network_is_refused(data):
    with pytest.raises(SkullError, match="damaged"):
        decode(data)


@pytest.mark.parametrize("seed", range(5))
def test_a_packed_layer_is_a_matrix_product(seed):
    rng = Random(seed)
    extremes = -(2**15), -1, 0, 1, 2**15 - 1
    rows = [[rng.choice(extremes) for _ in range(7)] for _ in range(300)]
    inputs = [rng.choice((0, 1, -0.25, 500.5)) for _ in rows]
    expected = [
        sum(value * weight for value, weight in zip(inputs, column, strict=True)) / UNIT
        for column in zip(*rows, strict=True)
    ]
    assert Layer(rows)(inputs) == expected
