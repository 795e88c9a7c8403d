"""Every command but the moves. The parser, the keys, the help and the buttons all read `COMMANDS`.

A typed command is passed on whenever it is typed, and the peer refuses one that is early. `when`
says where its key works and its button shows, and under which heading `help` lists it.
"""

from skull_p2p.console import (
    answers,
    arguments,
    door,
    hints,
    lobby_commands,
    manual,
    menus,
    own_seat_menus,
    sentences,
)
from skull_p2p.console.actions import Action, Answer, Ask, Hide, Mute, Peek, Rejected, Uncover
from skull_p2p.console.command import Command, Key, Reader, When, just
from skull_p2p.console.view import View
from skull_p2p.peer import commands as peer
from skull_p2p.peer.notices import Delay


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
) -> Command:
    return Command(name, when, help, just(Ask(name, answer)), key, aliases=aliases)


def _read_mute(rest: str, view: View) -> Action:
    if rest in ("onlookers", "watchers", "spectators"):
        return menus.MUTE_ONLOOKERS
    onlooker = arguments.onlooker(rest, view.onlookers, view.seats)
    if onlooker:
        return Mute(onlooker.key, sentences.as_onlooker(onlooker.name))
    seat = arguments.seat(rest, view.seats, "mute")
    return Mute(view.key_of(seat), view.seats[seat - 1].name)


def _own_seat(rest: str, view: View, verb: str) -> int:
    """One of the latest game's, or 0 for the player's own."""
    game = view.latest_game
    if game and game.sharing and view.has_neighbours and not rest:
        raise Rejected(f"This computer is shared, so type {verb} and a name.", "bad-seat")
    return arguments.seat(rest, game.seats if game else (), verb) if rest else 0


def _read_ready(rest: str, view: View) -> Action:
    if not view.game or not view.game.covered:
        raise Rejected("Nobody's discs are covered now.", "not-now")
    return Uncover()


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
    *lobby_commands.COMMANDS,
    *door.COMMANDS,
    Command(
        "ready",
        COVERED,
        "shows the discs of whoever's turn it is",
        _read_ready,
        Key("enter"),
    ),
    Command(
        "auto",
        PLAYING,
        "has a bot play for you, or takes your seat back",
        lambda rest, view: peer.Auto(_own_seat(rest, view, "auto")),
        Key(
            "z",
            hint="auto",
            spare=True,
            shown=_holds_discs,
            menu=lambda view: own_seat_menus.AUTO,
            during_suspense=True,
        ),
        takes="[SEAT]",
    ),
    Command(
        "hint",
        PLAYING,
        "tells what a hard bot would do, in a practice game",
        hints.read,
        Key("i", hint="hint", shown=hints.is_on_offer),
    ),
    Command(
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
    Command(
        "drop",
        PLAYING,
        "proposes or agrees to go on without someone",
        lambda rest, view: peer.Drop(arguments.seat(rest, view.seats, "drop")),
        Key("d", menu=menus.drop),
        takes="SEAT",
    ),
    Command(
        "keep", IN_GAME, "disagrees with a drop", just(peer.Keep()), Key("k", pending="keep them")
    ),
    Command(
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
    Command(
        "nudge",
        PLAYING,
        "rings at whoever the table waits for",
        just(peer.Nudge()),
        Key("u", hint="nudge", shown=lambda view: bool(view.game and view.game.slow_since)),
    ),
    Command(
        "abandon",
        SITTING_OUT,
        "calls off a game that can't go on",
        just(peer.Abandon()),
        Key("d", menu=menus.drop),
    ),
    Command(
        "hide",
        DISCS_SHOWN,
        "hides your discs",
        just(Hide(True)),
        Key("h", hint="hide", shown=_holds_discs, during_suspense=True),
    ),
    Command(
        "show",
        DISCS_HIDDEN,
        "shows them again",
        just(Hide(False)),
        Key("h", hint="show", pending="show your discs", shown=_holds_discs, during_suspense=True),
    ),
    Command(
        "peek",
        PLAYING,
        "shows your discs, and which of x and c is which, for a moment",
        just(Peek()),
        Key("v", hint="peek", shown=_hides_discs, during_suspense=True),
        aliases=("v",),
    ),
    Command(
        "say",
        ALWAYS,
        "talks",
        lambda rest, view: peer.Say(rest),
        Key("t", hint="talk", prompt="Say:", during_suspense=True),
        takes="TEXT",
        verbatim=True,
    ),
    Command(
        "taunt",
        ALWAYS,
        "taunts",
        None,
        Key("y", hint="taunt", spare=True, menu=lambda view: menus.TAUNT, during_suspense=True),
    ),
    Command(
        "mute",
        ALWAYS,
        "mutes a player, or the onlookers",
        _read_mute,
        Key("m", menu=lambda view: menus.MUTE, during_suspense=True),
        takes="SEAT",
    ),
    RECAP,
    Command(
        "reveal",
        AFTER_GAME,
        "shows everyone what you had under each bid",
        lambda rest, view: peer.Reveal(_own_seat(rest, view, "reveal")),
        Key(
            "w",
            button="show what I had",
            shown=lambda view: bool(view.game and own_seat_menus.unrevealed(view.game)),
            menu=lambda view: own_seat_menus.REVEAL,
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
    Command(
        "quit",
        STOPPING,
        "steps away, and keeps your seat for skull-p2p resume",
        just(peer.StepAway()),
        Key("q", hint="quit", menu=lambda view: menus.QUIT, during_suspense=True),
        aliases=("exit",),
    ),
    Command("leave", STOPPING, "gives it up for good", just(peer.GiveUp())),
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
