"""Every command but the moves. The parser, the keys, the help and the buttons all read `VERBS`.

A typed command is passed on whenever it is typed, and the peer refuses one that is early. `when`
says where its key works and its button shows, and under which heading `help` lists it.
"""

from collections.abc import Callable
from dataclasses import dataclass

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console.input import answers, hints, lobby_menus, menus, operands, options
from skull_p2p.console.input.intents import (
    Answer,
    Ask,
    BadCommand,
    Hide,
    Intent,
    Mute,
    Peek,
    Uncover,
)
from skull_p2p.console.input.menus import SEAT_KEYS, Item, Menu, Question, seat_item
from skull_p2p.console.view import Showing, View
from skull_p2p.console.words import manual, naming, news, table_settings
from skull_p2p.console.words.grammar import listed
from skull_p2p.peer import commands as peer
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import AnswerKnock, AnswerStandIn
from skull_p2p.peer.notices import Delay
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS
from skull_p2p.wire.names import folded
from skull_p2p.wire.settings import NO_SETTINGS

Reader = Callable[[str, View], Intent]


@dataclass(frozen=True)
class When:
    """The part of the evening that a command belongs to."""

    heading: str
    holds: Callable[[View], bool]


@dataclass(frozen=True)
class Key:
    """A command on the full screen. With no `menu` or `prompt`, the key does what the word does."""

    name: str
    button: str = ""  # its label among the buttons
    hint: str = ""  # its label on the bottom row
    spare: bool = False  # a narrow screen leaves the hint out
    shown: Callable[[View], bool] = lambda view: True  # whether the button or hint is of use now
    during_suspense: bool = False  # it works while flips are being shown, and does not skip them
    menu: Callable[[View], menus.Menu] | None = None
    pending: str = ""  # it takes effect after a grace, and is called this meanwhile
    prompt: str = ""  # it asks for the rest of the line, under this label


@dataclass(frozen=True)
class Verb:
    """One thing that a player can type or press."""

    name: str
    when: When
    help: str  # it follows the name, or the key: "adds a bot"
    read: Reader | None  # from the rest of the line; None if it can't be typed
    key: Key | None = None
    takes: str = ""  # what follows the name, as `help` spells it
    verbatim: bool = False  # what follows keeps its case and spacing
    aliases: tuple[str, ...] = ()


def just(action: Intent) -> Reader:
    return lambda rest, view: action


def _hosts_lobby(view: View) -> bool:
    return view.showing is Showing.LOBBY and view.lobby is not None and view.lobby.hosting


def _has_room(view: View) -> bool:
    return view.me != 0 and len(view.seats) < MAX_SEATS


def _read_bot(rest: str, view: View) -> Intent:
    if rest and rest not in LEVELS:
        raise BadCommand("Type bot, or bot with a level: easy, normal or hard.")
    return peer.AddBot(rest or None)


def _read_kick(rest: str, view: View) -> Intent:
    watcher = operands.watcher(rest, view.watchers, view.seats)
    if watcher:
        return peer.Kick(watcher.key)
    return peer.Kick(view.key_of(operands.seat(rest, view.seats, "kick")))


def _read_unkick(rest: str, view: View) -> Intent:
    barred = view.lobby.barred if view.lobby else ()
    exact = [name for name in barred if folded(name) == folded(rest)]
    names = exact or [name for name in barred if rest and folded(name).startswith(folded(rest))]
    if len(names) != 1:
        known = (
            f"Type unkick with one name: {', '.join(barred)}."
            if barred
            else "Nobody has been kicked."
        )
        raise BadCommand(known, "bad-seat")
    return peer.Unkick(names[0])


def _read_move(rest: str, view: View) -> Intent:
    seat, _, place = rest.rpartition(" ")
    to = operands.number(place)
    if not seat or to is None:
        raise BadCommand("Type move, a seat, and the number that it should have: move Ben 3.")
    seat = seat.removesuffix(" seat").removesuffix(" to")
    return peer.MoveSeat(operands.seat(seat, view.seats, "move"), to)


def _name(rest: str, verb: str) -> str:
    if not rest.strip():
        raise BadCommand(f"Type {verb} and then the name.", "bad-name")
    return naming.checked_name(operands.unquoted(rest), "Choose another.")


IN_LOBBY = When("In the lobby", lambda view: view.showing is Showing.LOBBY)
HOSTING = When("In the lobby, for the host", _hosts_lobby)

_LOBBY_VERBS = (
    Verb(
        "start",
        IN_LOBBY,
        "begins the game, if you host",
        just(peer.Start()),
        # `s` would not do: pressed twice, its second press would put a skull down in the new game.
        Key(
            "enter",
            button="start",
            shown=lambda view: (
                _hosts_lobby(view) and len(view.seats) >= MIN_SEATS and not view.stand_in
            ),
        ),
    ),
    Verb(
        "bot",
        IN_LOBBY,
        "adds a bot that you run",
        _read_bot,
        Key(
            "b",
            button="add a bot",
            shown=_has_room,
            pending="add a bot",
        ),
        takes="[LEVEL]",
    ),
    Verb(
        "share",
        IN_LOBBY,
        "seats another person, who plays on this computer",
        lambda rest, view: peer.Share(_name(rest, "share")),
        Key("w", button="share this computer", prompt="Their name:", shown=_has_room),
        takes="NAME",
        verbatim=True,
    ),
    Verb(
        "remove",
        IN_LOBBY,
        "removes your own bot, or someone who shares your computer",
        lambda rest, view: peer.Remove(operands.seat(rest, view.seats, "remove")),
        Key(
            "x",
            button="remove",
            shown=lambda view: bool(view.lobby and view.lobby.run_by_me),
            menu=lambda view: lobby_menus.REMOVE,
        ),
        takes="SEAT",
    ),
    Verb(
        "name",
        IN_LOBBY,
        "renames you",
        lambda rest, view: peer.Rename(_name(rest, "name")),
        Key("i", button="my name", prompt="Your name:", shown=lambda view: view.me != 0),
        takes="NAME",
        verbatim=True,
    ),
    Verb(
        "set",
        HOSTING,
        f"changes {listed(options.NAMES, 'or')}",
        lambda rest, view: options.read(rest, view.settings or NO_SETTINGS),
        Key("o", button="options", menu=lambda view: lobby_menus.OPTIONS),
        takes="NAME VALUE",
        verbatim=True,
    ),
    Verb(
        "move",
        HOSTING,
        "moves a seat to another place in the circle",
        _read_move,
        Key(
            "g",
            button="seating",
            shown=lambda view: len(view.seats) >= MIN_SEATS,
            menu=lambda view: lobby_menus.SEATING,
        ),
        takes="SEAT TO",
    ),
    Verb("shuffle", HOSTING, "puts the seats in a random order", just(peer.ShuffleSeats())),
    Verb(
        "kick",
        HOSTING,
        "removes a player or a watcher from the lobby",
        _read_kick,
        Key(
            "k",
            button="kick",
            shown=lambda view: len(view.seats) > 1 or bool(view.watchers),
            menu=lambda view: lobby_menus.KICK,
        ),
        takes="SEAT",
    ),
    Verb(
        "unkick",
        HOSTING,
        "lets a kicked player back in",
        _read_unkick,
        Key(
            "u",
            button="undo a kick",
            shown=lambda view: bool(view.lobby and view.lobby.barred),
            menu=lambda view: lobby_menus.UNKICK,
        ),
        takes="NAME",
    ),
)


DOOR_KEY = "+"
_NAMED = 2  # on the one row that knocks may take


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
        case nt.HostsQuestion(changes) if changes:
            return "Type accept to go on with that, or reject to keep your table as it was."
    return ""


def _answer_a_knock(verb: str, admit: bool) -> Reader:
    def read(rest: str, view: View) -> Intent:
        if not view.knocks:
            raise BadCommand("Nobody is knocking at this computer's door.", "not-now")
        wanted = folded(operands.unquoted(rest))
        exact = [each for each in view.knocks if folded(each.name) == wanted]
        meant = exact or [each for each in view.knocks if folded(each.name).startswith(wanted)]
        if len(meant) != 1:
            names = ", ".join(each.name for each in view.knocks)
            raise BadCommand(f"Type {verb} with one name: {names}.", "bad-name")
        return AnswerKnock(meant[0].key, admit)

    return read


def _answer_a_stand_in(accept: bool) -> Reader:
    def read(rest: str, view: View) -> Intent:
        if not view.stand_in:
            raise BadCommand("No stand-in's changes wait for your answer.", "not-now")
        return AnswerStandIn(view.stand_in, accept)

    return read


def _door_menu(view: View) -> Menu:
    """It holds what was waiting when it opened, so that no later knock can come under a key."""
    changes, knocks = view.stand_in, view.knocks[: len(SEAT_KEYS)]
    if changes:
        yes = Item("y", "Accept", AnswerStandIn(changes, True), pending="accept those changes")
        no = Item("n", "Keep my table", AnswerStandIn(changes, False), pending="keep your table")
        text = table_settings.stand_ins_changes(changes)
        return Menu(lambda _: Question(text, [yes, no], closing="later"), (nt.HostsQuestion,))
    if len(knocks) == 1:
        return _knock_menu(knocks[0])
    items = [seat_item(at, each.name, _knock_menu(each)) for at, each in enumerate(knocks, 1)]
    return Menu(lambda _: Question("Answer whom?", items, closing="later"))


def _knock_menu(visitor: nt.Visitor) -> Menu:
    name = visitor.name
    yes = Item("y", f"Let {name} in", AnswerKnock(visitor.key, True), pending=f"let {name} in")
    no = Item("n", "Send them away", AnswerKnock(visitor.key, False), pending=f"send {name} away")
    text = f"{name} would like to {'play' if visitor.for_a_seat else 'watch'}."
    return Menu(lambda _: Question(text, [yes, no], closing="later"))


_ASKED = When("When the host is asked", lambda view: bool(view.knocks or view.stand_in))

_DOOR_VERBS = (
    Verb(
        "admit",
        _ASKED,
        "lets in someone who knocks",
        _answer_a_knock("admit", True),
        Key(DOOR_KEY, hint="door", menu=_door_menu, during_suspense=True),
        takes="NAME",
    ),
    Verb("refuse", _ASKED, "sends them away", _answer_a_knock("refuse", False), takes="NAME"),
    Verb("accept", _ASKED, "takes over a stand-in's changes", _answer_a_stand_in(True)),
    Verb("reject", _ASKED, "keeps your own table", _answer_a_stand_in(False)),
)


def _may_ask_for_next_game(view: View) -> bool:
    if view.left_behind:
        return True
    game = view.game
    return game is not None and (not game.running or game.was_dropped or game.may_skip)


def _sits_a_game_out(view: View) -> bool:
    is_shut_out = view.no_lobby is not None and view.no_lobby.delay is Delay.GAME_ON
    return is_shut_out or (view.running_game is not None and not view.me)


def _holds_discs(view: View) -> bool:
    return view.game is not None and view.game.is_alive


def _hides_discs(view: View) -> bool:
    return view.hidden and _holds_discs(view)


ASKED_ABOUT_HIDING = When(
    "When asked whether others see your screen", lambda view: view.shows_hiding_question
)
IN_GAME = When("In a game", lambda view: view.running_game is not None)
PLAYING = When("In a game", lambda view: view.running_game is not None and view.me != 0)
SITTING_OUT = When("In a game", _sits_a_game_out)
AFTER_GAME = When("After a game", _may_ask_for_next_game)
ALWAYS = When("At any time", lambda view: True)
COVERED = When("On a shared computer", lambda view: bool(view.game and view.game.covered))
DISCS_SHOWN = When("At any time", lambda view: not view.hidden)
DISCS_HIDDEN = When("At any time", lambda view: view.hidden)
GAME_ON_SCREEN = When("Once there is a game", lambda view: view.game is not None)
STOPPING = When("When you want to stop", lambda view: True)


def _question(
    name: str,
    when: When,
    help: str,
    answer: Answer,
    key: Key | None = None,
    aliases: tuple[str, ...] = (),
) -> Verb:
    return Verb(name, when, help, just(Ask(name, answer)), key, aliases=aliases)


def _read_mute(rest: str, view: View) -> Intent:
    if rest in ("watchers", "onlookers", "spectators"):
        return menus.MUTE_WATCHERS
    watcher = operands.watcher(rest, view.watchers, view.seats)
    if watcher:
        return Mute(watcher.key, news.as_watcher(watcher.name))
    seat = operands.seat(rest, view.seats, "mute")
    return Mute(view.key_of(seat), view.seats[seat - 1].name)


def _own_seat(rest: str, view: View, verb: str) -> int:
    """One of the latest game's, or 0 for the player's own."""
    game = view.latest_game
    if game and game.sharing and view.has_neighbours and not rest:
        raise BadCommand(f"This computer is shared, so type {verb} and a name.", "bad-seat")
    return operands.seat(rest, game.seats if game else (), verb) if rest else 0


def _read_ready(rest: str, view: View) -> Intent:
    if not view.game or not view.game.covered:
        raise BadCommand("Nobody's discs are covered now.", "not-now")
    return Uncover()


def _answer_about_hiding(hidden: bool) -> Reader:
    def read(rest: str, view: View) -> Intent:
        if not view.asks_about_hiding:
            raise BadCommand("Nothing has been asked. To talk, start with say.")
        return Hide(hidden, is_answer=True)

    return read


def _help(view: View, now: float) -> list[str]:
    groups: dict[str, list[str]] = {}
    for verb in VERBS:
        if verb.read:
            usage = f"{verb.name} {verb.takes}".strip()
            groups.setdefault(verb.when.heading, []).append(f"{usage} {verb.help}")
    return [manual.MOVES, *(f"{heading}, {'; '.join(uses)}." for heading, uses in groups.items())]


# These have names because a front end treats them in its own way, or opens a panel for them.
STATUS = _question("status", ALWAYS, "tells how things stand", answers.status)
HAND = _question("hand", ALWAYS, "tells your discs", answers.hand)
LINKS = _question("links", GAME_ON_SCREEN, "tells whom you reach directly", answers.links)
RULES = _question(
    "rules", ALWAYS, "tells the rules", answers.rules, Key("?", hint="help", during_suspense=True)
)
HELP = _question("help", ALWAYS, "lists what you can type", _help, aliases=("?",))
READS = _question(
    "reads",
    GAME_ON_SCREEN,
    "tells what each player has shown",
    answers.reads,
    Key("r", hint="reads", spare=True),
)
HISTORY = _question(
    "history",
    GAME_ON_SCREEN,
    "tells what has happened",
    answers.history,
    Key("l", hint="log", spare=True),
)
RECAP = _question(
    "recap",
    AFTER_GAME,
    "tells the game in brief",
    answers.game_in_brief,
    Key("e", button="recap"),
)
PROOFS = _question(
    "proofs",
    GAME_ON_SCREEN,
    "audits the game",
    answers.proofs,
    Key("a", button="see the proof", hint="proofs", spare=True),
)

# Buttons, hints and help come in this order.
VERBS = (
    Verb(
        "yes",
        ASKED_ABOUT_HIDING,
        "hides your discs",
        _answer_about_hiding(True),
        Key("y", pending="hide your discs"),
    ),
    Verb(
        "no",
        ASKED_ABOUT_HIDING,
        "shows them",
        _answer_about_hiding(False),
        Key("n", pending="keep your discs in view"),
    ),
    *_LOBBY_VERBS,
    *_DOOR_VERBS,
    Verb(
        "ready",
        COVERED,
        "shows the discs of whoever's turn it is",
        _read_ready,
        Key("enter"),
    ),
    Verb(
        "auto",
        PLAYING,
        "has a bot play for you, or takes your seat back",
        lambda rest, view: peer.Auto(_own_seat(rest, view, "auto")),
        Key(
            "z",
            hint="auto",
            spare=True,
            shown=_holds_discs,
            menu=lambda view: menus.AUTO,
            during_suspense=True,
        ),
        takes="[SEAT]",
    ),
    Verb(
        "hint",
        PLAYING,
        "tells what a hard bot would do, in a practice game",
        hints.read,
        Key("i", hint="hint", shown=hints.is_on_offer),
    ),
    Verb(
        "skip",
        PLAYING,
        "plays out a practice game that you are out of",
        just(peer.Skip()),
        Key(
            "j",
            button="skip to the end",
            shown=lambda view: bool(view.game and view.game.may_skip),
            during_suspense=True,
        ),
    ),
    Verb(
        "drop",
        PLAYING,
        "proposes or agrees to go on without someone",
        lambda rest, view: peer.Drop(operands.seat(rest, view.seats, "drop")),
        Key("d", menu=menus.drop),
        takes="SEAT",
    ),
    Verb(
        "keep", IN_GAME, "disagrees with a drop", just(peer.Keep()), Key("k", pending="keep them")
    ),
    Verb(
        "rematch",
        AFTER_GAME,
        "asks for a seat in the next game",
        just(peer.Rematch()),
        Key(
            "n",
            button="rematch",
            pending="ask for a rematch",
            shown=lambda view: view.me != 0,
            during_suspense=True,
        ),
    ),
    Verb(
        "nudge",
        PLAYING,
        "rings at whoever the table waits for",
        just(peer.Nudge()),
        Key("u", hint="nudge", shown=lambda view: bool(view.game and view.game.slow_since)),
    ),
    Verb(
        "abandon",
        SITTING_OUT,
        "calls off a game that can't go on",
        just(peer.Abandon()),
        Key("d", menu=menus.drop),
    ),
    Verb(
        "hide",
        DISCS_SHOWN,
        "hides your discs",
        just(Hide(True)),
        Key("h", hint="hide", shown=_holds_discs, during_suspense=True),
    ),
    Verb(
        "show",
        DISCS_HIDDEN,
        "shows them again",
        just(Hide(False)),
        Key("h", hint="show", pending="show your discs", shown=_holds_discs, during_suspense=True),
    ),
    Verb(
        "peek",
        PLAYING,
        "shows your discs, and which of x and c is which, for a moment",
        just(Peek()),
        Key("v", hint="peek", shown=_hides_discs, during_suspense=True),
        aliases=("v",),
    ),
    Verb(
        "say",
        ALWAYS,
        "talks",
        lambda rest, view: peer.Say(rest),
        Key("t", hint="talk", prompt="Say:", during_suspense=True),
        takes="TEXT",
        verbatim=True,
    ),
    Verb(
        "taunt",
        ALWAYS,
        "taunts",
        None,
        Key("y", hint="taunt", spare=True, menu=lambda view: menus.TAUNT, during_suspense=True),
    ),
    Verb(
        "mute",
        ALWAYS,
        "mutes a player, or the watchers",
        _read_mute,
        Key("m", menu=lambda view: menus.MUTE, during_suspense=True),
        takes="SEAT",
    ),
    RECAP,
    Verb(
        "reveal",
        AFTER_GAME,
        "shows everyone what you had under each bid",
        lambda rest, view: peer.ShowDiscs(_own_seat(rest, view, "reveal")),
        Key(
            "w",
            button="show what I had",
            shown=lambda view: bool(view.game and menus.unrevealed(view.game)),
            menu=lambda view: menus.REVEAL,
        ),
        takes="[SEAT]",
    ),
    STATUS,
    HAND,
    READS,
    HISTORY,
    PROOFS,
    _question("words", GAME_ON_SCREEN, "tells the table words", answers.words),
    LINKS,
    RULES,
    HELP,
    Verb(
        "quit",
        STOPPING,
        "steps away, and keeps your seat for skull-p2p resume",
        just(peer.StepAway()),
        Key("q", hint="quit", menu=lambda view: menus.QUIT, during_suspense=True),
        aliases=("exit",),
    ),
    Verb("leave", STOPPING, "gives it up for good", just(peer.GiveUp())),
)


def typed_as(word: str) -> Verb | None:
    for verb in VERBS:
        if verb.read and (word == verb.name or word in verb.aliases):
            return verb
    return None


def on_key(key: str, view: View) -> Verb | None:
    for verb in VERBS:
        if verb.key and verb.key.name == key and verb.when.holds(view):
            return verb
    return None


def keys_on_show(view: View) -> list[Key]:
    """The keys that have a use now, for the buttons and the hints."""
    keys = [verb.key for verb in VERBS if verb.key and verb.when.holds(view)]
    # Where two commands share a key, the first has it.
    first = {key.name: key for key in reversed(keys)}
    return [key for key in keys if first[key.name] is key and key.shown(view)]
