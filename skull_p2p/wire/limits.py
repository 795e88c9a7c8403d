"""Every wait, rate and count of a peer. `protocol/SPEC.md` lists them. Times are in seconds."""

from dataclasses import dataclass
from functools import partial

PROTOCOL = 2  # of links and frames. Records, rosters and labels have a version of their own

BEAT_EVERY = 1.0
BEAT_SOON = 0.05  # after a change of links, so that a burst of changes costs one beat
SILENCE = 3.5  # a link with nothing on it for this long is dead
INTRODUCTION = 5.0  # for a stranger to knock or be let in
PRESENCE_GRACE = 3.0  # before anyone is called away in a game that has just been opened
ASK_AFTER = 0.1  # an early record usually gets its missing step by itself within this time
CATCH_UP = 2.0  # the longest that history is kept from the screen while waiting for a peer
NOTICEABLE = 1.0  # a wait that lasts this long is explained on the screen
TOSS = 10.0  # with no new record
HOST_GRACE = 10.0  # that a host keeps the table after it was last heard
HAND_OVER = 2.0  # for earlier members to be linked, before a later one acts without them
LINGERING = 60.0  # with no key pressed on a result screen, while most of the players wait
HOST_GONE = 30.0  # before someone who can't host gives up on a host who has vanished
KNOCK = 300.0  # with no answer
INDIRECT = 5.0  # before a promised direct link is shown as missing
LEFT_BEHIND = 2.0  # before the others are taken to have gone on to another game
LEAVE = 6.0  # for our last signature to reach someone
COMPARING = 3.0  # after a result, before a player whose copy has not been seen is listed
GOING_ALONG = 15.0  # that a majority's proposal stands unopposed before silent computers agree
SLOW = 10.0  # before a screen shows how long a seat has taken
STALLING = 30.0  # that a game must have waited for someone who is here, before it can be called off
DAWDLING = 60.0  # before a screen offers what the table can do
NUDGE_EVERY = 10.0
STRAGGLERS = 10.0  # how long a full rematch lobby waits for the last game's other players
WARN_AGAIN = 30.0  # between two warnings of one kind that another computer can cause
READING = 3.0  # that new rules are on a screen before its computer signs them
PASSING_ON = 30.0  # for a person to be asked by their screen; then their clock starts anyway
BOT_PAUSE = 3.0  # the longest that a host may ask of someone else's bot

REDIAL = 0.5
SECOND_DIALLER_WAITS = 0.4
LONG_GONE = 60.0  # after this, someone whom no game waits for is dialled less often
REDIAL_LONG_GONE = 5.0
AFTER_REFUSAL = 2.0

MAX_HANDSHAKE_FRAME = 4096
MAX_FRAME = 32_768
MAX_WATCHERS = 12
MAX_ASKING = 24
MAX_STRANGERS = 12
MAX_KNOCKS = 12
MAX_KNOCKS_AN_ADDRESS = 3
MAX_MEMBERS = 64
MAX_BARS = 64
MAX_WINS = 64  # that one `table` lists
TABLES_A_BEAT = 4  # of other members, that are passed on
MAX_MATCH = 20  # wins
MAX_ROUNDS = 100  # more than a game can have
MAX_HELD = 64  # early records, for each link
SYNC_BATCH = 256
MAX_ADDRESSES = 4
PASSWORD_BYTES = 256


@dataclass
class Allowance:
    """A token bucket."""

    per_second: float
    burst: float
    _spent: float = 0.0
    _at: float = 0.0

    def take(self, now: float, cost: int = 1) -> bool:
        self._spent = max(0.0, self._spent - (now - self._at) * self.per_second)
        self._at = now
        if self._spent + cost > self.burst:
            return False
        self._spent += cost
        return True

    def give_back(self) -> None:
        self._spent = max(0.0, self._spent - 1)


# Each of these makes a new allowance, from its rate a second and its burst.

# For frames that cost the receiver real work: `want` and `me`.
request_allowance = partial(Allowance, 10, 40)
# For a `want` that must be answered from the disk.
recall_allowance = partial(Allowance, 2, 20)
# For all links together, since a new link starts with a full allowance of its own.
all_recalls_allowance = partial(Allowance, 10, 40)
# Each game that a host starts for a watcher makes files on the watcher's disk.
watched_games_allowance = partial(Allowance, 1 / 5, 60)
# One for all watchers' talk, and one for their arrivals. Keys are free, so a limit for each would not hold.
watching_allowance = partial(Allowance, 1, 30)
# For knocks, for changes of host, and for games that we missed: another computer decides how many there are.
announcement_allowance = partial(Allowance, 1 / 5, 6)
# For all the nudges that reach one player. Each sender keeps to `NUDGE_EVERY`.
nudge_allowance = partial(Allowance, 2 / NUDGE_EVERY, 3)
# For taking account of one member's tables, each of which makes the host sign a new one.
marks_allowance = partial(Allowance, 1, 5)
# For writing a saved seat again. The game stands still meanwhile, and a host can cause it.
saving_allowance = partial(Allowance, 1 / 2, 10)
# For the notes and `me` frames that we make ourselves.
own_note_allowance = partial(Allowance, 2, 20)
# For our own `point` notes. A hand that moves faster is sent at its latest place.
pointing_allowance = partial(Allowance, 3, 30)
# For one author's notes of one kind. It is wider than our own, as notes can bunch up.
note_allowance = partial(Allowance, 4, 60)
