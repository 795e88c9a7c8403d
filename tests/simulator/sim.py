"""Real peers joined in memory, under a seeded clock. One seed gives one run, every time."""

import heapq
from itertools import count
from random import Random

from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Over
from skull_p2p.rules.moves import Bid
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Wish
from skull_p2p.wire.settings import Settings
from tests.scribe import NAMES
from tests.simulator.machine import Machine
from tests.simulator.network import Network


class Sim:
    """The clock, the machines and the network."""

    def __init__(self, seed=0):
        self.rng = Random(seed)
        self.now = 0.0
        self.machines = []
        self._events = []
        self._order = count()
        self.network = Network(self)

    @property
    def running(self):
        return [machine for machine in self.machines if machine.peer]

    def at(self, when, action):
        heapq.heappush(self._events, (when, next(self._order), action))

    def after(self, delay, action):
        self.at(self.now + delay, action)

    def until(self, condition, within=300):
        """Run until `condition()` holds. False if it has not after `within` simulated seconds."""
        end = self.now + within
        while not condition():
            if self._events[0][0] > end:
                self.now = end
                return False
            self.now, _, action = heapq.heappop(self._events)
            action()
        return True

    def wait(self, seconds):
        self.until(lambda: False, seconds)

    def add(self, name=None, direct=True, attended=False):
        self.machines.append(Machine(self, name or NAMES[len(self.machines)], direct, attended))
        return self.machines[-1]

    def host(self, bots=0, machine=None, password="", **settings):
        machine = machine or self.add()
        machine.boot(password=password)
        chosen = Settings(
            self.rng.randbytes(16), "Ana's table", **{"bot_ms": 50, "bot_level": "easy", **settings}
        )
        machine.runner.feed(machine.peer.open_table, chosen, bots)
        return machine

    def join(
        self,
        name=None,
        watch=False,
        direct=True,
        at=None,
        may_number=False,
        machine=None,
        wait=0.1,
        password="",
    ):
        machine, at = machine or self.add(name, direct), at or self.machines[0]
        machine.boot(may_number=may_number, password=password)
        self.call(machine, at, watch)
        if wait:
            self.wait(wait)
        return machine

    def call(self, machine, at, watch=False):
        machine.book.learn(at.key, [at.endpoint])
        machine.runner.feed(machine.peer.join, at.key, Wish.WATCH if watch else Wish.SEAT)
        if at.is_awake and at is not machine and self.network.can_call(machine, at):
            self.network.connect(machine, at)

    def table(self, people=3, bots=0, **settings):
        """A started game, with everyone linked and asked for their first disc."""
        self.host(bots, players=people + bots, **settings)
        for _ in range(people - 1):
            self.join()
        self.until(lambda: all(machine.game for machine in self.machines), 2 * limits.READING)
        self.wait(1.5)
        return list(self.machines)

    def autoplay(self, *machines, pace=0.05):
        for machine in machines or self.machines:
            machine.on_notice = lambda notice, machine=machine: self._think(machine, notice, pace)
            self._think(machine, machine.prompt, pace)

    def finish(self, *machines):
        """Play at random until each of `machines` has seen one more game end."""
        machines = machines or self.running
        before = [len(machine.told(Over)) for machine in machines]
        self.autoplay(*machines)
        assert self.until(
            lambda: all(
                m.game and m.game.ended and len(m.told(Over)) > n
                for m, n in zip(machines, before, strict=True)
            )
        )
        for machine in machines:
            machine.on_notice = lambda notice: None

    def _think(self, machine, notice, pace):
        def move():
            if machine.prompt is notice and machine.is_awake:
                # Mostly the lowest bid, or every challenge would fail and games would drag on.
                low = [each for each in notice.moves if isinstance(each, Bid)][:1]
                modest = [*low, *(each for each in notice.moves if not isinstance(each, Bid))]
                machine.type(
                    machine.rng.choice(modest if machine.rng.random() < 0.85 else notice.moves)
                )

        if isinstance(notice, nt.Prompt):
            self.after(machine.rng.expovariate(1 / pace), move)
