"""The commands of a lobby."""

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console import arguments, lobby_menus, naming, options
from skull_p2p.console.actions import Action, Rejected
from skull_p2p.console.command import Command, Key, When, just
from skull_p2p.console.grammar import listed
from skull_p2p.console.view import Showing, View
from skull_p2p.errors import UsageError
from skull_p2p.peer import commands as peer
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS
from skull_p2p.wire.names import folded
from skull_p2p.wire.settings import NO_SETTINGS


def _hosts_lobby(view: View) -> bool:
    return view.showing is Showing.LOBBY and view.lobby is not None and view.lobby.hosting


def _has_room(view: View) -> bool:
    return view.me != 0 and len(view.seats) < MAX_SEATS


def _read_bot(rest: str, view: View) -> Action:
    if rest and rest not in LEVELS:
        raise Rejected("Type bot, or bot with a level: easy, normal or hard.")
    return peer.AddBot(rest or None)


def _read_kick(rest: str, view: View) -> Action:
    onlooker = arguments.onlooker(rest, view.onlookers, view.seats)
    if onlooker:
        return peer.Kick(onlooker.key)
    return peer.Kick(view.key_of(arguments.seat(rest, view.seats, "kick")))


def _read_unkick(rest: str, view: View) -> Action:
    barred = view.lobby.barred if view.lobby else ()
    exact = [name for name in barred if folded(name) == folded(rest)]
    names = exact or [name for name in barred if rest and folded(name).startswith(folded(rest))]
    if len(names) != 1:
        known = (
            f"Type unkick with one name: {', '.join(barred)}."
            if barred
            else "Nobody has been kicked."
        )
        raise Rejected(known, "bad-seat")
    return peer.Unkick(names[0])


def _read_move(rest: str, view: View) -> Action:
    seat, _, place = rest.rpartition(" ")
    to = arguments.number(place)
    if not seat or to is None:
        raise Rejected("Type move, a seat, and the number that it should have: move Ben 3.")
    seat = seat.removesuffix(" seat").removesuffix(" to")
    return peer.MoveSeat(arguments.seat(seat, view.seats, "move"), to)


def _name(rest: str, verb: str) -> str:
    if not rest.strip():
        raise Rejected(f"Type {verb} and then the name.", "bad-name")
    try:
        return naming.checked_name(arguments.unquoted(rest), "Choose another.")
    except UsageError as error:
        raise Rejected(str(error), error.code) from error


IN_LOBBY = When("In the lobby", lambda view: view.showing is Showing.LOBBY)
HOSTING = When("In the lobby, for the host", _hosts_lobby)

COMMANDS = (
    Command(
        "start",
        IN_LOBBY,
        "begins the game, if you host",
        just(peer.Start()),
        # Not `s`: pressed twice, it would put a skull down.
        Key(
            "enter",
            button="start",
            shown=lambda view: (
                _hosts_lobby(view) and len(view.seats) >= MIN_SEATS and not view.stand_in
            ),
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
            shown=_has_room,
            pending="add a bot",
        ),
        takes="[LEVEL]",
    ),
    Command(
        "share",
        IN_LOBBY,
        "seats another person, who plays on this computer",
        lambda rest, view: peer.Share(_name(rest, "share")),
        Key("w", button="share this computer", prompt="Their name:", shown=_has_room),
        takes="NAME",
        verbatim=True,
    ),
    Command(
        "remove",
        IN_LOBBY,
        "removes your own bot, or someone who shares your computer",
        lambda rest, view: peer.Remove(arguments.seat(rest, view.seats, "remove")),
        Key(
            "x",
            button="remove",
            shown=lambda view: bool(view.lobby and view.lobby.run_by_me),
            menu=lambda view: lobby_menus.REMOVE,
        ),
        takes="SEAT",
    ),
    Command(
        "name",
        IN_LOBBY,
        "renames you",
        lambda rest, view: peer.Rename(_name(rest, "name")),
        Key("i", button="my name", prompt="Your name:", shown=lambda view: view.me != 0),
        takes="NAME",
        verbatim=True,
    ),
    Command(
        "set",
        HOSTING,
        f"changes {listed(options.NAMES, 'or')}",
        lambda rest, view: options.read(rest, view.settings or NO_SETTINGS),
        Key("o", button="options", menu=lambda view: lobby_menus.OPTIONS),
        takes="NAME VALUE",
        verbatim=True,
    ),
    Command(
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
    Command("shuffle", HOSTING, "puts the seats in a random order", just(peer.Shuffle())),
    Command(
        "kick",
        HOSTING,
        "removes a player or an onlooker from the lobby",
        _read_kick,
        Key(
            "k",
            button="kick",
            shown=lambda view: len(view.seats) > 1 or bool(view.onlookers),
            menu=lambda view: lobby_menus.KICK,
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
            menu=lambda view: lobby_menus.UNKICK,
        ),
        takes="NAME",
    ),
)
