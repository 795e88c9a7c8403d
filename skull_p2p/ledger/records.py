"""The signed records that make up a game. Each names the log that it builds on by that log's head."""

from typing import NamedTuple, TypeVar

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.labels import Label, labelled
from skull_p2p.ledger.encoding import BYTES32, SIGNATURE, Codec, array, binary, integer, shape
from skull_p2p.ledger.roster import ROSTER, SEAT
from skull_p2p.rules.table import MAX_SEATS

MAX_ACTION_BYTES = 2048
MAX_VOTES = 200  # for each seat


class Message(NamedTuple):
    """One seat's part of step `step`, which follows the log that ends in `head`.

    The action stays bytes, so that a signature over a malformed one still convicts its signer.
    """

    game: bytes
    seat: int
    head: bytes
    step: int
    action: bytes
    signature: bytes = b""


class Vote(NamedTuple):
    """A person's promise to go on from `head` with the people in `stay`."""

    game: bytes
    seat: int
    head: bytes
    number: int
    stay: tuple[int, ...]
    signature: bytes = b""


class Leave(NamedTuple):
    """A person's last signature."""

    game: bytes
    seat: int
    head: bytes
    signature: bytes = b""


class Result(NamedTuple):
    """A person's countersignature on a game that is over at `head`."""

    game: bytes
    seat: int
    head: bytes
    signature: bytes = b""


Record = Message | Vote | Leave | Result
AnyRecord = TypeVar("AnyRecord", Message, Vote, Leave, Result)

_LABELS = {Message: Label.MOVE, Vote: Label.VOTE, Leave: Label.LEAVE, Result: Label.RESULT}
_COMMON = (BYTES32, SEAT, BYTES32)

RECORDS = Codec(
    {
        "roster": ROSTER,
        "move": shape(Message, *_COMMON, integer(), binary(0, MAX_ACTION_BYTES), SIGNATURE),
        "vote": shape(Vote, *_COMMON, integer(1), array(SEAT, MAX_SEATS), SIGNATURE),
        "leave": shape(Leave, *_COMMON, SIGNATURE),
        "result": shape(Result, *_COMMON, SIGNATURE),
    }
)


def body(record: Record) -> bytes:
    """The bytes that are signed. They are the record's identity: a signer can make many signatures."""
    return labelled(_LABELS[type(record)], *record[:-1])


def signed(record: AnyRecord, key: SigningKey) -> AnyRecord:
    return record._replace(signature=key.sign(body(record)))
