"""People at a simulated table, with the judges who watch them. An evening, seeded or directed, is played on one."""

from collections import Counter

from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from tests.scribe import NAMES
from tests.simulator.checks import Checks
from tests.simulator.guest_book import GuestBook
from tests.simulator.hostile import Hostile
from tests.simulator.person import Person, Sees
from tests.simulator.properties import Properties
from tests.simulator.witness import Witness


class Party:
    """It begins in the first lobby."""

    def __init__(self, sim, guests, role=None, scripts=0, bots=0, **settings):
        """`role` is Mal's, if he comes. `scripts` is the share of computers with no person at them."""
        self.sim, self.rng, self.role = sim, sim.rng, role
        self.tally = Counter()
        self.check = Checks()
        self.people = []
        self.witness = Witness()
        self.mal = Person(sim.add("Mal")) if role else None
        self.hostile = Hostile(self.mal.machine) if role else None
        self.book = GuestBook(self.check, self.hostile.keys if role else set())
        self.properties = Properties(sim, self.check, self.witness, self.hostile, self.book)
        self._scripts = scripts
        self._passwords = {}  # as each host has told their friends, by lock
        if role:
            self.mal.machine.watchers.append(self.witness.see)
            self.hostile.spare.watchers.append(self.witness.see)
            self.mo = Person(self.hostile.spare)
            self.hostile.on_frame = self.book.see_hostile

        host = self.mal if role == "host" else self.new_person()
        sim.host(bots, machine=host.machine, **settings)
        self.book.let_in.add(host.machine.key)
        guests = [self.new_person() for _ in range(guests)]
        if role == "guest":
            guests.insert(self.rng.randint(0, len(guests)), self.mal)
        if role == "host":
            self.hostile.keys.add(host.machine.key)
        for guest in guests:
            sim.join(machine=guest.machine, at=host.machine, wait=0)
            if guest is self.mal:
                self.hostile.keys.add(guest.machine.key)
            sim.wait(0.1)
        if role == "stranger":
            self.mal.machine.boot()
            self.hostile.keys.add(self.mal.machine.key)
        sim.wait(1)

    @property
    def awake(self):
        return [person for person in self.people if person.machine.is_awake]

    @property
    def everyone(self):
        hostile = [self.mal] * (self.role != "stranger") + [self.mo] if self.role else []
        return [*self.people, *hostile]

    def new_person(self, only_watches=False):
        machine = self.sim.add(NAMES[len(self.people)], attended=self.rng.random() >= self._scripts)
        machine.may_crash_unseated = True
        machine.watchers.append(self.witness.see)
        person = Person(machine, only_watches)
        self.people.append(person)
        self.witness.honest.append(machine)
        self.properties.watch(person)
        return person

    def host_in_a_lobby(self):
        hosts = [p for p in self.awake if p.sees is Sees.LOBBY and p.notice.hosting]
        return self.rng.choice(hosts) if hosts else None

    def answer_the_door(self, person):
        person.answer_the_door(
            lambda key: key not in self.book.hostile_keys or person not in self.people
        )

    def set_password(self, host, password):
        host.type(commands.SetPassword(password))
        if host.machine.peer:
            self._passwords[host.machine.settings.lock] = password

    def come_back(self, person):
        """By `join`, at whoever announces the table, or now and then by `resume`."""
        machine, network = person.machine, self.sim.network
        if machine.peer or person.goes_home:
            return False
        tables = [
            m for m in self.sim.running if network.can_call(machine, m) and m.peer.policy.sign()
        ]
        tables = [m for m in tables if self.role == "host" or m.key not in self.book.hostile_keys]
        at = self.rng.choice(tables) if tables else None
        if machine.disk.kept_seat:
            at = at if self.rng.random() < 0.6 else None
            person.sit_down(asking=at is not None)
            machine.resume(at)
            # A toss that is resumed leads to the lobby.
            person.has_asked |= bool(machine.peer) and machine.peer.evening.is_asking
        elif at and machine.key in self.book.kicked and self.rng.random() < 0.5:
            self.call_again_with_the_same_key(person, at)
        elif at:
            person.sit_down(asking=True)
            password = self._passwords.get(at.settings.lock, "") if self.rng.random() < 0.9 else ""
            self.sim.join(
                None, person.only_watches, at=at, machine=machine, wait=0, password=password
            )
        return machine.peer is not None

    def call_again_with_the_same_key(self, person, at):
        """As someone who was kicked could, with a modified client."""
        machine = person.machine
        person.sit_down(asking=True)
        self.book.see_forgetting(machine)
        machine.boot(machine.application.key)
        self.sim.call(machine, at, person.only_watches)

    def judge_the_games(self):
        """Gives the evening's tally."""
        self.tally += self.witness.check(self.book.hostile_keys)
        judges = self.witness.referees.values()
        self.tally["games finished"] = sum(judge.final is not None for judge in judges)
        self.tally["tosses broken"] = sum(judge.best.length < 2 for judge in judges)
        self.tally["hand-overs"] = sum(len(p.machine.told(nt.LobbyMoved)) for p in self.people)
        self.tally["locks, doors and kicks undone or excused"] = len(self.book.undone)
        self.tally["evenings in which a hostile host could undo them all"] = (
            self.book.has_hostile_host
        )
        return self.tally + self.check.counts
