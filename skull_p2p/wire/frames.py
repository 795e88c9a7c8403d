"""What travels on a link, besides the signed records of a game."""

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
from skull_p2p.ledger.records import RECORDS, Record
from skull_p2p.ledger.roster import MILLISECONDS, NAME, PLAYERS, SEAT, Player
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.limits import MAX_ADDRESSES
from skull_p2p.wire.names import CHAT_LENGTH


class Settings(NamedTuple):
    """What the host chose for the evening. The first six are signed in each roster."""

    table: bytes
    title: str
    skull_owner_leads: int = 0
    bid_own_stack: int = 0
    turn_ms: int = 0
    direct: int = 1
    players: int = 0  # start when this many seats are filled; 0 waits for `start`
    watchers: int = 1
    announce: int = 1
    bot_ms: int = 1200
    bot_level: str = "normal"


class Entrant(NamedTuple):
    name: str
    key: bytes


class Sit(NamedTuple):
    """All that a guest asks of the lobby. A later one replaces it."""

    name: str
    ticket: bytes
    bots: tuple[Entrant, ...]


class Watch(NamedTuple):
    pass


class Lobby(NamedTuple):
    settings: Settings
    players: tuple[Player, ...]


class Begin(NamedTuple):
    """The roster. `late` is set for someone who arrives after the game has begun."""

    settings: Settings
    players: tuple[Player, ...]
    late: int


class Refused(NamedTuple):
    """`key` is the guest, or the one bot of theirs that has no seat."""

    code: str
    key: bytes


class Beat(NamedTuple):
    """The heartbeat: the sender's game, a digest of its records, and the seats that it has links to."""

    game: bytes
    digest: bytes
    linked: tuple[int, ...]


class Want(NamedTuple):
    """Asks for records from index `start` on, less those behind the first of `heads` that the peer knows."""

    game: bytes
    heads: tuple[bytes, ...]
    start: int


class Sent(NamedTuple):
    """Ends the answer to a `Want`."""

    game: bytes
    end: int
    more: int


class Chat(NamedTuple):
    key: bytes
    serial: int
    text: str
    signature: bytes = b""


class Contact(NamedTuple):
    key: bytes
    serial: int
    port: int
    addresses: tuple[bytes, ...]
    signature: bytes = b""


class Poll(NamedTuple):
    """Whom a person would drop now, and whom they have just spoken up for. It binds nobody."""

    key: bytes
    serial: int
    game: bytes
    drop: tuple[int, ...]
    keep: tuple[int, ...]
    signature: bytes = b""


Note = Chat | Contact | Poll
Frame = Sit | Watch | Lobby | Begin | Refused | Beat | Want | Sent | Note | Record

NO_GAME = bytes(32)
_SEATS = array(SEAT, MAX_SEATS)
SETTINGS = fields(
    Settings,
    BYTES16,
    NAME,
    FLAG,
    FLAG,
    MILLISECONDS,
    FLAG,
    integer(0, MAX_SEATS),
    FLAG,
    FLAG,
    MILLISECONDS,
    text(16),
)

FRAMES = Codec(
    {
        **{tag: each for tag, each in RECORDS.shapes.items() if tag != "roster"},
        "sit": shape(Sit, NAME, BYTES16, array(fields(Entrant, NAME, BYTES32), MAX_SEATS - 1)),
        "watch": shape(Watch),
        "lobby": shape(Lobby, SETTINGS, PLAYERS),
        "begin": shape(Begin, SETTINGS, PLAYERS, FLAG),
        "refused": shape(Refused, text(32), BYTES32),
        "beat": shape(Beat, BYTES32, BYTES32, _SEATS),
        "want": shape(Want, BYTES32, array(BYTES32, 32), integer()),
        "sent": shape(Sent, BYTES32, integer(), FLAG),
        "chat": shape(Chat, BYTES32, integer(), text(4 * CHAT_LENGTH), SIGNATURE),
        "contact": shape(
            Contact,
            BYTES32,
            integer(),
            integer(1, 65535),
            array(binary(4), MAX_ADDRESSES),
            SIGNATURE,
        ),
        "poll": shape(Poll, BYTES32, integer(), BYTES32, _SEATS, _SEATS, SIGNATURE),
    }
)
