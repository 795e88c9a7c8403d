"""The menus of a lobby and its door."""

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console import situation
from skull_p2p.console.input.intents import Intent
from skull_p2p.console.input.menus import SEAT_KEYS, Item, Menu, Question, Unfinished, seat_item
from skull_p2p.console.view import NEW_SEATING, View
from skull_p2p.console.words import table_settings
from skull_p2p.console.words.grammar import quoted
from skull_p2p.peer import commands as peer
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import AnswerKnock, AnswerStandIn, Configure, HostCommand, Kick, Start
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS
from skull_p2p.wire.settings import Door, Watchers

_NEXT_WATCHERS = {
    Watchers.YES: Watchers.QUIET,
    Watchers.QUIET: Watchers.NO,
    Watchers.NO: Watchers.YES,
}
_MATCHES = (2, 3, 5)
_END_OF_THE_LOBBY = (nt.NoLobby, nt.Started, nt.Tossing, nt.LobbyMoved)


def unseated(view: View) -> list[nt.Visitor]:
    """Whom the host can kick besides the seats. Those who are here come first."""
    return [*view.unseated.listening, *view.watchers, *view.unseated.others]


def confirm_kick(key: bytes) -> Menu:
    def question(view: View) -> Question:
        seats = view.lobby.seats if view.lobby else []
        names = {each.key: each.name for each in unseated(view)} | {s.key: s.name for s in seats}
        name = names.get(key, "them")
        text = f"Remove {name} from the table?"
        if not any(seat.key == key and seat.run_by for seat in seats):
            text += " They can come back only if you let them in."
        yes = Item("y", f"Remove {name}", Kick(key), pending=f"remove {name}")
        return Question(text, [yes], stacked=True)

    return Menu(question, NEW_SEATING)


def _kick(view: View) -> Question:
    """Anyone can remove the seats that they run. The host can also kick the others."""
    lobby = view.lobby
    if not lobby:
        return Question("There is no lobby now.", [])
    items = []
    for seat in lobby.seats:
        if seat in lobby.run_by_me:
            items.append(seat_item(seat.number, seat.name, peer.Remove(seat.number)))
        elif lobby.hosting and seat.number != lobby.me:
            items.append(seat_item(seat.number, seat.name, Kick(seat.key)))
    if lobby.hosting and unseated(view):
        whom = Menu(_kick_someone_unseated, (*NEW_SEATING, nt.Unseated))
        items.append(Item("0", "Someone with no seat", whom))
    if lobby.barred:
        items.append(Item("u", "Undo a kick", Menu(_unkick, NEW_SEATING)))
    return Question("Remove whom from the table?", items)


def _kick_someone_unseated(view: View) -> Question:
    people = enumerate(unseated(view)[: len(SEAT_KEYS)], 1)
    items = [seat_item(number, each.name, Kick(each.key)) for number, each in people]
    return Question("Remove whom? None of these has a seat.", items)


def _unkick(view: View) -> Question:
    barred = view.lobby.barred[-len(SEAT_KEYS) :] if view.lobby else ()
    items = [seat_item(number, name, peer.Unkick(name)) for number, name in enumerate(barred, 1)]
    return Question("Let whom back in?", items)


def _confirm_start(view: View) -> Question:
    lingering = situation.not_back_yet(view.lobby) if view.lobby else ""
    if not lingering:
        return Question("Everyone is here now.", [Item("y", "Start", Start())], stacked=True)
    yes = Item("y", "Start without them", Start(), pending="start without them")
    return Question(f"{lingering} Start all the same?", [yes], stacked=True)


def _seats(view: View) -> Question:
    lobby = view.lobby
    if not lobby or not lobby.me:
        return Question("You have no seat in a lobby now.", [])
    choices: list[tuple[str, Intent | Menu | Unfinished]] = [
        (f"A second hand for {seat.name}, who then wins with either", peer.Second(seat.name))
        for seat in lobby.one_handed_here
    ]
    choices.append(("A seat for a friend at this computer", Unfinished("share", "Their name:")))
    choices.append(("Another name for me", Unfinished("name", "Your name:")))
    if lobby.hosting and len(lobby.seats) >= MIN_SEATS:
        choices.append(("Another order of play", Menu(_seating, NEW_SEATING)))
    # Only at a full table are there more choices than keys, and then the first are of no use.
    items = [Item(key, *each) for key, each in zip(SEAT_KEYS, choices[-MAX_SEATS:], strict=False)]
    return Question("What would you like?", items, stacked=True)


def _seating(view: View) -> Question:
    items = [seat_item(seat.number, seat.name, _places(seat.number)) for seat in view.seats[1:]]
    shuffle = Item("0", "Shuffle them all", peer.ShuffleSeats())
    return Question("Play goes round in this order. Move whom?", [*items, shuffle])


def _places(moved: int) -> Menu:
    def question(view: View) -> Question:
        numbers = [seat.number for seat in view.seats[1:] if seat.number != moved]
        items = [seat_item(to, f"seat {to}", peer.MoveSeat(moved, to)) for to in numbers]
        return Question(f"Move {view.seat(moved).name} to which seat?", items)

    return Menu(question, NEW_SEATING)


def _options(view: View) -> Question:
    lobby = view.lobby
    if not lobby:
        return Question("There is no lobby now.", [])
    settings = lobby.settings
    next_level = LEVELS[(LEVELS.index(settings.level) + 1) % len(LEVELS)]
    lock = "The table has a password." if settings.lock else "The table has no password."
    watchers = _NEXT_WATCHERS[settings.watchers]
    door = Door.OPEN if settings.door is Door.ASK else Door.ASK
    other_leader = Configure(settings._replace(skull_owner_leads=1 - settings.skull_owner_leads))
    other_opening = Configure(settings._replace(bid_own_stack=1 - settings.bid_own_stack))
    ask_for_seconds = Unfinished("set turn-time", "Seconds, or 0 for none:")
    choices: list[tuple[str, HostCommand | Unfinished]] = [
        (table_settings.leader_rule(settings), other_leader),
        (table_settings.bid_rule(settings), other_opening),
        (table_settings.clock_rule(settings), ask_for_seconds),
        (table_settings.level_rule(settings), Configure(settings._replace(bot_level=next_level))),
        (table_settings.watchers_rule(settings), Configure(settings._replace(watchers=watchers))),
        (lock, Unfinished("set password", "Password, or off:")),
        (f"It is called {quoted(settings.title)}.", Unfinished("set table", "The table's name:")),
        (table_settings.door_rule(settings), Configure(settings._replace(door=door))),
    ]
    items = [Item(SEAT_KEYS[at], *choice, keeps_open=True) for at, choice in enumerate(choices)]
    return Question("Change what?", items, stacked=True, closing="done")


def _match(view: View) -> Question:
    if not view.lobby:
        return Question("There is no lobby now.", [])
    settings = view.lobby.settings
    items = [Item("1", "Single games", Configure(settings._replace(match=0)))]
    for wins in _MATCHES:
        items.append(Item(str(wins), f"First to {wins}", Configure(settings._replace(match=wins))))
    items.append(Item("0", "Another number", Unfinished("set match", "A match to how many wins?")))
    return Question(
        f"{table_settings.match_rule(settings)} Changing it sets the match's score to 0.", items
    )


def door(view: View) -> Menu:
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


KICK = Menu(_kick, NEW_SEATING)
SEATS = Menu(_seats, _END_OF_THE_LOBBY)
START = Menu(_confirm_start, _END_OF_THE_LOBBY)
OPTIONS = Menu(_options, _END_OF_THE_LOBBY)
MATCH = Menu(_match, _END_OF_THE_LOBBY)
