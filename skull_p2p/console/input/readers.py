"""From what follows a verb on a typed line to an intent. A reader raises `BadCommand` with what would be right."""

from collections.abc import Callable

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console.input import intents, menus, operands, options
from skull_p2p.console.input.intents import BadCommand, Hide, Intent, Mute
from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.console.view import View
from skull_p2p.console.words import naming, news
from skull_p2p.peer import commands as peer
from skull_p2p.peer.commands import AnswerKnock, AnswerStandIn
from skull_p2p.peer.notices import Visitor
from skull_p2p.wire.names import folded
from skull_p2p.wire.settings import NO_SETTINGS

Reader = Callable[[str, View], Intent]


def just(action: Intent) -> Reader:
    return lambda rest, view: action


def with_a_seat(verb: str, command: Callable[[int], Intent]) -> Reader:
    return lambda rest, view: command(operands.seat(rest, view.seats, verb))


def with_a_name(verb: str, command: Callable[[str], Intent]) -> Reader:
    def read(rest: str, view: View) -> Intent:
        if not rest.strip():
            raise BadCommand(f"Type {verb} and then the name.", "bad-name")
        return command(naming.checked_name(operands.unquoted(rest), "Choose another."))

    return read


def bot(rest: str, view: View) -> Intent:
    if rest and rest not in LEVELS:
        raise BadCommand("Type bot, or bot with a level: easy, normal or hard.")
    return peer.AddBot(rest or None)


def kick(rest: str, view: View) -> Intent:
    """A name means someone who is here with no seat, then a seat, and then someone who is not here."""
    unseated, wanted = view.unseated, folded(operands.unquoted(rest))
    people: list[Visitor | SeatView] = [*unseated.listening, *unseated.watching, *view.seats]
    people += unseated.others
    exact = [each for each in people if folded(each.name) == wanted]
    meant = exact[:1] or [
        each for each in people if wanted and folded(each.name).startswith(wanted)
    ]
    if len(meant) == 1 and operands.number(rest) is None:
        return peer.Kick(meant[0].key)
    return peer.Kick(view.seat(operands.seat(rest, view.seats, "kick")).key)


def drop(rest: str, view: View) -> Intent:
    return peer.Drop(operands.seats(rest, view.seats, "drop"))


def unkick(rest: str, view: View) -> Intent:
    barred = view.lobby.barred if view.lobby else ()
    if not barred:
        raise BadCommand("Nobody has been kicked.", "bad-seat")
    exact = [name for name in barred if folded(name) == folded(rest)]
    names = exact or [name for name in barred if rest and folded(name).startswith(folded(rest))]
    if len(names) != 1:
        raise BadCommand(f"Type unkick with one name: {', '.join(barred)}.", "bad-seat")
    return peer.Unkick(names[0])


def move(rest: str, view: View) -> Intent:
    seat, _, place = rest.rpartition(" ")
    to = operands.number(place)
    if not seat or to is None:
        raise BadCommand("Type move, a seat, and the number that it should have: move Ben 3.")
    seat = seat.removesuffix(" seat").removesuffix(" to")
    return peer.MoveSeat(operands.seat(seat, view.seats, "move"), to)


def second(rest: str, view: View) -> Intent:
    if not rest:
        return peer.Second()
    return peer.Second(view.seat(operands.seat(rest, view.seats, "second")).name)


def setting(rest: str, view: View) -> Intent:
    return options.read(rest, view.settings or NO_SETTINGS)


def match(rest: str, view: View) -> Intent:
    return setting(f"match {rest.removeprefix('to ')}", view)


def answer_a_knock(verb: str, admit: bool) -> Reader:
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


def answer_a_stand_in(accept: bool) -> Reader:
    def read(rest: str, view: View) -> Intent:
        if not view.stand_in:
            raise BadCommand("No stand-in's changes wait for your answer.", "not-now")
        return AnswerStandIn(view.stand_in, accept)

    return read


def reveal(rest: str, view: View) -> Intent:
    return peer.ShowDiscs(_own_seat(rest, view, "reveal"))


def auto(rest: str, view: View) -> Intent:
    return peer.Auto(_own_seat(rest, view, "auto"))


def boast(rest: str, view: View) -> Intent:
    seat = _own_seat(rest, view, "boast")
    return peer.Boast(seat, view.latest_game.ended_round if view.latest_game else 0)


def replay(rest: str, view: View) -> Intent:
    if not view.latest_game or view.latest_game.running:
        raise BadCommand("There is a replay once a game is over.", "not-now")
    return intents.Rewatch()


def mute(rest: str, view: View) -> Intent:
    if rest in ("watchers", "onlookers", "spectators"):
        return menus.MUTE_WATCHERS
    if rest == "bots":
        return menus.MUTE_BOTS
    watcher = operands.watcher(rest, view.watchers, view.seats)
    if watcher:
        return Mute(watcher.key, news.as_watcher(watcher.name))
    seat = view.seat(operands.seat(rest, view.seats, "mute"))
    return Mute(seat.key, seat.name)


def ready(rest: str, view: View) -> Intent:
    if not view.game or not view.game.covered:
        raise BadCommand("Nobody's discs are covered now.", "not-now")
    return intents.Uncover()


def answer_about_hiding(hidden: bool) -> Reader:
    def read(rest: str, view: View) -> Intent:
        if not view.asks_about_hiding:
            raise BadCommand("Nothing has been asked. To talk, start with say.")
        return Hide(hidden, is_answer=True)

    return read


def _own_seat(rest: str, view: View, verb: str) -> int:
    """One of the latest game's, or 0 for the player's own."""
    game = view.latest_game
    if game and game.sharing and view.has_neighbours and not rest:
        raise BadCommand(f"This computer is shared, so type {verb} and a name.", "bad-seat")
    return operands.seat(rest, game.seats if game else (), verb) if rest else 0
