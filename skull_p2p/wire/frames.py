"""What travels on a link, besides the signed records of a game."""

from typing import NamedTuple

from skull_p2p.crypto.hand_proof import Opening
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
from skull_p2p.ledger.roster import (
    MILLISECONDS,
    NAME,
    NAME_BYTES,
    PLAYERS,
    ROSTER,
    SEAT,
    Player,
    Roster,
)
from skull_p2p.rules.table import DISCS, MAX_SEATS
from skull_p2p.wire import features, limits
from skull_p2p.wire.features import Features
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

    @property
    def rules(self) -> tuple[int, ...]:
        """Those that a roster holds, and that change how a game goes."""
        return self.skull_owner_leads, self.bid_own_stack, self.turn_ms, self.direct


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


class Details(NamedTuple):
    """Comes just before a `Lobby`, with what version 1 has no room for."""

    older: tuple[bytes, ...] = ()  # the people in it who lack a feature that the host has
    waiting: tuple[bytes, ...] = ()  # the last game's people who are here, and have not asked yet
    quiet: int = 0  # onlookers may not talk
    locked: int = 0
    starting: int = 0  # as soon as everyone has had time to read the rules


class Win(NamedTuple):
    """Who won one game."""

    game: bytes
    key: bytes
    name: str


class Score(NamedTuple):
    """The evening's latest results, as the host knows them."""

    wins: tuple[Win, ...]


class Password(NamedTuple):
    """The table's new password, for those who are seated. It is empty for none."""

    text: str


class Heir(NamedTuple):
    """The host leaves before the first game, and this guest takes the lobby over."""

    key: bytes


class Called(NamedTuple):
    """Comes just before a `Watch`, which has no name in it."""

    name: str


class Asker(NamedTuple):
    """Someone whose request stands."""

    key: bytes
    name: str  # empty for a spectator who gave none
    for_a_seat: int


class Askers(NamedTuple):
    """Who has asked the sender for a place, and whether it passes on their talk."""

    may_talk: int
    people: tuple[Asker, ...]


class SeatPlayer(NamedTuple):
    """Who plays one seat: `PERSON`, `AUTO`, or a bot's level."""

    key: bytes
    played_by: str


class Hands(NamedTuple):
    """A person's word on the seats that their computer runs."""

    key: bytes
    serial: int
    seats: tuple[SeatPlayer, ...]
    signature: bytes = b""


class Discs(NamedTuple):
    """One seat's mat in one round, bottom first, which its player shows after the game."""

    game: bytes
    seat: int
    round: int
    mat: tuple[Opening, ...]
    signature: bytes = b""


Request = Sit | Watch
Note = Chat | Contact | Poll | Hands
FromHost = Lobby | Begin | Refused | Details | Score | Password | Heir
Frame = Request | Called | FromHost | Beat | Want | Sent | Note | Record | News | Askers | Discs

STANDARD_RULES = Settings(b"", "").rules
PERSON = "person"
AUTO = "auto"  # a bot stands in for the person

NO_GAME = bytes(32)
BLANK_BEAT = Beat(NO_GAME, NO_GAME, ())
_SEATS = array(SEAT, MAX_SEATS)
_KEYS = array(BYTES32, MAX_SEATS)
_ROSTER = fields(Roster, *ROSTER.readers)
_ASKER = fields(Asker, BYTES32, text(NAME_BYTES), FLAG)
_SEAT_PLAYER = fields(SeatPlayer, BYTES32, text(16))
_MAT = array(fields(Opening, FLAG, BYTES32), DISCS)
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
            array(binary(4), limits.MAX_ADDRESSES),
            SIGNATURE,
        ),
        "poll": shape(Poll, BYTES32, integer(), BYTES32, _SEATS, _SEATS, SIGNATURE),
        "news": shape(
            News,
            integer(1),
            _ROSTER,
            FLAG,
            FLAG,
            BYTES32,
            FLAG,
            array(BYTES32, limits.MAX_COMPANY),
            _KEYS,
        ),
        "details": shape(Details, _KEYS, _KEYS, FLAG, FLAG, FLAG),
        "score": shape(Score, array(fields(Win, BYTES32, BYTES32, NAME), limits.MAX_WINS)),
        "password": shape(Password, text(limits.PASSWORD_BYTES)),
        "heir": shape(Heir, BYTES32),
        "called": shape(Called, NAME),
        "askers": shape(Askers, FLAG, array(_ASKER, limits.MAX_ASKERS)),
        "hands": shape(Hands, BYTES32, integer(), array(_SEAT_PLAYER, MAX_SEATS), SIGNATURE),
        "discs": shape(Discs, BYTES32, SEAT, integer(1, limits.MAX_ROUNDS), _MAT, SIGNATURE),
    }
)

# The frames that version 1 lacks, each with the feature that a link must have to carry it.
NEEDS: dict[type, str] = {
    News: features.NEWS,
    **dict.fromkeys((Details, Score, Password, Heir), features.DETAILS),
    **dict.fromkeys((Called, Askers), features.ASKERS),
    Hands: features.HANDS,
    Discs: features.DISCS,
}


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
