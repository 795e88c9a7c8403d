"""The handshake's frames."""

from typing import NamedTuple

from skull_p2p.ledger.encoding import (
    BYTES16,
    BYTES32,
    FLAG,
    SIGNATURE,
    Codec,
    array,
    binary,
    fields,
    integer,
    shape,
    text,
)
from skull_p2p.ledger.roster import NAME
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.features import FEATURE_BYTES, MAX_FEATURES


class Sign(NamedTuple):
    """What anyone on the network may learn of a table."""

    table: bytes
    title: str
    seats: int
    playing: int
    hosting: int
    locked: int


class Greeting(NamedTuple):
    """The listener's first frame."""

    version: int
    nonce: bytes
    sign: tuple[Sign, ...]  # one, or none from someone who has no table to offer


class FeatureList(NamedTuple):
    """What one end can do beyond version 1. It is sent only where TLS selected our ALPN name."""

    names: tuple[str, ...]


class Proof(NamedTuple):
    """The caller's key, with its signature on this very connection."""

    key: bytes
    signature: bytes
    knows_password: int


class Spake(NamedTuple):
    """One side's half of the password exchange."""

    message: bytes
    confirmation: bytes


class Welcome(NamedTuple):
    """The caller is let in."""

    confirmation: bytes


class Denied(NamedTuple):
    """The caller is not let in."""

    code: str


_SIGN = fields(Sign, BYTES16, NAME, integer(0, MAX_SEATS), FLAG, FLAG, FLAG)
HANDSHAKE = Codec(
    {
        "skull-p2p": shape(Greeting, integer(), BYTES32, array(_SIGN, 1)),
        "features": shape(FeatureList, array(text(FEATURE_BYTES, 1), MAX_FEATURES)),
        "proof": shape(Proof, BYTES32, SIGNATURE, FLAG),
        "spake": shape(Spake, binary(33), binary(0, 32)),
        "welcome": shape(Welcome, binary(0, 32)),
        "denied": shape(Denied, text(32)),
    }
)
