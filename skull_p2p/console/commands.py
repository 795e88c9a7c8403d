"""Every command but the moves. The parser, the keys, the help and the buttons all read `COMMANDS`.

A typed command is passed on whenever it is typed, and the peer refuses one that is early. `when`
says where its key works and its button shows, and under which heading `help` lists it.
"""

from collections.abc import Callable
from dataclasses import dataclass

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console import answers, arguments, manual, menus
from skull_p2p.console.actions import Action, Answer, Ask, Hide, Mute, Peek, Rejected
from skull_p2p.console.view import Showing, View
from skull_p2p.peer import commands as peer
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS
from skull_p2p.wire.names import folded

Reader = Callable[[str, View], Action]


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
class Command:
    """One thing that a player can type or press."""

    name: str
    when: When
    help: str  # it follows the name, or the key: "adds a bot"
    read: Reader | None  # from the rest of the line; None if it can't be typed
    key: Key | None = None
    takes: str = ""  # what follows the name, as `help` spells it
    verbatim: bool = False  # what follows keeps its case and spacing
    aliases: tuple[str, ...] = ()


def _hosts_lobby(view: View) -> bool:
    return view.showing is Showing.LOBBY and view.lobby is not None and view.lobby.hosting


def _may_ask_for_next_game(view: View) -> bool:
    if view.left_behind:
        return True
    return view.game is not None and (not view.game.running or view.game.was_dropped)


def _holds_discs(view: View) -> bool:
    return view.game is not None and view.game.is_alive


def _hides_discs(view: View) -> bool:
    return view.hidden and _holds_discs(view)


ASKED_ABOUT_HIDING = When(
    "When asked whether others see your screen", lambda view: view.shows_hiding_question
)
IN_LOBBY = When("In the lobby", lambda view: view.showing is Showing.LOBBY)
HOSTING = When("In the lobby, for the host", _hosts_lobby)
IN_GAME = When("In a game", lambda view: view.running_game is not None)
PLAYING = When("In a game", lambda view: view.running_game is not None and view.me != 0)
AFTER_GAME = When("After a game", _may_ask_for_next_game)
ALWAYS = When("At any time", lambda view: True)
SEATED = When("At any time", lambda view: view.me != 0 or view.showing is Showing.NO_LOBBY)
DISCS_SHOWN = When("At any time", lambda view: not view.hidden)
DISCS_HIDDEN = When("At any time", lambda view: view.hidden)
GAME_ON_SCREEN = When("Once there is a game", lambda view: view.game is not None)
STOPPING = When("When you want to stop", lambda view: True)


def _just(action: Action) -> Reader:
    return lambda rest, view: action


def _question(
    name: str,
    when: When,
    help: str,
    answer: Answer,
    key: Key | None = None,
    aliases: tuple[str, ...] = (),
) -> Command:
    return Command(name, when, help, _just(Ask(name, answer)), key, aliases=aliases)


def _read_bot(rest: str, view: View) -> Action:
    if rest and rest not in LEVELS:
        raise Rejected("Type bot, or bot with a level: easy, normal or hard.")
    return peer.AddBot(rest or None)


def _read_mute(rest: str, view: View) -> Action:
    seat = arguments.seat(rest, view, "mute")
    return Mute(view.seats[seat - 1].name)


def _read_unkick(rest: str, view: View) -> Action:
    barred = view.lobby.barred if view.lobby else ()
    exact = [name for name in barred if folded(name) == folded(rest)]
    names = exact or [name for name in barred if rest and folded(name).startswith(folded(rest))]
    if len(names) != 1:
        known = (
            f"Type unkick with one name: {', '.join(barred)}."
            if barred
            else "You have kicked nobody."
        )
        raise Rejected(known, "bad-seat")
    return peer.Unkick(names[0])


def _answer_about_hiding(hidden: bool) -> Reader:
    def read(rest: str, view: View) -> Action:
        if not view.asks_about_hiding:
            raise Rejected("Nothing has been asked. To talk, start with say.")
        return Hide(hidden, is_answer=True)

    return read


def _help(view: View, now: float) -> list[str]:
    groups: dict[str, list[str]] = {}
    for command in COMMANDS:
        if command.read:
            usage = f"{command.name} {command.takes}".strip()
            groups.setdefault(command.when.heading, []).append(f"{usage} {command.help}")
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
COMMANDS = (
    Command(
        "yes",
        ASKED_ABOUT_HIDING,
        "hides your discs",
        _answer_about_hiding(True),
        Key("y", pending="hide your discs"),
    ),
    Command(
        "no",
        ASKED_ABOUT_HIDING,
        "shows them",
        _answer_about_hiding(False),
        Key("n", pending="keep your discs in view"),
    ),
    Command(
        "start",
        IN_LOBBY,
        "begins the game, if you host",
        _just(peer.Start()),
        # Not `s`: pressed twice, it would put a skull down.
        Key(
            "enter",
            button="start",
            shown=lambda view: _hosts_lobby(view) and len(view.seats) >= MIN_SEATS,
        ),
    ),
    Command(
        "bot",
        IN_LOBBY,
        "adds a bot that you run",
        _read_bot,
        Key(
            "b",
            button="add a bot",
            shown=lambda view: view.me != 0 and len(view.seats) < MAX_SEATS,
        ),
        takes="[LEVEL]",
    ),
    Command(
        "kick",
        HOSTING,
        "removes a player from the lobby",
        lambda rest, view: peer.Kick(arguments.seat(rest, view, "kick")),
        Key(
            "k",
            button="kick",
            shown=lambda view: len(view.seats) > 1,
            menu=lambda view: menus.KICK,
        ),
        takes="SEAT",
    ),
    Command(
        "unkick",
        HOSTING,
        "lets a kicked player back in",
        _read_unkick,
        Key(
            "u",
            button="undo a kick",
            shown=lambda view: bool(view.lobby and view.lobby.barred),
            menu=lambda view: menus.UNKICK,
        ),
        takes="NAME",
    ),
    Command(
        "drop",
        PLAYING,
        "proposes or agrees to go on without someone",
        lambda rest, view: peer.Drop(arguments.seat(rest, view, "drop")),
        Key("d", menu=menus.drop),
        takes="SEAT",
    ),
    Command(
        "keep", IN_GAME, "disagrees with a drop", _just(peer.Keep()), Key("k", pending="keep them")
    ),
    Command(
        "rematch",
        AFTER_GAME,
        "asks for a seat in the next game",
        _just(peer.Rematch()),
        Key("n", button="rematch", pending="ask for a rematch", shown=lambda view: view.me != 0),
    ),
    Command(
        "hide",
        DISCS_SHOWN,
        "hides your discs",
        _just(Hide(True)),
        Key("h", hint="hide", shown=_holds_discs, during_suspense=True),
    ),
    Command(
        "show",
        DISCS_HIDDEN,
        "shows them again",
        _just(Hide(False)),
        Key("h", hint="show", pending="show your discs", shown=_holds_discs, during_suspense=True),
    ),
    Command(
        "peek",
        PLAYING,
        "shows your discs, and which of x and c is which, for a moment",
        _just(Peek()),
        Key("v", hint="peek", shown=_hides_discs, during_suspense=True),
        aliases=("v",),
    ),
    Command(
        "say",
        SEATED,
        "talks",
        lambda rest, view: peer.Say(rest),
        Key("t", hint="talk", prompt="Say:", during_suspense=True),
        takes="TEXT",
        verbatim=True,
    ),
    Command(
        "taunt",
        SEATED,
        "taunts",
        None,
        Key("y", hint="taunt", spare=True, menu=lambda view: menus.TAUNT, during_suspense=True),
    ),
    Command(
        "mute",
        ALWAYS,
        "mutes a player",
        _read_mute,
        Key("m", menu=lambda view: menus.MUTE, during_suspense=True),
        takes="SEAT",
    ),
    RECAP,
    STATUS,
    HAND,
    READS,
    HISTORY,
    PROOFS,
    _question("words", GAME_ON_SCREEN, "tells the table words", answers.words),
    LINKS,
    RULES,
    HELP,
    Command(
        "quit",
        STOPPING,
        "steps away, and keeps your seat for skull-p2p resume",
        _just(peer.StepAway()),
        Key("q", hint="quit", menu=lambda view: menus.QUIT, during_suspense=True),
        aliases=("exit",),
    ),
    Command("leave", STOPPING, "gives it up for good", _just(peer.GiveUp())),
)


def typed_as(word: str) -> Command | None:
    for command in COMMANDS:
        if command.read and (word == command.name or word in command.aliases):
            return command
    return None


def on_key(key: str, view: View) -> Command | None:
    for command in COMMANDS:
        if command.key and command.key.name == key and command.when.holds(view):
            return command
    return None


def keys_on_show(view: View) -> list[Key]:
    """The keys that have a use now, for the buttons and the hints."""
    keys = [command.key for command in COMMANDS if command.key and command.when.holds(view)]
    # Where two commands share a key, the first has it.
    first = {key.name: key for key in reversed(keys)}
    return [key for key in keys if first[key.name] is key and key.shown(view)]
