"""Notices from real games, and a screen to play them on, with no terminal."""

from functools import cache

from skull_p2p.console.screen.controls import Controls
from skull_p2p.console.screen.game import draw
from skull_p2p.console.screen.state import State
from skull_p2p.console.sentences import describe
from skull_p2p.console.view import View
from skull_p2p.ledger.position import Stage
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.table import HouseRules, Phase, Seat, Table
from skull_p2p.wire.frames import Settings
from tests.scribe import Scribe
from tests.simulator.sim import Sim


@cache
def notices_of_a_game(seats):
    """What a guest with a wide name is told at a table of bots."""
    sim = Sim(seats)
    sim.host(seats - 2, players=seats)
    guest = sim.join("花子さんとても長い名前です")
    sim.wait(1)
    sim.finish()
    return guest.notices


class Screen:
    def __init__(self, *notices, hidden=False):
        self.view = View()
        self.view.hidden = hidden
        self.state = State(self.view)
        self.sent = []
        self.controls = Controls(self.state, self.sent.append)
        self.take(*notices)

    def take(self, *notices):
        for notice in notices:
            self.view.apply(notice, 0)
            if line := describe(notice, self.view):
                self.view.history.append(line)
                self.state.moment = line

    def rows(self, width=80, height=24, now=0):
        return draw(self.state, width, height, now)

    def text(self, *size, now=0):
        return "\n".join("".join(span.text for span in row) for row in self.rows(*size, now=now))


def at_table(*moves, seats=3, hand=None, hidden=False, **settings):
    """Seat 1, asked for one of `moves`, with everyone's first disc down."""
    started = nt.Started(
        Scribe(0, seats).roster, Settings(bytes(16), "T", **settings), 1, 1, "a b c d"
    )
    hand = hand or Hand()
    table = Table(
        HouseRules(), tuple(Seat(n, placed=1) for n in range(1, seats + 1)), 1, 1, Phase.STACKING
    )
    status = nt.Status(Stage.PLAY, table, (1 if moves else 2,), hand, 9, False, (), True)
    opening = [ev.Round(1, 1), *map(ev.Placed, range(1, seats + 1))]
    return Screen(started, *opening, status, *[nt.Prompt(moves, hand)] * bool(moves), hidden=hidden)
