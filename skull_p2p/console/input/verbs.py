"""Every command but the moves. The parser, the keys, the help and the buttons all read `VERBS`.

`VERBS` has what can be typed, and `KEYS` gives some of those a key on the full screen.

A typed command is passed on whenever it is typed, and the peer refuses one that is early. `when`
says where its key works, and where `help` lists it. A key has one meaning all evening, so verbs
share one only where they are the same thing to a player, as `boast` and `reveal` are.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from skull_p2p.console import situation
from skull_p2p.console.input import (
    answers,
    hints,
    intents,
    lobby_menus,
    menus,
    options,
    readers,
)
from skull_p2p.console.input.intents import Answer, Ask, Hide
from skull_p2p.console.input.menus import Menu
from skull_p2p.console.input.readers import Reader, just
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import Showing, View
from skull_p2p.console.words import decision
from skull_p2p.console.words.grammar import listed
from skull_p2p.peer import commands as peer
from skull_p2p.peer import notices as nt
from skull_p2p.rules.moves import Flip
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS
from skull_p2p.wire.settings import Watchers

When = Callable[[View], bool]

USAGE_WIDTH = 16
DOOR_KEY = "+"
COMMAND_KEY = ":"  # it opens a line for any typed command
_LOG = "l"
_NAMED = 2  # on the one row that knocks may take


def _always(view: View) -> bool:
    return True


@dataclass(frozen=True)
class Key:
    """A command on the full screen. With no `menu` or `prompt`, the key does what the word does."""

    name: str
    button: str = ""  # its label among the buttons
    hint: str = ""  # its label on the bottom row
    shown: When = _always  # whether it is of use now, and so has its button, hint and help
    during_suspense: bool = False  # it works while flips are being shown, and does not skip them
    menu: Callable[[View], Menu] | None = None
    pending: str = ""  # it takes effect after a grace, and is called this meanwhile
    prompt: str = ""  # it asks for the rest of the line, under this label


@dataclass(frozen=True)
class Verb:
    """One thing that a player can type or press."""

    usage: str  # its name and what follows that, as `help` spells it: "remove SEAT"
    when: When
    help: str  # it follows the name, or the key: "adds a bot"
    read: Reader | None  # from the rest of the line; None if it can't be typed
    verbatim: bool = False  # what follows keeps its case and spacing
    aliases: tuple[str, ...] = ()
    under: str = ""  # with no key of its own: the key whose menu or panel has it

    @cached_property
    def name(self) -> str:
        return self.usage.split()[0]

    @property
    def takes_more(self) -> bool:
        return self.usage != self.name

    @cached_property
    def key(self) -> Key | None:
        return KEYS.get(self.name)


# When a verb or its key is of use.


def _is_asked_about_hiding(view: View) -> bool:
    return view.shows_hiding_question


def _is_seated(view: View) -> bool:
    return view.me != 0


def _may_talk(view: View) -> bool:
    if view.no_lobby:
        return view.no_lobby.delay is not nt.Delay.KNOCKING
    game = view.running_game
    return not game or _is_seated(view) or game.settings.watchers is Watchers.YES


def _in_lobby(view: View) -> bool:
    return view.showing is Showing.LOBBY


def _seated_in_lobby(view: View) -> bool:
    return _in_lobby(view) and _is_seated(view)


def _hosts_lobby(view: View) -> bool:
    return _in_lobby(view) and view.lobby is not None and view.lobby.hosting


def _may_start(view: View) -> bool:
    return _hosts_lobby(view) and len(view.seats) >= MIN_SEATS and not view.stand_in


def _has_room(view: View) -> bool:
    return _is_seated(view) and len(view.seats) < MAX_SEATS


def _may_remove(view: View) -> bool:
    lobby = view.lobby
    if lobby and lobby.hosting:
        return bool(len(lobby.seats) > 1 or lobby_menus.unseated(view) or lobby.barred)
    return bool(lobby and lobby.run_by_me)


def offers_second_hand(view: View) -> bool:
    return bool(view.lobby and view.lobby.suits_second_hands and view.lobby.one_handed_here)


def _has_knocks(view: View) -> bool:
    return bool(view.knocks)


def _has_stand_in(view: View) -> bool:
    return bool(view.stand_in)


def _may_ask_for_next_game(view: View) -> bool:
    if view.is_awaited:
        return False
    if view.left_behind:
        return True
    game = view.game
    return game is not None and (not game.running or game.was_dropped or game.may_skip)


def _has_a_result(view: View) -> bool:
    return view.result is not None


def _has_discs_to_show(view: View) -> bool:
    return view.result is not None and bool(menus.unrevealed(view.result))


def _may_look_back(view: View) -> bool:
    return _has_a_result(view) or _may_ask_for_next_game(view)


def _may_abandon(view: View) -> bool:
    """Of someone who sits a game out, or whose game is stuck."""
    if view.no_lobby:
        return view.no_lobby.delay is nt.Delay.GAME_ON and not view.is_awaited
    game = view.running_game
    if not game:
        return False
    return not game.me or game.may_abandon


def _holds_discs(view: View) -> bool:
    return view.running_game is not None and view.running_game.is_alive


def _hides_discs(view: View) -> bool:
    return view.hidden and _holds_discs(view)


def _playing(view: View) -> bool:
    return view.running_game is not None and view.me != 0


def _in_a_game(holds: Callable[[GameView], object] = bool) -> When:
    """While a game or its result is on screen, and `holds` of it."""
    return lambda view: view.game is not None and bool(holds(view.game))


_is_over = _in_a_game(lambda game: game.over)
_is_covered = _in_a_game(lambda game: game.covered)
_is_flipping = _in_a_game(lambda game: game.moves and isinstance(game.moves[0], Flip))
_may_urge = _in_a_game(lambda game: game.mats_to_point_at)
_may_skip = _in_a_game(lambda game: game.may_skip)
_is_kept_waiting = _in_a_game(lambda game: game.slow_since or game.poll.waiting)
_has_company = _in_a_game(lambda game: len(game.roster.people) > 1)
_has_proposals = _in_a_game(lambda game: game.running and game.proposals)
_may_boast = _in_a_game(menus.may_boast)


def door_reminder(view: View) -> str:
    """What waits for the player's answer, for the full screen."""
    if view.stand_in:
        return f"Press {DOOR_KEY} to see what {view.stand_in.name or 'a guest'} changed while you were away."
    names = [visitor.name for visitor in view.knocks]
    if len(names) > _NAMED:
        names[_NAMED:] = [f"{len(names) - _NAMED} more"]
    return f"Press {DOOR_KEY} to answer the door: {listed(names)}." if names else ""


def how_to_answer(notice: nt.Notice) -> str:
    """The same for someone who types."""
    match notice:
        case nt.Knocked(visitor):
            return f"Type admit {visitor.name}, or refuse {visitor.name}."
        case nt.Awaited(awaited=True):
            return "Type resume to go back to it."
        case nt.HostsQuestion(changes) if changes:
            return "Type accept to go on with that, or reject to keep your table as it was."
    return ""


def _help(view: View, now: float) -> list[str]:
    """A table of two columns, each row of which also reads as a sentence."""
    lines = [f"{verb.usage:<{USAGE_WIDTH}}{verb.help}." for verb in at_hand(view) if verb.read]
    if view.game and view.prompt:
        lines.insert(0, f"For your move, type {decision.choices(view.game, view.hidden)}.")
    return lines


def _question(name: str, when: When, help: str, answer: Answer, under: str = "") -> Verb:
    return Verb(name, when, help, just(Ask(name, answer)), under=under)


# These have names because a front end treats them in its own way, or opens a panel for them.
STATUS = _question("status", _always, "tells how things stand", answers.status)
HAND = _question("hand", _holds_discs, "tells your discs", answers.hand)
HISTORY = _question("history", _always, "tells what has happened", answers.history)
READS = _question("reads", _in_a_game(), "tells what each player has shown", answers.reads, _LOG)
SCORE = _question("score", _always, "tells the evening's wins and awards", answers.score, _LOG)
PROOFS = _question("proofs", _in_a_game(), "audits the game", answers.proofs, _LOG)
LINKS = _question("links", _in_a_game(), "tells whom you reach directly", answers.links, _LOG)
RULES = _question("rules", _always, "tells the rules", answers.rules, under="?")
HELP = Verb("help", _always, "lists what works now", just(Ask("help", _help)), aliases=("?",))
RECAP = _question(
    "recap",
    _may_look_back,
    "goes through the rounds, and calls out each bluff",
    answers.game_in_brief,
)

# Buttons, hints and help come in this order.
VERBS = (
    Verb("yes", _is_asked_about_hiding, "hides your discs", readers.answer_about_hiding(True)),
    Verb("no", _is_asked_about_hiding, "keeps them in view", readers.answer_about_hiding(False)),
    # In a lobby.
    Verb("start", _in_lobby, "begins the game", just(peer.Start())),
    Verb("bot [LEVEL]", _in_lobby, "adds a bot that you run", readers.bot),
    Verb(
        "second [SEAT]",
        _seated_in_lobby,
        "gives you a second hand, opposite your first",
        readers.second,
    ),
    Verb(
        "share NAME",
        _seated_in_lobby,
        "seats a friend, who plays on this computer",
        readers.with_a_name("share", peer.Share),
        verbatim=True,
        under="a",
    ),
    Verb(
        "name NAME",
        _seated_in_lobby,
        "renames you",
        readers.with_a_name("name", peer.Rename),
        verbatim=True,
        under="a",
    ),
    Verb("move SEAT TO", _hosts_lobby, "moves a seat in the circle", readers.move, under="a"),
    Verb("shuffle", _hosts_lobby, "shuffles the seats", just(peer.ShuffleSeats()), under="a"),
    Verb(
        "set NAME VALUE", _hosts_lobby, f"changes {options.NAMED}", readers.setting, verbatim=True
    ),
    Verb("match WINS", _hosts_lobby, "plays a match to so many wins, or off", readers.match),
    Verb(
        "remove SEAT",
        _in_lobby,
        "removes a seat that you run",
        readers.with_a_seat("remove", peer.Remove),
    ),
    Verb("kick NAME", _hosts_lobby, "sends someone away, seated or not", readers.kick, under="k"),
    Verb("unkick NAME", _hosts_lobby, "lets them back in", readers.unkick, under="k"),
    # At the door.
    Verb(
        "admit NAME",
        _has_knocks,
        "lets in someone who knocks",
        readers.answer_a_knock("admit", True),
    ),
    Verb("refuse NAME", _has_knocks, "sends them away", readers.answer_a_knock("refuse", False)),
    Verb(
        "accept", _has_stand_in, "takes over a stand-in's changes", readers.answer_a_stand_in(True)
    ),
    Verb("reject", _has_stand_in, "keeps your own table", readers.answer_a_stand_in(False)),
    # In a game, after it, or at any time.
    Verb("ready", _is_covered, "shows the discs of whoever's turn it is", readers.ready),
    Verb(
        "point SEAT",
        lambda view: _is_flipping(view) or _may_urge(view),
        "holds your hand over a mat, while the challenger chooses",
        readers.with_a_seat("point", peer.Point),
        under="←→",
    ),
    Verb("skip", _may_skip, "plays out a practice game that you are out of", just(peer.Skip())),
    Verb(
        "rematch", _may_ask_for_next_game, "asks for a seat in the next game", just(peer.Rematch())
    ),
    RECAP,
    Verb(
        "reveal [SEAT]",
        _has_a_result,
        "proves to everyone what you had in every round",
        readers.reveal,
    ),
    Verb("replay", _is_over, "goes through the game again", readers.replay),
    Verb(
        "peek",
        _playing,
        "shows your discs, and which of x and c is which, for a moment",
        just(intents.Peek()),
        aliases=("v",),
    ),
    Verb("nudge", _playing, "rings at whoever the table waits for", just(peer.Nudge())),
    Verb(
        "hint [mix]",
        _playing,
        "tells what a hard bot would do, and if asked its whole mix",
        hints.read,
    ),
    Verb(
        "boast [SEAT]", _playing, "proves to everyone what you had in the last round", readers.boast
    ),
    Verb("say TEXT", _may_talk, "talks", lambda rest, view: peer.Say(rest), verbatim=True),
    HISTORY,
    READS,
    SCORE,
    PROOFS,
    _question("words", _in_a_game(), "tells the table words", answers.words, under=_LOG),
    LINKS,
    Verb("jeer", _may_talk, "taunts, from a list", None),
    Verb("mute SEAT", _always, "mutes a player, the watchers or the bots", readers.mute),
    Verb(
        "hide", lambda view: not view.hidden, "hides your discs from neighbours", just(Hide(True))
    ),
    Verb("show", lambda view: view.hidden, "stops hiding your discs", just(Hide(False))),
    Verb("auto [SEAT]", _playing, "has a bot play for you, or takes your seat back", readers.auto),
    Verb(
        "drop SEAT, SEAT",
        _playing,
        "proposes or agrees to go on without one or more people",
        readers.drop,
    ),
    Verb("keep", _has_proposals, "says no to a drop", just(peer.Keep())),
    Verb("abandon", _may_abandon, "calls off a game that can't go on", just(peer.Abandon())),
    Verb(
        "resume",
        lambda view: view.is_awaited,
        "goes back to the game that waits for you",
        just(peer.GoBack()),
        aliases=("back",),
    ),
    STATUS,
    HAND,
    HELP,
    RULES,
    Verb(
        "quit",
        _always,
        "steps away, and keeps any seat for skull-p2p resume",
        just(peer.StepAway()),
        aliases=("exit",),
    ),
    Verb("leave", _always, "gives up your seat for good", just(peer.GiveUp()), under="q"),
)

_DOOR = Key(DOOR_KEY, menu=lobby_menus.door, during_suspense=True)

# By the verb's name.
KEYS = {
    "yes": Key("y", pending="hide your discs"),
    "no": Key("n", pending="keep your discs in view"),
    # `s` would not do: pressed twice, its second press would put a skull down in the new game.
    "start": Key("enter", button="start", shown=_may_start),
    "bot": Key("b", button="add a bot", shown=_has_room, pending="add a bot"),
    "second": Key("a", button="seats", menu=lambda view: lobby_menus.SEATS),
    "set": Key("o", button="options", menu=lambda view: lobby_menus.OPTIONS),
    "match": Key("=", button="match", menu=lambda view: lobby_menus.MATCH),
    "remove": Key("k", button="remove", shown=_may_remove, menu=lambda view: lobby_menus.KICK),
    **dict.fromkeys(("admit", "refuse", "accept", "reject"), _DOOR),
    "ready": Key("enter"),
    "skip": Key("enter", button="skip to the end", pending="skip to the end", during_suspense=True),
    "rematch": Key(
        "r", button="rematch", pending="ask for a rematch", shown=_is_seated, during_suspense=True
    ),
    "recap": Key("e", button="the reveal"),
    "reveal": Key("w", button="show mine", shown=_has_discs_to_show, menu=menus.reveal),
    "replay": Key("g", button="replay"),
    "peek": Key("v", hint="peek", shown=_hides_discs, during_suspense=True),
    "nudge": Key("u", hint="nudge", shown=_is_kept_waiting),
    "hint": Key("i", hint="hint", shown=hints.is_on_offer),
    "boast": Key(
        "w", hint="show my last mat", shown=_may_boast, menu=menus.boast, during_suspense=True
    ),
    "say": Key("t", hint="talk", prompt="Say:", during_suspense=True),
    "history": Key(_LOG, hint="log"),
    "jeer": Key("j", hint="jeer", menu=lambda view: menus.TAUNT, during_suspense=True),
    "mute": Key("m", menu=lambda view: menus.MUTE, during_suspense=True),
    "hide": Key("h", during_suspense=True),
    "show": Key("h", pending="show your discs", during_suspense=True),
    "auto": Key("z", shown=_holds_discs, menu=lambda view: menus.AUTO, during_suspense=True),
    "drop": Key("d", menu=menus.drop, shown=_has_company),
    "keep": Key("n", pending="keep them"),
    "abandon": Key("d", menu=menus.drop),
    "resume": Key("r", button="back to the game"),
    "help": Key("?", hint="help", during_suspense=True),
    "quit": Key("q", hint="quit", menu=lambda view: menus.QUIT, during_suspense=True),
}


def button(key: Key, view: View) -> str:
    if key is KEYS["rematch"] and situation.is_in_a_match(view):
        return "next game"
    return key.button


def typed_as(word: str) -> Verb | None:
    for verb in VERBS:
        if verb.read and (word == verb.name or word in verb.aliases):
            return verb
    return None


def on_key(key: str, view: View) -> Verb | None:
    for verb in VERBS:
        if verb.key and verb.key.name == key and verb.when(view):
            return verb
    return None


def at_hand(view: View) -> list[Verb]:
    """Those that have a use now, for the buttons, the hints and the help."""
    return [verb for verb in VERBS if verb.when(view) and (not verb.key or verb.key.shown(view))]
