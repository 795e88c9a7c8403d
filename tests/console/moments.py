"""The screens of one made-up round, by name, for any number of seats."""

from dataclasses import replace

from skull_p2p.console.input import menus
from skull_p2p.console.screen.draw import panels
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face, Pass, Pick, Place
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
    screen.wait(6)
    screen.now = 0.0
    screen.take(nt.Cancelled(), ev.Passed(1), ev.Challenger(2, 4), *[ev.Flipped(2, FLOWER)] * 3)
    return screen


def hover(seats):
    screen = _challenge(seats)
    flipping = status(seats=seats, waiting=(2,))
    flipping = replace(flipping, table=flipping.table._replace(phase=Phase.FLIPPING))
    screen.take(flipping, nt.Pointing(2, 3))
    return screen


def flip(seats):
    screen = hover(seats)
    screen.notify(ev.Flipped(3, SKULL))
    return screen


def _lingering(screen, event, progress=0.5):
    screen.take(event)
    screen.state.pacer.linger_on(event, -progress, 1)
    return screen


def flower(seats):
    return _lingering(_challenge(seats), ev.Flipped(3, FLOWER))


def skull(seats):
    return _lingering(_challenge(seats), ev.Flipped(3, SKULL))


def pick(seats):
    screen = _challenge(seats)
    picking = status(seats=seats, waiting=(1,))
    picking = replace(picking, table=picking.table._replace(phase=Phase.PICKING))
    screen.take(ev.Flipped(1, SKULL), picking, nt.Prompt(tuple(map(Pick, (1, 2, 3, 4))), Hand(), 1))
    screen.state.chosen = 1
    return screen


def loss(seats):
    screen = _challenge(seats)
    screen.take(ev.Flipped(3, SKULL))
    return _lingering(screen, ev.Lost(2), 0.3)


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
    screen.state.panel = panels.KEYS
    return screen


def grid(seats):
    screen = result(seats)
    screen.take(nt.Revealed(2, {2: (FLOWER,) * 3}), nt.Revealed(1, {2: (SKULL, FLOWER)}))
    return screen


def podium(seats):
    screen = result(seats)
    wins = enumerate(["Ana", "Ben", "Chloé", "Ana", "Ben", "Ben"])
    screen.take(nt.Wins(tuple((bytes([game]), name) for game, name in wins)))
    screen.take(nt.MatchWon("Ben", {"Ben": 3, "Ana": 2, "Chloé": 1}))
    return screen


AT_TABLE = (opening, bidding, hover, flip, flower, skull, pick, loss, result)
ALL = (in_lobby, *AT_TABLE, menu, page, grid, podium)
