"""The menus of a lobby."""

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console import lobby_news, situation
from skull_p2p.console.grammar import quoted
from skull_p2p.console.lobby_view import LobbyView
from skull_p2p.console.menus import SEAT_KEYS, Item, Menu, Question, Unfinished, seat_item
from skull_p2p.console.view import NEW_SEATING, View
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import (
    Change,
    HostCommand,
    Kick,
    MoveSeat,
    Remove,
    SetWatchers,
    Shuffle,
    Start,
    Unkick,
)
from skull_p2p.peer.game.turns import table_level

_END_OF_THE_LOBBY = (nt.NoLobby, nt.Started, nt.Tossing, nt.LobbyMoved)


def confirm_kick(seat: int) -> Menu:
    def question(view: View) -> Question:
        name = view.seats[seat - 1].name
        text = f"Remove {name} from the table?"
        if not view.seats[seat - 1].run_by:
            text += " They can't come back unless you undo it."
        return Question(
            text, [Item("y", f"Remove {name}", Kick(seat), pending=f"remove {name}")], stacked=True
        )

    return Menu(question, NEW_SEATING)


def _kick(view: View) -> Question:
    others = [seat for seat in view.seats if seat.number != view.me]
    items = [seat_item(seat.number, seat.name, Kick(seat.number)) for seat in others]
    return Question("Remove whom from the table?", items)


def _unkick(view: View) -> Question:
    barred = view.lobby.barred[-len(SEAT_KEYS) :] if view.lobby else ()
    items = [seat_item(number, name, Unkick(name)) for number, name in enumerate(barred, 1)]
    return Question("Let whom back in?", items)


def _confirm_start(view: View) -> Question:
    lingering = situation.still_on_the_result(view.lobby) if view.lobby else ""
    if not lingering:
        return Question("Everyone is here now.", [Item("y", "Start", Start())], stacked=True)
    yes = Item("y", "Start without them", Start(), pending="start without them")
    return Question(f"{lingering} Start all the same?", [yes], stacked=True)


def _remove(view: View) -> Question:
    seats = view.lobby.run_by_me if view.lobby else []
    items = [seat_item(seat.number, seat.name, Remove(seat.number)) for seat in seats]
    return Question("Remove which of the seats that you run?", items)


def _seating(view: View) -> Question:
    items = [seat_item(seat.number, seat.name, _places(seat.number)) for seat in view.seats[1:]]
    shuffle = Item("0", "Shuffle them all", Shuffle())
    return Question("Play goes round in this order. Move whom?", [*items, shuffle])


def _places(moved: int) -> Menu:
    def question(view: View) -> Question:
        numbers = [seat.number for seat in view.seats[1:] if seat.number != moved]
        items = [seat_item(to, f"seat {to}", MoveSeat(moved, to)) for to in numbers]
        return Question(f"Move {view.seats[moved - 1].name} to which seat?", items)

    return Menu(question, NEW_SEATING)


def _options(view: View) -> Question:
    lobby = view.lobby
    if not lobby:
        return Question("There is no lobby now.", [])
    settings = lobby.settings
    next_level = LEVELS[(LEVELS.index(table_level(settings)) + 1) % len(LEVELS)]
    lock = "The table has a password." if lobby.locked else "The table has no password."
    leads, opens = 1 - settings.skull_owner_leads, 1 - settings.bid_own_stack
    choices: list[tuple[str, HostCommand | Unfinished]] = [
        (lobby_news.leader_rule(settings), Change("skull_owner_leads", leads)),
        (lobby_news.bid_rule(settings), Change("bid_own_stack", opens)),
        (lobby_news.clock_rule(settings), Unfinished("set turn-time", "Seconds, or 0 for none:")),
        (lobby_news.level_rule(settings), Change("bot_level", next_level)),
        (lobby_news.watchers_rule(lobby), _next_watchers(lobby)),
        (lock, Unfinished("set password", "Password, or off:")),
        (f"It is called {quoted(settings.title)}.", Unfinished("set table", "The table's name:")),
    ]
    items = [Item(str(key), *choice, keeps_open=True) for key, choice in enumerate(choices, 1)]
    return Question("Change what?", items, stacked=True, closing="done")


def _next_watchers(lobby: LobbyView) -> SetWatchers:
    """Talking, then quiet, then none."""
    if not lobby.settings.watchers:
        return SetWatchers(allowed=True)
    return SetWatchers(allowed=False) if lobby.quiet else SetWatchers(allowed=True, quiet=True)


KICK = Menu(_kick, NEW_SEATING)
UNKICK = Menu(_unkick, NEW_SEATING)
REMOVE = Menu(_remove, NEW_SEATING)
SEATING = Menu(_seating, NEW_SEATING)
START = Menu(_confirm_start, _END_OF_THE_LOBBY)
OPTIONS = Menu(_options, _END_OF_THE_LOBBY)
