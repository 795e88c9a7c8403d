"""Everything secret that a person needs to take their seat again. It is written once, before the toss."""

from typing import NamedTuple

from skull_p2p.ledger.encoding import BYTES32, Codec, array, fields, integer, shape, text
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.frames import SETTINGS, Settings
from skull_p2p.wire.limits import PASSWORD_BYTES

SEAT_FORMAT = 1


class OwnBot(NamedTuple):
    name: str
    secret: bytes
    level: str


class SavedSeat(NamedTuple):
    version: int
    game: bytes
    secret: bytes  # the person's signing key
    seed: bytes
    bots: tuple[OwnBot, ...]
    settings: Settings
    password: str

    def __repr__(self) -> str:
        return f"SavedSeat({self.game.hex()})"


_BOTS = array(fields(OwnBot, text(96), BYTES32, text(16)), MAX_SEATS)
_VERSION = integer(SEAT_FORMAT, SEAT_FORMAT)
SAVED_SEAT = Codec(
    {
        "seat": shape(
            SavedSeat, _VERSION, BYTES32, BYTES32, BYTES32, _BOTS, SETTINGS, text(PASSWORD_BYTES)
        )
    }
)
