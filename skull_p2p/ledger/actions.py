"""What a message can say. Slots count from 1."""

from typing import NamedTuple

from skull_p2p.crypto.hand_proof import Deal
from skull_p2p.ledger.encoding import BYTES32, FLAG, Codec, array, fields, integer, shape


class Commit(NamedTuple):
    commitment: bytes


class Reveal(NamedTuple):
    value: bytes


class Open(NamedTuple):
    """A round's first disc, with the deal that it comes from."""

    deal: Deal
    slot: int
    seal: bytes


class Place(NamedTuple):
    slot: int
    seal: bytes


class Bid(NamedTuple):
    amount: int


class Pass(NamedTuple):
    pass


class Flip(NamedTuple):
    seat: int


class Show(NamedTuple):
    face: int
    secret: bytes


class Shuffle(NamedTuple):
    """The challenger lays out a fresh deal to be picked from."""

    deal: Deal


class Pick(NamedTuple):
    slot: int


class Discard(NamedTuple):
    deal: Deal
    slot: int


class Lead(NamedTuple):
    seat: int


class Confirm(NamedTuple):
    pass


Action = Commit | Reveal | Open | Place | Bid | Pass | Flip | Show | Shuffle | Pick | Discard | Lead | Confirm

_NUMBER = integer()
_DEAL = fields(Deal, array(BYTES32), array(BYTES32))

ACTIONS = Codec(
    {
        "commit": shape(Commit, BYTES32),
        "reveal": shape(Reveal, BYTES32),
        "open": shape(Open, _DEAL, _NUMBER, BYTES32),
        "place": shape(Place, _NUMBER, BYTES32),
        "bid": shape(Bid, _NUMBER),
        "pass": shape(Pass),
        "flip": shape(Flip, _NUMBER),
        "show": shape(Show, FLAG, BYTES32),
        "shuffle": shape(Shuffle, _DEAL),
        "pick": shape(Pick, _NUMBER),
        "discard": shape(Discard, _DEAL, _NUMBER),
        "lead": shape(Lead, _NUMBER),
        "confirm": shape(Confirm),
    }
)
