"""The screens of one made-up round, by name, for any number of seats."""

from dataclasses import replace

from skull_p2p.console.input import menus
from skull_p2p.console.screen.draw import panels
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face, Pass, Place
from skull_p2p.rules.table import Phase
from tests.console.seen import Screen, lobby, roster, said, started, status

FLOWER, SKULL = Face.FLOWER, Face.SKULL


def in_lobby(seats):
    names = [player.name for player in roster(12).players[:seats]]
    return Screen(lobby(*names), said(2, "Ben", "first time, be gentle"))


def opening(seats, me=1, **settings):
    """Everyone has a disc down but the player, or for a watcher seat 1."""
    waiting = status(seats=seats, waiting=(me or 1,))
    waiting = replace(waiting, table=waiting.table._replace(phase=Phase.OPENING))
    screen = Screen(started(seats, me, **settings), ev.Round(1, 1), waiting)
    if me:
        screen.take(nt.Prompt((Place(FLOWER), Place(SKULL)), Hand(), 1))
    return screen


def bidding(seats):
    """Seats 1, 2, 3 and 4 have 2, 3, 4 and 1 discs down, and so on round the table."""
    screen = Screen(started(seats), ev.Round(1, 1), ev.Scored(3), ev.Round(2, 1))
    for seat in range(1, seats + 1):
        screen.take(*[ev.Placed(seat)] * (seat % 4 + 1))
    hand = Hand(3, 1, (SKULL, FLOWER))
    moves = (*map(Bid, range(5, screen.view.game.on_mats + 1)), Pass())
    screen.take(ev.BidMade(2, 4), ev.Passed(3), said(3, "Chloé", "Ben never bluffs"))
    screen.take(status(seats=seats, hand=hand, waiting=(1,)), nt.Prompt(moves, hand, 1))
    return screen


def _challenge(seats):
    screen = bidding(seats)
    screen.take(nt.Cancelled(), ev.Passed(1), ev.Challenger(2, 4), *[ev.Flipped(2, FLOWER)] * 3)
    return screen


def flip(seats):
    screen = _challenge(seats)
    screen.notify(ev.Flipped(3, SKULL))
    return screen


def skull(seats):
    screen = _challenge(seats)
    screen.take(ev.Flipped(3, SKULL))
    screen.state.pacer.lingering = True
    return screen


def result(seats):
    screen = _challenge(seats)
    screen.take(ev.Scored(2), ev.Flipped(1, FLOWER), ev.Scored(2), ev.Over(2, "challenges"))
    return screen


def menu(seats):
    screen = bidding(seats)
    screen.state.panel = menus.TAUNT
    return screen


def page(seats):
    screen = bidding(seats)
    screen.state.panel = panels.HELP
    return screen


AT_TABLE = (opening, bidding, flip, skull, result)
ALL = (in_lobby, *AT_TABLE, menu, page)
