"""The words for each trouble, and its code in the JSON stream. `{}` stands for its subject."""

from skull_p2p.errors import SkullError
from skull_p2p.peer.notices import Problem, Troubled
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS
from skull_p2p.wire.limits import NUDGE_EVERY
from skull_p2p.wire.names import CHAT_LENGTH

_ANOTHER_HOST = "If it happens again, have someone else host."

_CLASH = "Someone at this table has that name, or one that looks like it."

_REFUSALS = {
    Trouble.NAME_TAKEN: (f"{_CLASH} Choose another with --name."),
    Trouble.BAD_NAME: "The table can't use that name. Choose another with --name.",
    Trouble.BAD_KEY: "The table refused this player's key. Try again.",
    Trouble.FULL: (
        "The table is full. Ask the host to make room, or look on with `skull-p2p watch`."
    ),
    Trouble.KICKED: (
        "The host has removed you from this table."
        " Ask them, or start your own with `skull-p2p host`."
    ),
    Trouble.TURNED_AWAY: "The host has not let you in. Ask them, and knock again.",
    Trouble.UNANSWERED: "Nobody answered your knock. Tell the host, and try again.",
    Trouble.NO_WATCHERS: "This table allows no spectators. You can join as a player between games.",
    Trouble.CROWDED: "Too many people are watching or knocking. Try again when one has left.",
    Trouble.NOT_HOSTING: (
        "That computer is not hosting a table. Join the address on the host's screen."
    ),
    Trouble.NO_DIRECT: "That player takes no direct links. Join the address on the host's screen.",
    Trouble.PASSWORD_NEEDED: "This table has a password. Ask the host for it, and add --password.",
    Trouble.WRONG_PASSWORD: "That is not the table's password. Ask the host, and try again.",
    Trouble.SLOW_DOWN: "Too many wrong passwords were tried. Wait a minute, then try again.",
    Trouble.REFUSED: "The table refused to let you in. Ask the host.",
}

WORDS: dict[Trouble, tuple[str, str]] = {
    **{trouble: (trouble.value, text) for trouble, text in _REFUSALS.items()},
    Trouble.ONLY_IN_THE_LOBBY: ("not-now", "You can only do that in the lobby."),
    Trouble.ONLY_THE_HOST: ("not-host", "Only the host can do that."),
    Trouble.NO_SEAT_IN_THE_LOBBY: ("not-now", "You can only do that from a seat in the lobby."),
    Trouble.TOO_FEW: ("too-few", f"Skull needs {MIN_SEATS} seats. Wait for friends, or add a bot."),
    Trouble.NO_ROOM_FOR_A_BOT: ("full", f"The table is full: it has {MAX_SEATS} seats."),
    Trouble.NO_SUCH_SEAT: ("bad-seat", "There is no seat {}."),
    Trouble.KICKING_ONESELF: ("bad-seat", "You can't kick yourself."),
    Trouble.KICKING_AN_EARLIER_MEMBER: (
        "bad-seat",
        "{} was at this table before you, so only someone who came earlier still can kick them.",
    ),
    Trouble.NO_SUCH_KNOCK: ("not-now", "They are no longer knocking."),
    Trouble.NO_SUCH_CHANGES: ("not-now", "That question no longer stands as you saw it."),
    Trouble.ANSWER_FIRST: (
        "not-now",
        "First accept or reject what was changed while you were away.",
    ),
    Trouble.NO_REMATCH_YET: ("not-now", "Players can ask for a rematch once a game is over."),
    Trouble.NO_GAME: ("not-now", "No game is being played now."),
    Trouble.ONLY_WATCHING: ("not-now", "You are watching this game, so you have no say in it."),
    Trouble.NOT_YOUR_TURN: ("not-your-turn", "It is not your move."),
    Trouble.ILLEGAL_MOVE: ("illegal", "You can't make that move now."),
    Trouble.DROPPING_ONESELF: (
        "bad-seat",
        "You can't drop yourself or your bots. To give up your seat, type leave.",
    ),
    Trouble.DROPPING_A_BOT: (
        "bad-seat",
        "That seat goes with the computer that runs it, so type drop {}.",
    ),
    Trouble.ALREADY_GONE: ("bad-seat", "{} has already gone."),
    Trouble.NO_MAJORITY: (
        "no-majority",
        "Those who would stay must be more than half of the players, with someone still in the"
        " game. Wait, or type abandon to call the game off, with no winner.",
    ),
    Trouble.CAN_GO_ON: (
        "not-now",
        "This game can go on. Type drop to go on without someone, or leave to give up your seat.",
    ),
    Trouble.NOBODY_TO_NUDGE: ("not-now", "The table waits for no other computer."),
    Trouble.JUST_NUDGED: ("too-fast", f"You can nudge once in {NUDGE_EVERY:.0f} seconds."),
    Trouble.NOTHING_TO_KEEP: ("not-now", "Nobody has proposed to drop anyone."),
    Trouble.ONLY_PLAYERS_TALK: ("not-now", "Only players can talk here."),
    Trouble.NAME_IN_USE: ("name-taken", f"{_CLASH} Choose another."),
    Trouble.NAME_REFUSED: ("name-taken", "The table can't give you that name, so you keep yours."),
    Trouble.NOT_YOUR_SEAT: (
        "bad-seat",
        "That seat is not a bot of yours, or someone at your computer.",
    ),
    Trouble.NOT_A_PERSON_HERE: ("bad-seat", "Only a person at this computer can hand over a seat."),
    Trouble.ALREADY_OUT: ("not-now", "That seat is out of the game, so there is nothing to play."),
    Trouble.NO_SKIPPING: ("not-now", "You can skip only a game against bots, once you are out."),
    Trouble.NOT_FINAL: ("not-now", "Discs can be shown only when a game's result is final."),
    Trouble.ALREADY_SHOWN: ("not-now", "Those discs have been shown already."),
    Trouble.HOST_STAYS_FIRST: (
        "host-first",
        "The host always has seat 1, so the numbers start there. The circle is as you asked.",
    ),
    Trouble.PASSWORD_UNTESTED: (
        "password-untested",
        "This host could not test your password, so it does not show that this is the right table."
        " When the game starts, compare the table words aloud.",
    ),
    Trouble.LOCKED_OUT: (
        "locked-out",
        "{} hosts this table behind a password that this computer lacks."
        " If you are left on your own, join again with --password.",
    ),
    Trouble.FALSE_DISCS: ("false-discs", "{} showed discs that do not match their seals."),
    Trouble.BAD_TEXT: ("bad-text", f"A line of talk has 1 to {CHAT_LENGTH} characters."),
    Trouble.TOO_FAST: ("too-fast", "That is too fast. Wait a moment."),
    Trouble.NO_PASSWORD: (
        "no-password",
        "This table has no password, so it may not be the one you want."
        " If it is, leave out --password.",
    ),
    Trouble.NO_DISCOVERY: (
        "no-discovery",
        "The table can't be announced on this computer, so friends must join by its address.",
    ),
    Trouble.BOT_REMOVED: ("bot-refused", "The host removed {}, whom you ran."),
    Trouble.NO_SEAT_FOR_BOT: ("bot-refused", "There is no seat for {}, whom you would run."),
    Trouble.HOST_AWAY: ("host-away", "The link to the host broke. Trying again."),
    Trouble.CLOSED: (
        "closed",
        "The host has closed the table. Start your own with `skull-p2p host`.",
    ),
    Trouble.HOST_GONE: (
        "host-gone",
        "The host has gone. Find another table with `skull-p2p join`.",
    ),
    Trouble.BAD_LOBBY: ("bad-lobby", f"A lobby came that can't be shown. {_ANOTHER_HOST}"),
    Trouble.LOOK_ALIKES: (
        "look-alikes",
        "Two names in this lobby look alike. Tell them apart by their seats.",
    ),
    Trouble.BAD_ROSTER: (
        "bad-roster",
        "A game was proposed that is not the one that the lobby showed, or can't be fair."
        f" Nothing was signed. {_ANOTHER_HOST}",
    ),
    Trouble.TOO_MANY_GAMES: (
        "too-many-games",
        f"Games keep starting without you, too fast to follow. {_ANOTHER_HOST}",
    ),
    Trouble.TOSS_BROKEN: ("toss-broken", "The toss broke off. Back to the lobby."),
    Trouble.TOSS_BROKEN_OFTEN: (
        "toss-broken",
        "The toss broke off, {} times in a row now. Back to the lobby. A poor network can do"
        " that, and so can a player who tries again until the toss suits them.",
    ),
    Trouble.SEAT_SET_ASIDE: (
        "seat-kept",
        "The table has gone on, and nobody in reach has the end of your game."
        " Your seat in it stays saved for `skull-p2p resume`.",
    ),
    Trouble.TWO_STORIES: (
        "two-stories",
        "A move came from a history that nobody has shown us. There may be two stories: compare"
        " your screens, and run `skull-p2p audit` on everyone's transcripts together.",
    ),
    Trouble.LATE_EVIDENCE: ("evidence", "{}. It came too late to change the game."),
    Trouble.MANY_VOTES: (
        "many-votes",
        "Votes keep stopping the game. The votes alone do not show whose computer starts them.",
    ),
    Trouble.OUT_OF_VOTES: (
        "many-votes",
        "These players have used up their votes. Drop whoever you think is behind that, or type"
        " abandon to call the game off.",
    ),
    Trouble.LEAVING_IN_A_VOTE: (
        "frozen",
        "You can't leave in the middle of a vote, so your seat is kept."
        " Try `skull-p2p resume` later.",
    ),
    Trouble.LEAVING_A_TOSS: (
        "seat-kept",
        "The game may have begun for the others, so your seat is kept."
        " If they wait for you, run `skull-p2p resume` and leave again.",
    ),
    Trouble.LEAVING_AS_RELAY: (
        "seat-kept",
        "The others reach each other only through your computer, so their game stops and your seat"
        " is kept. To let them go on, run `skull-p2p resume`.",
    ),
    Trouble.LEAVE_UNHEARD: (
        "unheard",
        "No other player could be told that you are leaving, so your seat is kept."
        " When they are in reach, run `skull-p2p resume` and leave again.",
    ),
}


def worded(troubled: Troubled) -> Problem:
    code, text = WORDS[troubled.trouble]
    return Problem(code, text.format(troubled.subject))


def as_error(trouble: Trouble) -> SkullError:
    """For a trouble that ends the program."""
    code, text = WORDS[trouble]
    return SkullError(text, code)
