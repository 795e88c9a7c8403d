"""Notices from real games or made by hand, and front ends to play them on, with no terminal."""

import json
from dataclasses import replace
from functools import cache

from skull_p2p.console.fronts.keyboard import Keyboard
from skull_p2p.console.fronts.plain import PlainFront
from skull_p2p.console.fronts.stream import JsonFront
from skull_p2p.console.screen.controls import Controls
from skull_p2p.console.screen.draw import panels
from skull_p2p.console.screen.draw.plan import plan_for
from skull_p2p.console.screen.draw.state import Page
from skull_p2p.console.screen.terminal.rhythm import Rhythm
from skull_p2p.console.screen.terminal.spans import Size
from skull_p2p.ledger.position import Stage
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.table import HouseRules, Phase, Seat, Table
from skull_p2p.wire.settings import Settings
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


class Screen(Controls):
    """The full screen's controls and drawing, with a list for a peer."""

    def __init__(self, *notices, hidden=False):
        self.hidings = []
        super().__init__(Rhythm(), hidden=hidden, on_hide=self.hidings.append)
        self.now = 0.0
        self.sent = []
        self.send = self.sent.append
        self.on_line = None
        self.rings = 0
        self.take(*notices)

    def notify(self, notice):
        self.hear_notice(notice, self.now)
        self.advance(self.now)

    async def run(self, settled):
        raise NotImplementedError

    def ask_line(self, label, on_line):
        def enter(line):
            self._rhythm.hear("enter", self.now)
            on_line(line)

        self.label, self.on_line = label, enter

    def ring(self):
        self.rings += 1

    def rewatch(self):
        raise NotImplementedError

    def size(self):
        return Size(80, 24)

    def take(self, *notices):
        """With no suspense."""
        for notice in notices:
            self.notify(notice)
            self.skip_ahead()

    def hit(self, key):
        """At this very moment."""
        self.hear_key(key, self._rhythm.hear(key, self.now), self.now)

    def press(self, *keys):
        """Each key by itself, with time for it to take effect."""
        for key in keys:
            self.wait(0.6)
            self.hit(key)
        self.wait(0.6)

    def type_keys(self, keys, gap):
        """With `gap` seconds from one to the next, and nothing after the last."""
        for index, key in enumerate(keys):
            self.wait(gap if index else 1)
            self.hit(key)

    def wait(self, seconds):
        self.now += seconds
        self.advance(self.now)

    def rows(self, width=80, height=24, now=0):
        return panels.draw_screen(self.state, width, height, now).rows

    def text(self, *size, now=0):
        return "\n".join("".join(span.text for span in row) for row in self.rows(*size, now=now))

    def prose(self):
        """The text, with its wrapping undone, and without the mat beside the player's rows."""
        lines = self.text().splitlines()
        game = self.view.game
        plan = game and plan_for(80, 24, len(game.seats))
        if plan and not isinstance(self.state.panel, Page):
            lines[plan.dock.y : -1] = [line[plan.dock.x :] for line in lines[plan.dock.y : -1]]
        return " ".join(" ".join(lines).split())


class _Recorded:
    """A line front whose methods give what they wrote."""

    def __init__(self, *notices, hidden=False):
        self.hidings = []
        super().__init__(Keyboard(), watching=False, hidden=hidden, on_hide=self.hidings.append)
        self.sent = []
        self.send = self.sent.append
        self.take(*notices)

    def take(self, *notices):
        self.written = []
        for notice in notices:
            self.notify(notice)
        return self.written

    def type(self, line):
        self.written = []
        self.obey(line)
        return self.written


class Plain(_Recorded, PlainFront):
    def write(self, text):
        self.written.append(text)

    def call_later(self, delay, callback):
        self.to_come = delay, callback


class Stream(_Recorded, JsonFront):
    def write(self, text):
        self.written.append(json.loads(text))


@cache
def roster(seats=3, runners=None):
    """Ana, Ben, Chloé, Dev and so on."""
    return Scribe(0, seats, runners).roster


def started(seats=3, me=1, runners=None, **settings):
    return nt.Started(
        roster(seats, runners), Settings(bytes(16), "T", **settings), me, 1, "a b c d"
    )


def status(table=None, seats=3, **changes):
    mats = tuple(Seat(number, placed=1) for number in range(1, seats + 1))
    table = table or Table(HouseRules(), mats, 1, 1, Phase.STACKING, turn=2)
    return replace(nt.Status(Stage.PLAY, table, (2,), Hand(), 9, False, (), True), **changes)


def opening(*moves, seats=3, hand=None, **settings):
    """Seat 1, asked for one of `moves`, with everyone's first disc down."""
    hand = hand or Hand()
    notices = [started(seats, **settings), ev.Round(1, 1), *map(ev.Placed, range(1, seats + 1))]
    if not moves:
        return [*notices, status(seats=seats, hand=hand)]
    return [*notices, status(seats=seats, hand=hand, waiting=(1,)), nt.Prompt(moves, hand, 1)]


def at_table(*moves, hidden=False, **options):
    return Screen(*opening(*moves, **options), hidden=hidden)


def lobby(*names, me="Ana", **changes):
    """People of `roster`, in this order."""
    people = {player.name: player for player in roster(12).players}
    players = tuple(people[name]._replace(runner=seat) for seat, name in enumerate(names, 1))
    seat = names.index(me) + 1 if me else 0
    return replace(nt.InLobby(Settings(bytes(16), "T"), players, seat, seat == 1), **changes)


def said(seat, name, text):
    keys = {player.name: player.key for player in roster(12).players}
    return nt.Said(seat, name, text, keys[name] if seat else name.encode())
