"""The screens of one made-up round, by name, for any number of seats."""

from dataclasses import replace

from skull_p2p.console.input import menus
from skull_p2p.console.screen.draw import panels
from skull_p2p.console.screen.draw.state import Act, Slide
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


def urging(seats):
    screen = hover(seats)
    screen.take(nt.Pointing(1, 3, urging=True), nt.Pointing(3, 1, urging=True))
    return screen


def winning(seats):
    screen = _challenge(seats)
    screen.take(ev.Scored(2), ev.Flipped(1, FLOWER), ev.Scored(2))
    return _lingering(screen, ev.Over(2, "challenges"))


def a_whole_game(seats, me=1, **settings):
    """Four rounds. Ana and Chloé bluff in two of them, and Ben wins."""
    notices = [started(seats, me, **settings)]
    rounds = [
        [
            ev.BidMade(1, 1),
            ev.BidMade(2, 2),
            ev.Challenger(2, 2),
            ev.Flipped(2, FLOWER),
            ev.Flipped(3, FLOWER),
            ev.Scored(2),
        ],
        [
            ev.BidMade(3, 1),
            ev.BidMade(1, 2),
            ev.Challenger(1, 2),
            ev.Flipped(1, FLOWER),
            ev.Flipped(3, SKULL),
            ev.Lost(1),
        ],
        [ev.BidMade(1, 1), ev.Challenger(1, 1), ev.Flipped(1, SKULL), ev.Lost(1)],
        [
            ev.Placed(2),
            ev.BidMade(2, 2),
            ev.Challenger(2, 2),
            *[ev.Flipped(2, FLOWER)] * 2,
            ev.Scored(2),
        ],
    ]
    for number, events in enumerate(rounds, 1):
        notices += [ev.Round(number, 1), *map(ev.Placed, range(1, seats + 1)), *events]
    return [*notices, ev.Over(2, "challenges")]


ANAS_MATS = nt.Revealed(1, {1: (SKULL,), 2: (FLOWER,), 3: (SKULL,), 4: (FLOWER,)})


def result(seats, me=1, **settings):
    screen = Screen(*a_whole_game(seats, me, **settings), nt.GoneOn(3, "Chloé"))
    screen.state.is_a_tv = not me
    return screen


def next_lobby(seats):
    screen = result(seats, match=2)
    names = [player.name for player in roster(12).players[:seats] if player.name != "Ben"]
    notice = lobby(*names, waiting=("Ben",))
    screen.take(replace(notice, settings=notice.settings._replace(match=2)))
    return screen


def reveal(seats, me=1):
    screen = result(seats, me)
    screen.take(ANAS_MATS)
    screen.state.slide = Slide(Act.ROUND, 1, since=-1)
    return screen


def tv_lobby(seats):
    screen = Screen(lobby(*[player.name for player in roster(12).players[:seats]], me=""))
    screen.state.is_a_tv = True
    return screen


def tv_bidding(seats):
    screen = Screen(started(seats, 0, match=2), ev.Round(1, 1), ev.Scored(3), ev.Round(2, 1))
    screen.state.is_a_tv = True
    for seat in range(1, seats + 1):
        screen.take(*[ev.Placed(seat)] * (seat % 4 + 1))
    screen.take(nt.Wins(((b"1", "Ben"),)), ev.BidMade(1, 2), ev.BidMade(2, 4), ev.Passed(3))
    screen.take(status(seats=seats, waiting=(4 if seats > 3 else 1,)))
    return screen


def tv_result(seats):
    return result(seats, me=0)


def tv_reveal(seats):
    return reveal(seats, me=0)


def menu(seats):
    screen = bidding(seats)
    screen.state.panel = menus.TAUNT
    return screen


def page(seats):
    screen = bidding(seats)
    screen.state.panel = panels.KEYS
    return screen


def grid(seats):
    screen = reveal(seats)
    screen.state.slide = Slide(Act.GRID)
    return screen


def podium(seats):
    screen = Screen(*a_whole_game(seats, match=3), ANAS_MATS)
    wins = enumerate(["Ana", "Ben", "Chloé", "Ben", "Ben"])
    screen.take(nt.Wins(tuple((bytes([game]), name) for game, name in wins)))
    screen.take(nt.MatchWon("Ben", {"Ben": 3, "Ana": 1, "Chloé": 1}))
    return screen


AT_TABLE = (opening, bidding, hover, urging, flip, flower, skull, pick, loss, winning)
AFTERWARDS = (result, next_lobby, reveal, grid, podium)
ON_A_TV = (tv_lobby, tv_bidding, tv_result, tv_reveal)
ALL = (in_lobby, *AT_TABLE, menu, page, *AFTERWARDS, *ON_A_TV)
