import zlib
from importlib.resources import files

import pytest

from skull_p2p.bots.weights import FILE_NAME, decode, encode, shipped
from skull_p2p.errors import SkullError


def test_the_shipped_table_is_small_and_encodes_to_itself():
    data = files("skull_p2p.bots").joinpath(FILE_NAME).read_bytes()
    assert len(data) < 1_000_000
    assert zlib.decompress(encode(shipped())) == zlib.decompress(data)


def test_an_unknown_key_weighs_nothing_and_is_not_added():
    weights = decode(encode({("known", 1, True): 0.25}))
    assert weights.score([("known", 1, True), ("unknown", 2)]) == 0.25
    assert len(weights) == 1


def test_another_format_is_refused():
    with pytest.raises(SkullError, match="another version"):
        decode(zlib.compress(b'{"format": 0, "rows": []}'))


@pytest.mark.parametrize(
    "data", [b"", b"junk", zlib.compress(b"[]"), zlib.compress(b'{"format": 1}')]
)
def test_a_damaged_table_is_refused(data):
    with pytest.raises(SkullError, match="damaged"):
        decode(data)
