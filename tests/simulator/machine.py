"""One simulated computer: the real peer and effect runner, on a made-up clock, disk and network."""

from ipaddress import IPv4Address
from random import Random

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.net.addresses import AddressBook, Endpoint, endpoints_of
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Configure
from skull_p2p.peer.effects import Exit
from skull_p2p.peer.gossip import _body
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.peer import Options, Peer
from skull_p2p.runtime.runner import Runner
from skull_p2p.wire.frames import FRAMES
from tests.simulator.disk import Disk
from tests.simulator.guesser import Guesser

PORT = 7585


def make_bot(_level, rng, _past):
    return Guesser(rng)


class Timer:
    """A call that is due later, or as soon after that as its process runs."""

    def __init__(self, when):
        self._when = when
        self.cancelled = False

    def when(self):
        return self._when

    def cancel(self):
        self.cancelled = True


class WatchedRunner(Runner):
    """The real runner, with hooks for watching it, modifying its client and pulling its plug."""

    def __init__(self, machine):
        super().__init__(machine.peer, machine, machine.disk, machine, machine)
        self._machine = machine

    def feed(self, method, *args):
        machine = self._machine
        super().feed(lambda *args: machine.rewrite(machine.on_input(method, args)), *args)

    def _do(self, effect):
        machine = self._machine
        if machine.crash_in is not None and (machine.disk.saved or machine.may_crash_unseated):
            machine.crash_in -= 1
            if machine.crash_in < 0:
                machine.crash(power_cut=machine.rng.random() < 0.5)
                return
        for watcher in machine.watchers:
            watcher(machine, effect)
        super()._do(effect)
        machine.on_effect(effect)


class Machine:
    """It is the runner's loop, network and screen."""

    def __init__(self, sim, name, direct=True, attended=False):
        self.sim = sim
        self.name = name
        self.direct = direct
        self.attended = attended
        self.address = sim.network.new_address()
        self.rng = Random(sim.rng.random())
        self.disk = Disk()
        self.book = AddressBook()
        self.peer = self.runner = self.key = None
        self.notices = []
        self.prompt = None
        self.exit = None
        self.received = []
        self.crash_in = None  # how many more effects are carried out
        self.may_crash_unseated = False
        self.paused_at = None
        self.time_paused = 0.0
        self.clock_counts_sleep = True  # as on Windows. Elsewhere the monotonic clock stands still
        self.woke_at = -1.0
        self._put_off = []
        self.on_notice = lambda notice: None
        self.on_input = lambda method, args: method(*args)
        self.watchers = []  # each sees every effect, just before it is carried out
        self.on_effect = lambda effect: None
        self.rewrite = lambda effects: effects  # how a modified client differs

    def __repr__(self):
        return self.name

    @property
    def game(self):
        return self.peer.evening.game

    @property
    def seat(self):
        return self.game.seat

    @property
    def phase(self):
        return self.peer.evening.phase

    @property
    def hosting(self):
        return self.peer.succession.hosting

    @property
    def settings(self):
        return self.peer.members.settings

    @property
    def is_awake(self):
        return self.peer is not None and self.paused_at is None

    @property
    def endpoint(self):
        return Endpoint(self.address, PORT)

    @property
    def troubles(self):
        return [notice.trouble for notice in self.told(nt.Troubled)]

    @property
    def _time_missed(self):
        return 0.0 if self.clock_counts_sleep else self.time_paused

    def told(self, *kinds):
        return [notice for notice in self.notices if isinstance(notice, kinds)]

    def boot(self, key=None, may_number=False, name=None, password=""):
        key = key or SigningKey.generate(self.rng)
        self.application = Application(name or self.name, key, self.rng, may_number)
        options = Options(
            self.rng, make_bot, int(self.sim.now * 1000), password, self.direct, self.attended
        )
        self.key, self.exit = key.public, None
        self.peer = Peer(self.application, options)
        self.runner = WatchedRunner(self)
        self.publish_address()

    def resume(self, at=None):
        """As `resume` does, or as `join` does once it has reached `at`."""
        own, roster, history = self.disk.recover()
        key = SigningKey(own.secret)
        name = roster.player(roster.seat_of(key.public)).name
        self.boot(key, name=name)
        if at:
            self.book.learn(at.key, [at.endpoint])
        self.runner.feed(self.peer.resume, own, roster, history, at and at.key)

    def publish_address(self):
        packed = (IPv4Address(self.address).packed,)
        self.runner.feed(self.peer.reachable_at, PORT, packed)

    def type(self, command):
        self.runner.command(command)

    def configure(self, **changes):
        self.type(Configure(self.settings._replace(**changes)))

    def send_frame(self, frame, *targets):
        """As a modified client would, beside its real peer."""
        for target in targets:
            self.sim.network.send(self, target.key, FRAMES.encode(frame))

    def signed(self, note):
        """With a serial above any that its real peer has used."""
        gossip, key = self.peer.gossip, self.application.key
        gossip.serial += 1
        note = note._replace(key=key.public, serial=gossip.serial)
        return note._replace(signature=key.sign(_body(note)))

    def tick(self):
        self.runner.feed(self.peer.tick)

    def crash(self, power_cut=False):
        runner, self.peer, self.runner = self.runner, None, None
        self.prompt = self.crash_in = self.paused_at = None
        self._put_off = []
        if runner:
            runner.stop()
        if power_cut:
            self.disk.lose_power(self.rng)
        self.sim.network.unplug(self, silently=power_cut)

    def pause(self):
        if self.is_awake:
            self.paused_at = self.sim.now

    def wake(self):
        if self.paused_at is None:
            return
        self.time_paused += self.sim.now - self.paused_at
        self.paused_at, self.woke_at = None, self.sim.now
        put_off, self._put_off = self._put_off, []
        self.rng.shuffle(put_off)
        for action in put_off:
            self.when_awake(action)

    def when_awake(self, action):
        if self.paused_at is None:
            action()
        else:
            self._put_off.append(action)

    def time(self):
        return self.sim.now - self._time_missed

    def wall_time(self):
        return self.sim.now

    def call_at(self, when, callback):
        def wait():
            self._later(max(when + self._time_missed, self.sim.now + 1e-4), ring)

        def ring():
            if timer.cancelled:
                return
            if self.time() < when - 1e-6:
                wait()  # the clock has stood still meanwhile
            else:
                callback()

        timer = Timer(when)
        wait()
        return timer

    def work(self, job, done):
        if self.disk.delay:
            self._later(self.sim.now + self.disk.delay, lambda: done(job()))
        else:
            done(job())

    def send(self, key, data):
        self.sim.network.send(self, key, data)

    def hang_up(self, key):
        self.sim.network.hang_up(self, key)

    def learn(self, contact):
        self.book.learn(contact.key, endpoints_of(contact))

    def show(self, notice):
        self.notices.append(notice)
        if isinstance(notice, nt.Prompt):
            self.prompt = notice
        elif isinstance(notice, nt.Cancelled | nt.Answered):
            self.prompt = None
        self.on_notice(notice)

    def end(self, ending):
        if self.peer:
            self.exit = Exit(ending)
            self.crash()

    def _later(self, when, action):
        peer = self.peer
        self.sim.at(when, lambda: self.when_awake(lambda: self.peer is peer and action()))
