"""Everything that can go wrong for a player, by name. `console/troubles.py` has the words."""

from enum import Enum


class Trouble(Enum):
    """What went wrong. None of these blames a person: only signed evidence does."""

    # A table says no. Each value is the code that crosses the network.
    NAME_TAKEN = "name-taken"
    BAD_NAME = "bad-name"
    NAME_REFUSED = "name-refused"  # to someone who is seated, and stays so under their old name
    BAD_KEY = "bad-key"
    FULL = "full"
    KICKED = "kicked"
    KNOCKING = "knocking"  # not yet
    TURNED_AWAY = "turned-away"
    UNANSWERED = "unanswered"
    NO_WATCHERS = "no-watchers"
    CROWDED = "crowded"
    NOT_HOSTING = "not-hosting"
    NO_DIRECT = "no-direct"
    PASSWORD_NEEDED = "password-needed"
    WRONG_PASSWORD = "wrong-password"
    SLOW_DOWN = "slow-down"
    REFUSED = "refused"  # with a code that we do not know; it ends this group

    # A command is wrong or early.
    ONLY_IN_THE_LOBBY = "only-in-the-lobby"
    ONLY_THE_HOST = "only-the-host"
    NO_SEAT_IN_THE_LOBBY = "no-seat-in-the-lobby"
    TOO_FEW = "too-few"
    NO_ROOM_FOR_A_BOT = "no-room-for-a-bot"
    NO_SUCH_SEAT = "no-such-seat"
    KICKING_ONESELF = "kicking-oneself"
    KICKING_AN_EARLIER_MEMBER = "kicking-an-earlier-member"
    NO_SUCH_KNOCK = "no-such-knock"
    NO_SUCH_CHANGES = "no-such-changes"
    ANSWER_FIRST = "answer-first"
    NO_REMATCH_YET = "no-rematch-yet"
    NO_GAME = "no-game"
    ONLY_WATCHING = "only-watching"
    NOT_YOUR_TURN = "not-your-turn"
    ILLEGAL_MOVE = "illegal-move"
    DROPPING_ONESELF = "dropping-oneself"
    DROPPING_A_BOT = "dropping-a-bot"
    ALREADY_GONE = "already-gone"
    NO_MAJORITY = "no-majority"
    CAN_GO_ON = "can-go-on"
    NOBODY_TO_NUDGE = "nobody-to-nudge"
    JUST_NUDGED = "just-nudged"
    NOTHING_TO_KEEP = "nothing-to-keep"
    ONLY_PLAYERS_TALK = "only-players-talk"
    NAME_IN_USE = "name-in-use"
    NOT_YOUR_SEAT = "not-your-seat"
    NOT_A_PERSON_HERE = "not-a-person-here"
    ALREADY_OUT = "already-out"
    NO_SKIPPING = "no-skipping"
    NOT_FINAL = "not-final"
    ALREADY_SHOWN = "already-shown"
    BAD_TEXT = "bad-text"
    TOO_FAST = "too-fast"

    # Something happened.
    NO_PASSWORD = "no-password"
    NO_DISCOVERY = "no-discovery"
    BOT_REMOVED = "bot-removed"
    NO_SEAT_FOR_BOT = "no-seat-for-bot"
    HOST_STAYS_FIRST = "host-stays-first"
    PASSWORD_UNTESTED = "password-untested"
    LOCKED_OUT = "locked-out"
    FALSE_DISCS = "false-discs"
    HOST_AWAY = "host-away"
    CLOSED = "closed"
    HOST_GONE = "host-gone"
    BAD_LOBBY = "bad-lobby"
    LOOK_ALIKES = "look-alikes"
    BAD_ROSTER = "bad-roster"
    TOO_MANY_GAMES = "too-many-games"
    TOSS_BROKEN = "toss-broken"
    TOSS_BROKEN_OFTEN = "toss-broken-often"
    SEAT_SET_ASIDE = "seat-set-aside"
    TWO_STORIES = "two-stories"
    LATE_EVIDENCE = "late-evidence"
    MANY_VOTES = "many-votes"
    OUT_OF_VOTES = "out-of-votes"
    LEAVING_IN_A_VOTE = "leaving-in-a-vote"
    LEAVE_UNHEARD = "leave-unheard"
    LEAVING_A_TOSS = "leaving-a-toss"
    LEAVING_AS_RELAY = "leaving-as-relay"

    @classmethod
    def from_code(cls, code: str) -> "Trouble":
        """The refusal that another computer's code stands for."""
        troubles = list(cls)
        refusals = troubles[: troubles.index(cls.REFUSED)]
        return next((trouble for trouble in refusals if trouble.value == code), cls.REFUSED)


class CommandRefused(Exception):
    """The player's command is wrong or early. It has changed nothing."""

    def __init__(self, trouble: Trouble, subject: object = "") -> None:
        super().__init__(trouble)
        self.trouble = trouble
        self.subject = str(subject)
