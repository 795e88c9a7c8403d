"""Everything that can go wrong for a player: its name, its code in the JSON stream, and its sentence.

To add one, add a line to `Trouble`. Code that can go on says `outbox.warn(Trouble.X)`, which the
player gets as a `Troubled` notice. Code that can't raises `TroubleError(Trouble.X)`.
"""

from enum import Enum
from typing import NamedTuple

from skull_p2p.errors import SkullError
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS
from skull_p2p.wire.limits import NUDGE_EVERY
from skull_p2p.wire.names import CHAT_LENGTH

_ANOTHER_HOST = "If it happens again, have someone else host."
_CLASH = "Someone at this table has that name, or one that looks like it."


class _Words(NamedTuple):
    """How a trouble is told."""

    code: str
    sentence: str  # `{}` stands for its subject, such as a name
    answers_a_key: bool = False  # the full screen shows it by the buttons, and not in the history


def _answer(code: str, sentence: str) -> _Words:
    return _Words(code, sentence, answers_a_key=True)


class Trouble(Enum):
    """What went wrong. None of these blames a person: only signed evidence does."""

    # A table says no. These cross the network, as their `wire_code`.
    NAME_TAKEN = _answer("name-taken", f"{_CLASH} Choose another with --name.")
    BAD_NAME = _Words("bad-name", "The table can't use that name. Choose another with --name.")
    # To someone who is seated, and stays so under their old name.
    NAME_REFUSED = _answer("name-taken", "The table can't give you that name, so you keep yours.")
    BAD_KEY = _Words("bad-key", "The table refused this player's key. Try again.")
    FULL = _answer(
        "full",
        "The table is full. Ask the host to make room, or see the game with `skull-p2p watch`.",
    )
    KICKED = _Words(
        "kicked",
        "The host has removed you from this table."
        " Ask them, or start your own with `skull-p2p host`.",
    )
    KNOCKING = _Words("knocking", "You have knocked, and the host has yet to answer.")
    TURNED_AWAY = _Words("turned-away", "The host has not let you in. Ask them, and knock again.")
    UNANSWERED = _Words("unanswered", "Nobody answered your knock. Tell the host, and try again.")
    NO_WATCHERS = _Words(
        "no-watchers", "This table allows no watchers. You can join as a player between games."
    )
    CROWDED = _Words(
        "crowded", "Too many people are watching or knocking. Try again when one has left."
    )
    NOT_HOSTING = _Words(
        "not-hosting",
        "That computer is not hosting a table. Join the address on the host's screen.",
    )
    NO_DIRECT = _Words(
        "no-direct", "That player takes no direct links. Join the address on the host's screen."
    )
    PASSWORD_NEEDED = _Words(
        "password-needed", "This table has a password. Ask the host for it, and add --password."
    )
    WRONG_PASSWORD = _Words(
        "wrong-password", "That is not the table's password. Ask the host, and try again."
    )
    SLOW_DOWN = _Words(
        "slow-down", "Too many wrong passwords were tried. Wait a minute, then try again."
    )
    # For a code that we do not know. It must be the last of this group.
    REFUSED = _Words("refused", "The table refused to let you in. Ask the host.")

    # A command is wrong or early.
    ONLY_IN_THE_LOBBY = _answer("not-now", "You can only do that in the lobby.")
    ONLY_THE_HOST = _answer("not-host", "Only the host can do that.")
    NO_SEAT_IN_THE_LOBBY = _answer("not-now", "You can only do that from a seat in the lobby.")
    TOO_FEW = _answer("too-few", f"Skull needs {MIN_SEATS} seats. Wait for friends, or add a bot.")
    NO_ROOM_FOR_A_BOT = _answer("full", f"The table is full: it has {MAX_SEATS} seats.")
    NO_SUCH_SEAT = _answer("bad-seat", "There is no seat {}.")
    KICKING_ONESELF = _answer("bad-seat", "You can't kick yourself.")
    KICKING_AN_EARLIER_MEMBER = _answer(
        "bad-seat",
        "{} was at this table before you, so only someone who came earlier still can kick them.",
    )
    NO_SUCH_KNOCK = _answer("not-now", "They are no longer knocking.")
    NO_SUCH_CHANGES = _answer("not-now", "That question no longer stands as you saw it.")
    ANSWER_FIRST = _answer(
        "not-now", "First accept or reject what was changed while you were away."
    )
    NO_REMATCH_YET = _answer("not-now", "Players can ask for a rematch once a game is over.")
    NO_GAME = _answer("not-now", "No game is being played now.")
    ONLY_WATCHING = _answer("not-now", "You are watching this game, so you have no say in it.")
    NOT_YOUR_TURN = _answer("not-your-turn", "It is not your move.")
    ILLEGAL_MOVE = _answer("illegal", "You can't make that move now.")
    DROPPING_ONESELF = _answer(
        "bad-seat", "You can't drop yourself or your bots. To give up your seat, type leave."
    )
    DROPPING_A_BOT = _answer(
        "bad-seat", "That seat goes with the computer that runs it, so type drop {}."
    )
    ALREADY_GONE = _answer("bad-seat", "{} has already gone.")
    NO_MAJORITY = _Words(
        "no-majority",
        "Those who would stay must be more than half of the players, with someone still in the"
        " game. Once they are away, or have kept the game waiting for half a minute, abandon calls"
        " it off with no winner.",
    )
    CAN_GO_ON = _answer(
        "not-now",
        "This game can go on. It can be called off only if someone who can't be dropped is away, or"
        " has kept it waiting for half a minute. To give up your seat, type leave.",
    )
    NOT_AWAITED = _answer("not-now", "No game that you have left is waiting for you.")
    NOBODY_TO_NUDGE = _answer("not-now", "The table waits for no other computer.")
    JUST_NUDGED = _answer("too-fast", f"You can nudge once in {NUDGE_EVERY:.0f} seconds.")
    NOTHING_TO_KEEP = _answer("not-now", "Nobody has proposed to drop anyone.")
    ONLY_PLAYERS_TALK = _answer("not-now", "Only players can talk here.")
    NAME_IN_USE = _answer("name-taken", f"{_CLASH} Choose another.")
    NOT_YOUR_SEAT = _answer(
        "bad-seat", "That seat is not a bot of yours, or someone at your computer."
    )
    NOT_A_PERSON_HERE = _answer("bad-seat", "Only a person at this computer can hand over a seat.")
    ALREADY_OUT = _answer("not-now", "That seat is out of the game, so there is nothing to play.")
    NO_SKIPPING = _answer("not-now", "You can skip only a game against bots, once you are out.")
    NOT_FINAL = _answer("not-now", "Discs can be shown only when a game's result is final.")
    TOO_EARLY_TO_BOAST = _answer("not-now", "You can show what you had once a round has ended.")
    NO_MAT = _answer("not-now", "That seat had no disc down in that round.")
    NOT_FLIPPING = _answer("not-now", "You can point while the challenger chooses a disc to flip.")
    NOTHING_TO_FLIP = _answer("bad-seat", "That mat has no disc to flip.")
    HAS_TWO_HANDS = _answer("not-now", "A person can have two hands, and no more.")
    HANDS_STAY_OPPOSITE = _answer(
        "bad-seat", "A second hand stays opposite its first, so nothing moved."
    )
    ALREADY_SHOWN = _answer("not-now", "Those discs have been shown already.")
    BAD_TEXT = _answer("bad-text", f"A line of talk has 1 to {CHAT_LENGTH} characters.")
    TOO_FAST = _answer("too-fast", "That is too fast. Wait a moment.")

    # Something happened.
    NO_PASSWORD = _Words(
        "no-password",
        "This table has no password, so it may not be the one you want."
        " If it is, leave out --password.",
    )
    NO_DISCOVERY = _Words(
        "no-discovery",
        "The table can't be announced just now. Until it can, friends must join by its address.",
    )
    NO_NETWORK = _Words(
        "no-network", "Friends can't reach this computer until it is on a Wi-Fi that has IPv4."
    )
    ANOTHER_TABLE = _Words(
        "another-table",
        "Your last table, or one of this name, is still on. To go back to it, quit and run"
        " `skull-p2p join {}`.",
    )
    BAD_FILE = _Words("bad-file", "{}")
    BOT_REMOVED = _Words("bot-refused", "The host removed {}, whom you ran.")
    NO_SEAT_FOR_BOT = _Words("bot-refused", "There is no seat for {}, whom you would run.")
    HOST_STAYS_FIRST = _Words(
        "host-first",
        "The host always has seat 1, so the numbers start there. The circle is as you asked.",
    )
    PASSWORD_UNTESTED = _Words(
        "password-untested",
        "This host could not test your password, so it does not show that this is the right table."
        " When the game starts, compare the table words aloud.",
    )
    LOCKED_OUT = _Words(
        "locked-out",
        "{} hosts this table behind a password that this computer lacks."
        " If you are left on your own, join again with --password.",
    )
    FALSE_DISCS = _Words("false-discs", "{} showed discs that do not match their seals.")
    HOST_AWAY = _Words("host-away", "The link to the host broke. Trying again.")
    CLOSED = _Words(
        "closed", "The host has closed the table. Start your own with `skull-p2p host`."
    )
    HOST_GONE = _Words("host-gone", "The host has gone. Find another table with `skull-p2p join`.")
    BAD_LOBBY = _Words("bad-lobby", f"A lobby came that can't be shown. {_ANOTHER_HOST}")
    LOOK_ALIKES = _Words(
        "look-alikes", "Two names in this lobby look alike. Tell them apart by their seats."
    )
    BAD_ROSTER = _Words(
        "bad-roster",
        "A game was proposed that is not the one that the lobby showed, or can't be fair."
        f" Nothing was signed. {_ANOTHER_HOST}",
    )
    TOO_MANY_GAMES = _Words(
        "too-many-games", f"Games keep starting without you, too fast to follow. {_ANOTHER_HOST}"
    )
    TOSS_BROKEN = _Words("toss-broken", "The toss broke off. Back to the lobby.")
    TOSS_BROKEN_OFTEN = _Words(
        "toss-broken",
        "The toss broke off, {} times in a row now. Back to the lobby. A poor network can do"
        " that, and so can a player who tries again until the toss suits them.",
    )
    SEAT_SET_ASIDE = _Words(
        "seat-kept",
        "The table has gone on, and nobody in reach has the end of your game."
        " Your seat in it stays saved for `skull-p2p resume`.",
    )
    TWO_STORIES = _Words(
        "two-stories",
        "A move came from a history that nobody has shown us. There may be two stories: compare"
        " your screens, and run `skull-p2p audit` on everyone's transcripts together.",
    )
    LATE_EVIDENCE = _Words("evidence", "{}. It came too late to change the game.")
    CHEATING_ASIDE = _Words(
        "evidence",
        "Someone cheated in the game that you had put aside, and is out of this table."
        " `skull-p2p audit` shows the proof.",
    )
    MANY_VOTES = _Words(
        "many-votes",
        "Votes keep stopping the game. The votes alone do not show whose computer starts them.",
    )
    OUT_OF_VOTES = _Words(
        "many-votes",
        "These players have used up their votes. Drop whoever you think is behind that, or type"
        " abandon to call the game off.",
    )
    LEAVING_IN_A_VOTE = _Words(
        "frozen",
        "You can't leave in the middle of a vote, so your seat is kept."
        " Try `skull-p2p resume` later.",
    )
    LEAVE_UNHEARD = _Words(
        "unheard",
        "No other player could be told that you are leaving, so your seat is kept."
        " When they are in reach, run `skull-p2p resume` and leave again.",
    )
    LEAVING_A_TOSS = _Words(
        "seat-kept",
        "The game may have begun for the others, so your seat is kept."
        " If they wait for you, run `skull-p2p resume` and leave again.",
    )
    LEAVING_AS_RELAY = _Words(
        "seat-kept",
        "The others reach each other only through your computer, so their game stops and your seat"
        " is kept. To let them go on, run `skull-p2p resume`.",
    )

    @property
    def wire_code(self) -> str:
        return self.name.lower().replace("_", "-")

    @classmethod
    def from_wire_code(cls, code: str) -> "Trouble":
        """The refusal that another computer's code stands for."""
        troubles = list(cls)
        refusals = troubles[: troubles.index(cls.REFUSED)]
        return next((each for each in refusals if each.wire_code == code), cls.REFUSED)


class TroubleError(SkullError):
    """A trouble that stops what was being done: a command, a call, or the program."""

    def __init__(self, trouble: Trouble, subject: object = "") -> None:
        super().__init__(trouble.value.sentence.format(subject), trouble.value.code)
        self.trouble = trouble
        self.subject = str(subject)
