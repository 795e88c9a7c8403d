"""The question that the full screen asks before a command that others would suffer from."""

from skull_p2p.console import lobby_menus, menus
from skull_p2p.console.actions import Action
from skull_p2p.console.view import View
from skull_p2p.peer.commands import Drop, GiveUp, Kick, Start


def question_before(action: Action | None, view: View) -> menus.Menu | None:
    match action:
        case Drop(seat):
            return menus.confirm_drop((seat,))
        case Kick(key):
            return lobby_menus.confirm_kick(key)
        case GiveUp():
            return menus.QUIT
        case Start() if view.lobby and view.lobby.hosting and view.lobby.waiting:
            return lobby_menus.START
    return None
