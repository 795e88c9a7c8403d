"""The host's answers to a knock, and to what a stand-in did. Neither ever opens by itself."""

from skull_p2p.console import arguments, lobby_news
from skull_p2p.console.actions import Action, Rejected
from skull_p2p.console.command import Command, Key, Reader, When
from skull_p2p.console.grammar import listed
from skull_p2p.console.menus import SEAT_KEYS, Item, Menu, Question, seat_item
from skull_p2p.console.view import View
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import AnswerKnock, AnswerStandIn
from skull_p2p.wire.names import folded

KEY = "+"
_NAMED = 2  # on the one row that knocks may take


def reminder(view: View) -> str:
    """What waits for the player's answer, for the full screen."""
    if view.stand_in:
        return f"Press {KEY} to see what {view.stand_in.name or 'a guest'} changed while you were away."
    names = [visitor.name for visitor in view.knocks]
    if len(names) > _NAMED:
        names[_NAMED:] = [f"{len(names) - _NAMED} more"]
    return f"Press {KEY} to answer the door: {listed(names)}." if names else ""


def how_to_answer(notice: nt.Notice) -> str:
    """The same for someone who types."""
    match notice:
        case nt.Knocked(visitor):
            return f"Type admit {visitor.name}, or refuse {visitor.name}."
        case nt.HostsQuestion(changes) if changes:
            return "Type accept to go on with that, or reject to keep your table as it was."
    return ""


def _answer_a_knock(verb: str, admit: bool) -> Reader:
    def read(rest: str, view: View) -> Action:
        if not view.knocks:
            raise Rejected("Nobody is knocking at this computer's door.", "not-now")
        wanted = folded(arguments.unquoted(rest))
        exact = [each for each in view.knocks if folded(each.name) == wanted]
        meant = exact or [each for each in view.knocks if folded(each.name).startswith(wanted)]
        if len(meant) != 1:
            names = ", ".join(each.name for each in view.knocks)
            raise Rejected(f"Type {verb} with one name: {names}.", "bad-name")
        return AnswerKnock(meant[0].key, admit)

    return read


def _answer_a_stand_in(accept: bool) -> Reader:
    def read(rest: str, view: View) -> Action:
        if not view.stand_in:
            raise Rejected("No stand-in's changes wait for your answer.", "not-now")
        return AnswerStandIn(view.stand_in, accept)

    return read


def _menu(view: View) -> Menu:
    """It holds what was waiting when it opened, so that no later knock can come under a key."""
    changes, knocks = view.stand_in, view.knocks[: len(SEAT_KEYS)]
    if changes:
        yes = Item("y", "Accept", AnswerStandIn(changes, True), pending="accept those changes")
        no = Item("n", "Keep my table", AnswerStandIn(changes, False), pending="keep your table")
        text = lobby_news.stand_ins_changes(changes)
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

COMMANDS = (
    Command(
        "admit",
        _ASKED,
        "lets in someone who knocks",
        _answer_a_knock("admit", True),
        Key(KEY, hint="door", menu=_menu, during_suspense=True),
        takes="NAME",
    ),
    Command("refuse", _ASKED, "sends them away", _answer_a_knock("refuse", False), takes="NAME"),
    Command("accept", _ASKED, "takes over a stand-in's changes", _answer_a_stand_in(True)),
    Command("reject", _ASKED, "keeps your own table", _answer_a_stand_in(False)),
)
