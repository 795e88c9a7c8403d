"""What a peer tells its player, besides the game's own events."""

from enum import Enum, auto
from typing import NamedTuple

from skull_p2p.ledger.position import Stage
from skull_p2p.ledger.roster import Player, Roster
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Event
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Face, Move
from skull_p2p.rules.table import Table
from skull_p2p.value import Value
from skull_p2p.wire.frames import NO_GAME, Starting
from skull_p2p.wire.settings import Settings


class Visitor(NamedTuple):
    """Someone with no seat at the table on screen."""

    key: bytes
    name: str
    for_a_seat: bool


class Listening(Value):
    """Where friends can reach the table that we host."""

    port: int
    addresses: tuple[str, ...]


class InLobby(Value):
    """The lobby as it stands."""

    settings: Settings
    players: tuple[Player, ...]
    seat: int  # 0 for a watcher
    hosting: bool
    waiting_for: str = ""  # the host, while they have not asked for the rematch
    older: tuple[int, ...] = ()  # the seats of people who run an older version
    barred: tuple[str, ...] = ()  # the names of the people who have been kicked
    played_by: tuple[str, ...] = ()  # for each seat: `PERSON`, a bot's level, or "" if unknown
    waiting: tuple[str, ...] = ()  # the names of those who have not left the last game yet
    same_address: tuple[int, ...] = ()  # the seats of people who call from one address
    starting: Starting = Starting.NO


class Knocked(Value):
    """Someone new is at the door."""

    visitor: Visitor


class AtTheDoor(Value):
    """Everyone whose knock waits for our answer."""

    visitors: tuple[Visitor, ...]


class StandIn(Value):
    """What a member says has happened at the table while we were apart from them."""

    key: bytes
    name: str
    admitted: tuple[str, ...]
    barred: tuple[str, ...]
    ours: Settings
    theirs: Settings
    winners: tuple[str, ...] = ()  # of the games that our score lacks
    began_a_game: bool = False


class HostsQuestion(Value):
    """The changes that wait for our yes or no, if any. Nobody new gets in meanwhile."""

    changes: StandIn | None


class Indirect(Value):
    """The people whom we reach only through someone else, at a table that promises direct links."""

    names: tuple[str, ...]


class PasswordChanged(Value):
    """The table has a new password, or none any more."""

    locked: bool


class Renamed(Value):
    """The host has taken the name that the player typed."""

    name: str


class Wins(Value):
    """The evening's score: the id of each game that we know of, and its winner's name."""

    games: tuple[tuple[bytes, str], ...]
    match_after: bytes = NO_GAME  # the match counts only the games after this one


class Missed(Value):
    """The score has gained games whose end the player was not shown."""

    winners: tuple[str, ...]
    teller: str  # whose word that is; empty if we have accepted it, or refereed it
    champion: str  # who has taken the match with the last of them, if anyone


class MatchWon(Value):
    """The game that has just ended has decided the match."""

    winner: str
    score: dict[str, int]


class Arrived(Value):
    """Someone has come to watch, or waits for the next game."""

    name: str
    for_a_seat: bool
    is_us: bool = False


class Unseated(Value):
    """The other members who have no seat at the table on screen."""

    watching: tuple[Visitor, ...] = ()
    listening: tuple[Visitor, ...] = ()  # in a lobby: linked to us, and shown nowhere else
    others: tuple[Visitor, ...] = ()  # in a lobby: the rest


class GoneOn(Value):
    """A person of our game has asked for the next, or has gone home."""

    seat: int
    name: str
    has_quit: bool = False


class Delay(Enum):
    """Why someone who has asked for the next game is shown no lobby."""

    ASKING = auto()  # the host has been asked, and has not answered yet
    CALLING = auto()  # there is no link to the host
    KNOCKING = auto()  # the host's player has yet to let us in
    GAME_ON = auto()  # a game is on that can't be watched, and there is a seat in the next


class NoLobby(Value):
    """It takes the place of the lobby until the next `InLobby` or `Started`."""

    delay: Delay
    host: str  # empty if the name is not known


class LobbyMoved(Value):
    """Another person hosts the table from now on."""

    host: str  # empty if the name is not known
    to_us: bool


class LeftBehind(Value):
    """Whether everyone in reach has gone on from our unfinished game. If so, `Rematch` follows them."""

    behind: bool


class Awaited(Value):
    """Whether the game that we have put aside goes on with our seat in it. If so, `GoBack` returns to it."""

    awaited: bool


class Leaving(Value):
    """The program is about to end, and waits until another player has our last signature."""


class Tossing(Value):
    """The toss is taking long enough to say who has not answered."""

    missing: tuple[str, ...]


class Started(Value):
    """A game's history follows from its beginning. `catching_up` says that `CaughtUp` will end it."""

    roster: Roster
    settings: Settings
    seat: int
    leader: int
    words: str
    catching_up: bool = False
    transcript: str = ""
    sharing: tuple[int, ...] = ()  # the other seats that people play on this computer


class Shared(Value):
    """The seats that the roster calls bots, and that people play on their runner's computer."""

    seats: tuple[int, ...]


class OnAuto(Value):
    """A bot stands in for this person, or has stopped."""

    seat: int
    on: bool


class Skipping(Value):
    """The rest of the game comes as fast as it can be played."""


class Compared(Value):
    """The other people of a finished game, by how their copy of it stands to ours."""

    agreeing: tuple[int, ...]
    differing: tuple[int, ...]  # they have signed on a history that is not ours
    unheard: tuple[int, ...]


class Revealed(Value):
    """A seat's mats, by round and bottom first. Every disc has matched its seal."""

    seat: int
    mats: dict[int, tuple[Face, ...]]


class Boasted(Value):
    """A seat's mat in one round that is over, bottom first. Every disc has matched its seal."""

    seat: int
    round: int
    faces: tuple[Face, ...]


class Pointing(Value):
    """A player's hand is over a mat, until it moves or a disc is flipped."""

    seat: int
    at: int
    urging: bool = False  # the player is not the challenger


class Status(Value):
    """How the game stands after the events told so far."""

    stage: Stage
    table: Table
    waiting: tuple[int, ...]  # whom the game waits for; while `voting`, whom the vote does
    hand: Hand | None  # none on a shared computer
    checked: int  # signed records that have passed the referee
    voting: bool  # a vote or its confirm step is under way
    linked: tuple[int, ...]  # the people whom we reach with nobody in between
    majority: bool  # those who are here are enough to go on without the rest
    carrying: bool = False  # some of the others reach each other only through us
    stuck: bool = False  # the votes are used up. Nobody is `waiting`, as nobody could sign
    may_abandon: bool = False
    is_stalled: bool = False  # by our only rival's computer, so `leave` calls the game off
    second: Hand | None = None  # our second hand's discs


class Prompt(Value):
    """The player's decision, with every legal move."""

    moves: tuple[Move, ...]
    hand: Hand
    seat: int


class Cancelled(Value):
    """The standing prompt no longer holds."""

    out_of_time: bool = False  # and so the move is made for the player
    move: Move | None = None  # that move, with its face


class Answered(Value):
    """The standing prompt has had its move."""


class CaughtUp(Value):
    """The history that followed `Started` ends here."""


class Away(Value):
    """Neither we nor anyone linked to us has a link to this person."""

    seat: int


class Back(Value):
    """Someone who was away can be reached again."""

    seat: int


class Left(Value):
    """Comes just before the seat's `Dropped`, if it went of its own accord."""

    seat: int


class Voted(Value):
    """`by` would drop `seats`; with none, they no longer would drop anyone."""

    seats: tuple[int, ...]
    by: int
    connected: tuple[int, ...] = ()
    only_through_host: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()  # those who would stay, and have not answered
    goes_along: bool = False  # `by` has not asked for all of it: their computer follows a majority


class Unanswered(Value):
    """Who has yet to answer the proposal to drop `seats`. It holds until the next."""

    seats: tuple[int, ...] = ()
    waiting: tuple[int, ...] = ()
    counting: bool = False  # a majority has asked, so silence is about to count as a yes
    must_answer: bool = False  # except ours, as we have never had a link to one of `seats`


class Slow(Value):
    """The game has waited this long for other computers' seats."""

    seats: tuple[int, ...]
    seconds: float


class Nudged(Value):
    """`by` rings at `seats`, which the table waits for."""

    by: int
    seats: tuple[int, ...]


class Abandoned(Value):
    """Our game is called off here, with no winner."""


class Kept(Value):
    """`by` wants to keep `seats` in the game."""

    seats: tuple[int, ...]
    by: int


class Said(Value):
    """A line of talk."""

    seat: int  # 0 for a watcher
    name: str
    text: str
    key: bytes  # it outlasts a name and a seat


class Cheat(Value):
    """Signed evidence has stopped the game."""

    seat: int
    name: str  # empty in a toss: until the table words are compared, a host could seat anyone under any name
    reason: str


class Troubled(Value):
    """Something went wrong, or a command was refused."""

    trouble: Trouble
    subject: str = ""  # a name or number that the sentence needs

    @property
    def message(self) -> str:
        return self.trouble.value.sentence.format(self.subject)


# The console matches on these unions to the end, so it fails `mypy` until it knows a new notice.
GameNotice = (
    Started
    | Status
    | Prompt
    | Cancelled
    | Answered
    | CaughtUp
    | Shared
    | OnAuto
    | Skipping
    | Compared
    | Revealed
    | Boasted
    | Pointing
    | Away
    | Back
    | Left
    | Voted
    | Unanswered
    | Slow
    | Nudged
    | Abandoned
    | Kept
)
TableNotice = (
    Listening
    | InLobby
    | NoLobby
    | LobbyMoved
    | Tossing
    | Knocked
    | AtTheDoor
    | HostsQuestion
    | Indirect
    | PasswordChanged
    | Renamed
    | Wins
    | Missed
    | MatchWon
    | Arrived
    | Unseated
    | GoneOn
    | LeftBehind
    | Awaited
    | Leaving
    | Said
    | Cheat
    | Troubled
)
Notice = Event | GameNotice | TableNotice
