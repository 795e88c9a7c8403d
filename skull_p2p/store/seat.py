"""The saved seat, format 2. Its fields are the disk's own, so the wire can change without it.

Format 1 ends at the password, and none of its bots is a person.
"""

from typing import NamedTuple

from skull_p2p.ledger.encoding import (
    BYTES16,
    BYTES32,
    FLAG,
    Codec,
    Malformed,
    array,
    fields,
    integer,
    shape,
    text,
)
from skull_p2p.peer.seat import OwnBot, OwnSeat
from skull_p2p.wire.frames import Settings

FORMAT = 2


class _Bot(NamedTuple):
    """One of the seat's bots."""

    name: str
    secret: bytes
    level: str


class _Settings(NamedTuple):
    """The table's settings."""

    table: bytes
    title: str
    skull_owner_leads: int
    bid_own_stack: int
    turn_ms: int
    direct: int
    players: int
    watchers: int
    announce: int
    bot_ms: int
    bot_level: str


class _Seat(NamedTuple):
    """The whole file."""

    version: int
    game: bytes
    secret: bytes
    seed: bytes
    bots: tuple[_Bot, ...]
    settings: _Settings
    password: str
    quiet: int = 0


_MS = integer(0, 3_600_000)
_BOTS = array(fields(_Bot, text(96), BYTES32, text(16)), 12)
_SETTINGS = fields(
    _Settings,
    BYTES16,
    text(96, 1),
    FLAG,
    FLAG,
    _MS,
    FLAG,
    integer(0, 12),
    FLAG,
    FLAG,
    _MS,
    text(16),
)
_FIELDS = (BYTES32, BYTES32, BYTES32, _BOTS, _SETTINGS, text(256))
_FORMAT_1 = Codec({"seat": shape(_Seat, integer(1, 1), *_FIELDS)})
SAVED_SEAT = Codec({"seat": shape(_Seat, integer(FORMAT, FORMAT), *_FIELDS, FLAG)})


def encode_seat(own: OwnSeat) -> bytes:
    bots = tuple(_Bot(bot.name, bot.secret, bot.level) for bot in own.bots)
    settings = _Settings(*(getattr(own.settings, name) for name in _Settings._fields))
    seat = _Seat(
        FORMAT, own.game, own.secret, own.seed, bots, settings, own.password, int(own.quiet)
    )
    return SAVED_SEAT.encode(seat)


def decode_seat(data: bytes) -> OwnSeat:
    """Raises `Malformed`."""
    try:
        seat: _Seat = SAVED_SEAT.decode(data)
    except Malformed:
        seat = _FORMAT_1.decode(data)
    bots = tuple(OwnBot(bot.name, bot.secret, bot.level) for bot in seat.bots)
    settings = Settings(**seat.settings._asdict())
    return OwnSeat(
        seat.game, seat.secret, seat.seed, bots, settings, seat.password, bool(seat.quiet)
    )
