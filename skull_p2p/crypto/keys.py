"""Ed25519 seat keys."""

from functools import lru_cache
from random import Random

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from skull_p2p.crypto.curve import is_point


class SigningKey:
    def __init__(self, secret: bytes) -> None:
        self.secret = secret
        self.private = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = self.private.public_key().public_bytes_raw()

    @classmethod
    def generate(cls, rng: Random) -> "SigningKey":
        return cls(rng.randbytes(32))

    def sign(self, message: bytes) -> bytes:
        return self.private.sign(message)


_loaded = lru_cache(maxsize=64)(Ed25519PublicKey.from_public_bytes)


def is_key(key: bytes) -> bool:
    """OpenSSL takes the identity as a key, and one signature then fits every message. This does not."""
    return is_point(key)


def is_signed(key: bytes, message: bytes, signature: bytes) -> bool:
    """`key` must have passed `is_key`."""
    try:
        _loaded(key).verify(signature, message)
    except InvalidSignature:
        return False
    return True
