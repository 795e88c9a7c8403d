"""What travels on a link, besides the signed records of a game."""

from typing import NamedTuple

from skull_p2p.crypto.labels import VERSION
from skull_p2p.ledger.encoding import (
    BYTES16,
    BYTES32,
    FLAG,
    SIGNATURE,
    Codec,
    Malformed,
    array,
    binary,
    fields,
    integer,
    shape,
    text,
    unpack,
)
from skull_p2p.ledger.records import RECORDS, Record
from skull_p2p.ledger.roster import MILLISECONDS, NAME, PLAYERS, ROSTER, SEAT, Player, Roster
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire import features
from skull_p2p.wire.features import Features
from skull_p2p.wire.limits import MAX_ADDRESSES, MAX_COMPANY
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
    """A bot for which a guest asks a seat."""

    name: str
    key: bytes


class Sit(NamedTuple):
    """All that a guest asks of the lobby. A later one replaces it."""

    name: str
    ticket: bytes
    bots: tuple[Entrant, ...]


class Watch(NamedTuple):
    """A request to look on."""


class Lobby(NamedTuple):
    """Who would play, and by which settings, if the game began now."""

    settings: Settings
    players: tuple[Player, ...]


class Begin(NamedTuple):
    """The roster. `late` is set for someone who arrives after the game has begun."""

    settings: Settings
    players: tuple[Player, ...]
    late: int

    @property
    def roster(self) -> Roster:
        settings = self.settings
        return Roster(
            VERSION,
            settings.table,
            settings.title,
            settings.skull_owner_leads,
            settings.bid_own_stack,
            settings.turn_ms,
            settings.direct,
            self.players,
        )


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
    """A line of talk."""

    key: bytes
    serial: int
    text: str
    signature: bytes = b""


class Contact(NamedTuple):
    """Where a person can be dialled."""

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


class News(NamedTuple):
    """The evening as the sender knows it. It is not signed, and only the company is believed."""

    number: int  # of the latest game in the evening, from 1
    roster: Roster
    playing: int  # that game is running, and the sender plays or watches it
    seated: int  # and has a seat in it
    host: bytes  # whom the sender takes for the host
    asking: int  # the sender's last `sit` or `watch` to that host still stands
    company: tuple[bytes, ...]  # who else has sat at the table tonight
    applicants: tuple[bytes, ...]  # who has asked the sender for a place, and should meet the host


class Older(NamedTuple):
    """Comes just before a `Lobby`: the people in it who lack a feature that the host has."""

    keys: tuple[bytes, ...]


Request = Sit | Watch
Note = Chat | Contact | Poll
Frame = Request | Lobby | Begin | Refused | Beat | Want | Sent | Note | Record | News | Older

NO_GAME = bytes(32)
BLANK_BEAT = Beat(NO_GAME, NO_GAME, ())
_SEATS = array(SEAT, MAX_SEATS)
_KEYS = array(BYTES32, MAX_SEATS)
_ROSTER = fields(Roster, *ROSTER.readers)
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
        "news": shape(
            News, integer(1), _ROSTER, FLAG, FLAG, BYTES32, FLAG, array(BYTES32, MAX_COMPANY), _KEYS
        ),
        "older": shape(Older, _KEYS),
    }
)

# The frames that version 1 lacks, each with the feature that a link must have to carry it.
NEEDS: dict[type, str] = {News: features.NEWS, Older: features.OLDER}


def read_frame(data: bytes, link: Features) -> Frame | None:
    """None for a frame from a later version. Raises `Malformed`."""
    try:
        frame: Frame = FRAMES.decode(data)
    except Malformed:
        if features.ALPN in link and _has_unknown_tag(data):
            return None
        raise
    if type(frame) not in NEEDS or NEEDS[type(frame)] in link:
        return frame
    if features.ALPN in link:
        return None
    raise Malformed("its tag is unknown in version 1")


def _has_unknown_tag(data: bytes) -> bool:
    match unpack(data):
        case (str(tag), *_):
            return tag not in FRAMES.shapes
    return False
