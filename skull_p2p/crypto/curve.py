"""The prime-order group of edwards25519, by libsodium. Points and scalars are 32 bytes.

libsodium is lenient in two ways that matter. Adding does not check that a point is in the group, and
multiplying takes a scalar above the group order. So whatever comes from a peer must pass `is_point` or
`is_scalar` first.
"""

import hashlib
from collections.abc import Iterable
from functools import reduce
from itertools import count
from random import Random

from nacl import bindings, exceptions

from skull_p2p.crypto.labels import Label, digest
from skull_p2p.errors import SkullError

ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY = (1).to_bytes(32, "little")


class Degenerate(SkullError):
    """A multiplication met the zero scalar or the identity. Honest values never do."""


def is_point(data: bytes) -> bool:
    """Whether `data` is the canonical encoding of a point of the group, other than the identity."""
    return len(data) == 32 and bindings.crypto_core_ed25519_is_valid_point(data)


def is_scalar(data: bytes) -> bool:
    return len(data) == 32 and 0 < int.from_bytes(data, "little") < ORDER


add = bindings.crypto_core_ed25519_add
subtract = bindings.crypto_core_ed25519_sub
scalar_add = bindings.crypto_core_ed25519_scalar_add
scalar_subtract = bindings.crypto_core_ed25519_scalar_sub
scalar_multiply = bindings.crypto_core_ed25519_scalar_mul
scalar_from_64_bytes = bindings.crypto_core_ed25519_scalar_reduce


def times_g(scalar: bytes) -> bytes:
    try:
        return bindings.crypto_scalarmult_ed25519_base_noclamp(scalar)
    except exceptions.RuntimeError as error:
        raise Degenerate("a scalar is zero") from error


def times(scalar: bytes, point: bytes) -> bytes:
    try:
        return bindings.crypto_scalarmult_ed25519_noclamp(scalar, point)
    except exceptions.RuntimeError as error:
        raise Degenerate("a scalar is zero or a point is the identity") from error


def total(points: Iterable[bytes]) -> bytes:
    return reduce(add, points)


def scalar_total(scalars: Iterable[bytes]) -> bytes:
    return reduce(scalar_add, scalars, bytes(32))


def random_scalar(rng: Random) -> bytes:
    return scalar_from_64_bytes(rng.randbytes(64))


def hash_to_scalar(data: bytes) -> bytes:
    return scalar_from_64_bytes(hashlib.sha512(data).digest())


G = times_g((1).to_bytes(32, "little"))
# The first hash that happens to encode a point. Nobody knows its logarithm to the base G.
H = next(filter(is_point, (digest(Label.GENERATOR, attempt) for attempt in count())))
