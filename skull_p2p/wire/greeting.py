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
from skull_p2p.wire.frames import read_lock


class Sign(NamedTuple):
    """What anyone on the network may learn of a table."""

    table: bytes
    title: str
    seats: int
    playing: int
    hosting: int
    locked: int
    lock: bytes  # its id, if the listener would test a password for it now


class Greeting(NamedTuple):
    """The listener's first frame."""

    version: int
    nonce: bytes
    sign: tuple[Sign, ...]  # one, or none from someone who has no table to offer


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


_SIGN = fields(Sign, BYTES16, NAME, integer(0, MAX_SEATS), FLAG, FLAG, FLAG, read_lock)
HANDSHAKE = Codec(
    {
        "skull-p2p": shape(Greeting, integer(), BYTES32, array(_SIGN, 1)),
        "proof": shape(Proof, BYTES32, SIGNATURE, FLAG),
        "spake": shape(Spake, binary(33), binary(0, 32)),
        "welcome": shape(Welcome, binary(0, 32)),
        "denied": shape(Denied, text(32)),
    }
)
