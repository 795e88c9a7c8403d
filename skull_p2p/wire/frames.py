"""What travels on a link, besides the signed records of a game."""

from enum import IntEnum
from typing import Any, NamedTuple, TypeVar

from skull_p2p.crypto.hand_proof import Opening
from skull_p2p.ledger.encoding import (
    BYTES16,
    BYTES32,
    FLAG,
    SIGNATURE,
    Codec,
    Malformed,
    Reader,
    array,
    binary,
    fields,
    integer,
    pack,
    shape,
    text,
    unpack,
)
from skull_p2p.ledger.records import RECORDS, Record
from skull_p2p.ledger.roster import MILLISECONDS, NAME, NAME_BYTES, PLAYERS, SEAT, Player, Roster
from skull_p2p.rules.table import DISCS, MAX_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.names import CHAT_LENGTH
from skull_p2p.wire.settings import Door, Settings, Watchers

E = TypeVar("E", bound=IntEnum)

NO_GAME = NOBODY = bytes(32)
PERSON = "person"
AUTO = "auto"  # a bot stands in for the person


class Wish(IntEnum):
    """What a member asks of the next game."""

    NOTHING = 0
    SEAT = 1
    WATCH = 2
    GONE = 3  # their program is ending
    AWAY = 4  # a host's word for a member who does not follow it just now


class Entrant(NamedTuple):
    """A bot for which a guest asks a seat."""

    name: str
    key: bytes


class Me(NamedTuple):
    """All that a computer says of itself. A stranger is sent it with only `host` and `willing`."""

    name: str = ""
    release: str = ""
    wish: Wish = Wish.NOTHING
    ticket: bytes = bytes(16)
    bots: tuple[Entrant, ...] = ()
    host: bytes = NOBODY  # whom the sender takes for the host; their own key claims to host
    willing: int = 0  # to host
    game: bytes = NO_GAME  # the running game in which the sender has a seat, once past its toss
    match_after: bytes = NO_GAME  # the last game before the match that is on was set

    @property
    def is_asking(self) -> bool:
        return self.wish in (Wish.SEAT, Wish.WATCH)


class Member(NamedTuple):
    """A key that a host has let in, and what the present host knows of it."""

    key: bytes
    name: str = ""
    played: int = 0  # they have had a seat in a game at this table
    seen: int = 0  # the serial of their latest `table` that this one takes account of
    wish: Wish = Wish.AWAY
    release: str = ""
    shares_address: int = 0  # with another member who asks for a seat

    @property
    def is_awaited(self) -> bool:
        """Whether a lobby names them as not back from the last game."""
        return self.wish is Wish.NOTHING and bool(self.played and self.name)


class Bar(NamedTuple):
    """A kick. The key stays out, and a caller with the name or the address has to knock."""

    key: bytes
    name: str
    address: str
    by: bytes


class Win(NamedTuple):
    """Who won one game."""

    game: bytes
    key: bytes
    name: str


class Starting(IntEnum):
    """What keeps a lobby that could start from starting."""

    NO = 0
    SOON = 1  # everyone is being given time to read it
    ON_ENTER = 2  # it is full, but not as the host planned, so it will not start by itself


class TableNote(NamedTuple):
    """All that a host says of the table."""

    key: bytes
    serial: int
    settings: Settings
    set_by: bytes = NOBODY  # the host who last changed the settings,
    set_at: int = 0  # and the serial that their notes had reached by then
    members: tuple[Member, ...] = ()  # in order of admission
    bars: tuple[Bar, ...] = ()
    players: tuple[Player, ...] = ()  # the seats of the lobby, or of the host's own game
    game: bytes = NO_GAME  # the game that is on; while there is one, there is no lobby
    starting: Starting = Starting.NO
    wins: tuple[Win, ...] = ()
    signature: bytes = b""

    @property
    def roster(self) -> Roster:
        return self.settings.roster(self.players)

    def member(self, key: bytes) -> Member | None:
        return next((member for member in self.members if member.key == key), None)


class Begin(NamedTuple):
    """The roster. `late` is set for someone who arrives after the toss."""

    settings: Settings
    players: tuple[Player, ...]
    late: int

    @property
    def roster(self) -> Roster:
        return self.settings.roster(self.players)


class Refused(NamedTuple):
    """`key` is the guest, or the one bot of theirs that has no seat. With `not-hosting` it is the host."""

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
    along: tuple[int, ...] = ()  # whom their computer would drop too, since a majority has asked
    signature: bytes = b""


class NudgeNote(NamedTuple):
    """A player rings at the seats that the table waits for."""

    key: bytes
    serial: int
    game: bytes
    seats: tuple[int, ...]
    signature: bytes = b""


class PointNote(NamedTuple):
    """A player's hand hovers over a mat, for as long as the log has `steps` steps."""

    key: bytes
    serial: int
    game: bytes
    steps: int
    at: int
    signature: bytes = b""


class SeatPlayer(NamedTuple):
    """Who plays one seat: `PERSON`, `AUTO`, or a bot's level."""

    key: bytes
    played_by: str


class PlayedBy(NamedTuple):
    """A person's word on the seats that their computer runs."""

    key: bytes
    serial: int
    seats: tuple[SeatPlayer, ...]
    signature: bytes = b""


class ShownDiscs(NamedTuple):
    """One seat's mat in one round, bottom first, which its player shows once that is over."""

    game: bytes
    seat: int
    round: int
    mat: tuple[Opening, ...]
    boast: int = 0  # it stands alone. Otherwise it is one of all the seat's mats, after the game
    signature: bytes = b""


Note = Chat | Contact | Poll | NudgeNote | PointNote | PlayedBy | TableNote
Frame = Me | Begin | Refused | Beat | Want | Sent | Note | Record | ShownDiscs
BLANK_BEAT = Beat(NO_GAME, NO_GAME, ())


def _one_of(kind: type[E], last: E | None = None) -> Reader[E]:
    read = integer(0, last or max(kind))
    return lambda value: kind(read(value))


def read_lock(value: object) -> bytes:
    return b"" if value == b"" else BYTES16(value)


_SEATS = array(SEAT, MAX_SEATS)
_ANY_NAME = text(NAME_BYTES)
_RELEASE = text(16)
_WISH = _one_of(Wish, Wish.GONE)
_ENTRANTS = array(fields(Entrant, NAME, BYTES32), MAX_SEATS - 1)
_MEMBER = fields(Member, BYTES32, _ANY_NAME, FLAG, integer(), _one_of(Wish), _RELEASE, FLAG)
_SEAT_PLAYER = fields(SeatPlayer, BYTES32, text(16))
_MAT = array(fields(Opening, FLAG, BYTES32), DISCS)
_SETTINGS = fields(
    Settings,
    BYTES16,
    NAME,
    FLAG,
    FLAG,
    MILLISECONDS,
    FLAG,
    integer(0, MAX_SEATS),
    _one_of(Watchers),
    FLAG,
    MILLISECONDS,
    text(16),
    _one_of(Door),
    read_lock,
    integer(0, limits.MAX_MATCH),
)

FRAMES = Codec(
    {
        **{tag: each for tag, each in RECORDS.shapes.items() if tag != "roster"},
        "me": shape(
            Me, _ANY_NAME, _RELEASE, _WISH, BYTES16, _ENTRANTS, BYTES32, FLAG, BYTES32, BYTES32
        ),
        "table": shape(
            TableNote,
            BYTES32,
            integer(),
            _SETTINGS,
            BYTES32,
            integer(),
            array(_MEMBER, limits.MAX_MEMBERS),
            array(fields(Bar, BYTES32, _ANY_NAME, text(15), BYTES32), limits.MAX_BARS),
            PLAYERS,
            BYTES32,
            _one_of(Starting),
            array(fields(Win, BYTES32, BYTES32, NAME), limits.MAX_WINS),
            SIGNATURE,
        ),
        "begin": shape(Begin, _SETTINGS, PLAYERS, FLAG),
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
        "poll": shape(Poll, BYTES32, integer(), BYTES32, _SEATS, _SEATS, _SEATS, SIGNATURE),
        "nudge": shape(NudgeNote, BYTES32, integer(), BYTES32, _SEATS, SIGNATURE),
        "point": shape(PointNote, BYTES32, integer(), BYTES32, integer(), SEAT, SIGNATURE),
        "played-by": shape(PlayedBy, BYTES32, integer(), array(_SEAT_PLAYER, MAX_SEATS), SIGNATURE),
        "discs": shape(
            ShownDiscs, BYTES32, SEAT, integer(1, limits.MAX_ROUNDS), _MAT, FLAG, SIGNATURE
        ),
    }
)


# The items that frames have grown at their ends, as they count when a sender leaves them out.
_GROWN = {"me": (NO_GAME,)}


def read_frame(data: bytes, codec: Codec = FRAMES) -> Any:
    """The frame, or None if its tag is unknown. Raises `Malformed`.

    This is the protocol's room to grow: a later release may add frames, and items at a frame's end.
    """
    try:
        return codec.decode(data)
    except Malformed:
        match unpack(data):
            case (str(tag), *_) if tag not in codec.shapes:
                return None
            case (str(tag), *items):
                items += _GROWN.get(tag, ())
                return codec.decode(pack([tag, *items[: len(codec.shapes[tag].readers)]]))
        raise
