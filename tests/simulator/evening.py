"""One seeded evening: several games, with bad luck in every phase, and sometimes a hostile client.

python -m tests.simulator.evening --evenings 2000        # many seeds
python -m tests.simulator.evening --first 1234           # repeat one

Storms and calms take turns. `properties.py` and `witness.py` judge every moment. What must hold
only once the network is whole is judged here, in each calm.
"""

import argparse
import time
from collections import Counter
from functools import partial
from itertools import combinations

from skull_p2p.ledger.records import MAX_VOTES
from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from skull_p2p.peer.routing import EveningPhase, Role
from skull_p2p.wire import limits
from skull_p2p.wire.names import first_hand
from skull_p2p.wire.settings import Watchers
from tests.scribe import NAMES
from tests.simulator.guest_book import GuestBook
from tests.simulator.hostile import Hostile
from tests.simulator.person import Person, Sees
from tests.simulator.properties import Properties
from tests.simulator.sim import Sim
from tests.simulator.witness import Witness, run_seeds

_CALMS = 3
_MOST_PEOPLE = 7
_PASSWORDS = ("swordfish", "open sesame", "rosebud")


class Evening:
    """The people, their luck, and the checks of a calm."""

    def __init__(self, seed, often=""):
        """`often` names a kind of bad luck that is to come far more than the others."""
        self._often = often
        self.sim = sim = Sim(seed)
        self.rng = rng = sim.rng
        self.tally = Counter()
        self.people = []
        self.witness = Witness()
        sim.network.delay = rng.choice([0.002, 0.002, 0.02, 0.1])
        self.role = rng.choice([None, None, None, "host", "guest", "stranger"])
        self.mal = Person(sim.add("Mal")) if self.role else None
        self.hostile = Hostile(self.mal.machine) if self.mal else None
        self.book = GuestBook(None, self.hostile.keys if self.hostile else set())
        self.properties = Properties(sim, self.witness, self.hostile, self.book)
        self._scripts = rng.choice([0, 0, 0.3, 1])  # the share of computers with no person at them
        self._passwords = {}  # as each host has told their friends, by lock
        if self.mal:
            self.mal.machine.watchers.append(self.witness.see)
            self.hostile.spare.watchers.append(self.witness.see)
            self.mo = Person(self.hostile.spare)
            self.hostile.on_frame = self.book.see_hostile

        host = self.mal if self.role == "host" else self._new_person()
        watchers = Watchers.YES if rng.random() > 0.15 else Watchers.NO
        settings = {"direct": int(rng.random() > 0.1), "watchers": watchers}
        sim.host(rng.choice([0, 0, 1]), machine=host.machine, **settings)
        self.book.let_in.add(host.machine.key)
        guests = [self._new_person() for _ in range(rng.choice([1, 2, 2, 3, 3]))]
        if self.role == "guest":
            guests.insert(rng.randint(0, len(guests)), self.mal)
        if self.role == "host":
            self.hostile.keys.add(host.machine.key)
        for guest in guests:
            sim.join(machine=guest.machine, at=host.machine, wait=0)
            if guest is self.mal:
                self.hostile.keys.add(guest.machine.key)
            sim.wait(0.1)
        if self.role == "stranger":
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

    def run(self):
        for _ in range(_CALMS):
            for _ in range(self.rng.randint(2, 25)):
                self._live()
                self._have_trouble()
                self.sim.wait(self.rng.choice([0.01, 0.1, 0.5, 0.5, 2, 5]) * self.rng.random())
            self._calm()
        self.tally += self.witness.check(self.hostile.keys if self.hostile else set())
        judges = self.witness.referees.values()
        self.tally["games finished"] = sum(judge.final is not None for judge in judges)
        self.tally["tosses broken"] = sum(judge.best.length < 2 for judge in judges)
        self.tally["hand-overs"] = sum(len(p.machine.told(nt.LobbyMoved)) for p in self.people)
        self.tally[f"evenings with a hostile {self.role}" if self.role else "honest evenings"] = 1
        return self.tally

    def _new_person(self, only_watches=False):
        direct, attended = self.rng.random() > 0.05, self.rng.random() >= self._scripts
        machine = self.sim.add(NAMES[len(self.people)], direct, attended)
        machine.may_crash_unseated = True
        machine.watchers.append(self.witness.see)
        person = Person(machine, only_watches)
        self.people.append(person)
        self.witness.honest.append(machine)
        self.properties.watch(person)
        return person

    def _live(self):
        """What people do when nothing goes wrong."""
        for person in self.everyone:
            person.play()
            if self.rng.random() < 0.4:
                self._answer_the_door(person)
            if self.rng.random() < 0.5:
                person.ask_for_rematch()
            if self.rng.random() < 0.3:
                person.start_if_host()
            if self.rng.random() < 0.1:
                person.type(commands.Say("hello"))
            if self.rng.random() < 0.15 and person.tinker():
                self.tally["things changed or shown"] += 1

    def _answer_the_door(self, person):
        person.answer_the_door(
            lambda key: key not in self.book.hostile_keys or person not in self.people
        )

    def _have_trouble(self):
        troubles = [self._partition, self._cut_link, self._firewall, self._heal, self._heal]
        troubles += [self._pause, self._pause, self._slow_disk, self._move, self._move_all]
        troubles += [self._crash, self._quit, self._leave, self._come_back, self._come_back]
        troubles += [self._arrive, self._poll, self._poll, self._add_bot]
        troubles += [self._kick, self._lock, self._lock, self._sleep_through_a_change]
        troubles += [self._race_for_a_name]
        if self.hostile:
            troubles += [self._pester] * 10 + [self._spoil, self._new_key, self._stand_in]
        troubles += [each for each in troubles if each.__name__ == f"_{self._often}"] * 8
        trouble = self.rng.choice(troubles)
        if trouble(self.rng.choice(self.people)) is not False:
            self.tally[trouble.__name__.strip("_").replace("_", " ")] += 1

    def _partition(self, _):
        machines = self.sim.machines
        some = self.rng.sample(machines, self.rng.randint(1, len(machines) - 1))
        self.sim.network.partition(some, [each for each in machines if each not in some])

    def _cut_link(self, person):
        self.sim.network.partition([person.machine], [self.rng.choice(self.sim.machines)])

    def _firewall(self, person):
        self.sim.network.firewalled.add(person.machine)

    def _heal(self, _):
        self.sim.network.heal()

    def _pause(self, person):
        person.machine.pause()
        self.sim.after(self.rng.choice([1, 3, 8, 33, 70]), person.machine.wake)

    def _slow_disk(self, person):
        person.machine.disk.delay = self.rng.choice([0.05, 0.6, 5])

    def _move(self, person):
        self.sim.network.move(person.machine)

    def _move_all(self, _):
        for machine in self.sim.machines:
            self.sim.network.move(machine)

    def _crash(self, person):
        person.machine.crash_in = self.rng.randrange(40)

    def _quit(self, person):
        person.goes_home = self.rng.random() < 0.3
        person.type(commands.StepAway())

    def _leave(self, person):
        person.type(commands.GiveUp())

    def _come_back(self, person):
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
        elif at:
            person.sit_down(asking=True)
            password = self._passwords.get(at.settings.lock, "") if self.rng.random() < 0.9 else ""
            self.sim.join(
                None, person.only_watches, at=at, machine=machine, wait=0, password=password
            )
        return machine.peer is not None

    def _arrive(self, _):
        if len(self.people) >= _MOST_PEOPLE:
            return False
        return self._come_back(self._new_person(only_watches=self.rng.random() < 0.3))

    def _poll(self, victim):
        for person in self.everyone:
            if person.is_seated and self.rng.random() < 0.9:
                seat = person.game.seat_of(victim.machine.key)
                person.drop(person.away or {seat})

    def _add_bot(self, person):
        if person.sees is Sees.LOBBY and len(person.notice.players) < 5:
            person.type(commands.AddBot())

    def _host_in_a_lobby(self):
        hosts = [p for p in self.awake if p.sees is Sees.LOBBY and p.notice.hosting]
        return self.rng.choice(hosts) if hosts else None

    def _kick(self, _):
        """Mal if he is there, and now and then a friend."""
        host = self._host_in_a_lobby()
        seated = [player.key for player in host.notice.players[1:]] if host else []
        hostile = [key for key in seated if key in self.book.hostile_keys]
        if not hostile and (not seated or self.rng.random() < 0.5):
            return False
        host.type(commands.Kick(self.rng.choice(hostile or seated)))
        return True

    def _lock(self, _):
        host = self._host_in_a_lobby()
        if not host:
            return False
        password = self.rng.choice([*_PASSWORDS, *_PASSWORDS, ""])
        host.type(commands.SetPassword(password))
        if host.machine.peer:
            self._passwords[host.machine.settings.lock] = password
        return True

    def _sleep_through_a_change(self, _):
        """The host's laptop sleeps, a stand-in changes the table, and a newcomer meets the host waking."""
        host = self._host_in_a_lobby()
        if not host:
            return False
        host.machine.pause()
        self.sim.wait(limits.SILENCE + limits.HOST_GRACE)
        self.rng.choice([self._kick, self._lock, self._lock, self._arrive])(None)
        self._live()
        self.sim.wait(self.rng.choice([0.01, 1]))
        host.machine.wake()
        self.rng.choice([self._arrive, self._crash, self._heal])(host)
        return True

    def _race_for_a_name(self, _):
        name = self.rng.choice(["Kit", "Zed"])
        seated = [p for p in self.awake if p.sees is Sees.LOBBY and p.notice.seat]
        for person in seated:
            person.type(commands.Rename(name))
        return len(seated) > 1

    def _new_key(self, _):
        self.hostile.try_a_new_key()

    def _stand_in(self, _):
        self.hostile.stand_in()

    def _pester(self, _):
        if self.role == "stranger":
            self.hostile.call_everyone()
        self.hostile.pester()

    def _spoil(self, leaver):
        """Votes come fastest while someone's `leave` is pending."""
        if not self.mal.is_seated:
            return False
        if self.rng.random() < 0.5:
            leaver.type(commands.GiveUp())
        self.hostile.spoil_votes(self.rng.choice([5, 250]))
        return True

    def _calm(self):
        """The network is whole and every computer is well. Nobody starts a game until it is judged."""
        sim = self.sim
        sim.network.heal()
        for person in self.people:
            person.plays = False
            person.machine.wake()
            person.machine.disk.delay, person.machine.crash_in = 0, None
            if person.is_seated and person.is_on_auto:
                person.type(commands.Auto())
        sim.wait(5)
        if self.role == "stranger":
            self.hostile.take_every_seat()
            sim.wait(0.5)
        for person in self.people:
            self._come_back(person)
            if self.rng.random() < 0.7:
                person.ask_for_rematch()
        self._wait_for_one_table()
        # A toss that was under way has to run into its own limit first.
        if sim.until(lambda: not self._is_tossing(), 10) and self._toss_broke_since(sim.now - 10):
            self._wait_for_one_table()
        self._check_nobody_waits_in_silence()
        self._check_the_majority_can_drop()
        if not self._has_hostile_host():
            self._check_one_lobby()
            self._check_later_members_change_nothing()
        for person in self.people:
            person.plays = True
        self._play_out()
        if not self._has_hostile_host():
            self._check_one_lobby()
            self._check_the_next_game_seats_them()

    def _wait_for_one_table(self):
        """A hand-over takes two graces at the worst. Hosts answer their doors meanwhile."""
        for _ in range(6):
            for person in self.everyone:
                self._answer_the_door(person)
            before = dict(self.book.tables), dict(self.book.host_of)
            self.sim.wait(limits.TAKING_STOCK + 1)
            hosts = {self.book.host_of.get(person.machine.key) for person in self.awake}
            is_answered = not any(person.knocks or person.question for person in self.awake)
            is_one = hosts == {person.machine.key for person in self._hosts()} and len(hosts) == 1
            is_one &= all(
                person.machine.key in self._listed_by_a_host() for person in self._askers()
            )
            if is_one and is_answered and before == (self.book.tables, self.book.host_of):
                return

    def _listed_by_a_host(self):
        return {key for host in self._hosts() for key in host.machine.peer.members.keys}

    def _is_tossing(self):
        return any(person.machine.phase is EveningPhase.TOSS for person in self.awake)

    def _toss_broke_since(self, when):
        return any(person.toss_broke_at > when for person in self.people)

    def _has_hostile_host(self):
        """A host can always keep people waiting, or send them away."""
        return self.book.has_hostile_host

    def _check_later_members_change_nothing(self):
        """With an honest host in everyone's reach, the hostile try all that they have."""
        host = self._host_in_a_lobby()
        if not self.hostile or not host or len(self._hosts()) > 1:
            return
        tables = self.book.tables

        def how_things_stand():
            table = tables.get(host.machine.key)
            friends = [m.key for m in table.members if m.key not in self.hostile.keys and m.played]
            screens = [(self.book.host_of.get(p.machine.key), p.machine.exit) for p in here]
            # Anyone may change their own name, so wins are compared by game and key.
            scores = [[*dict(each.games)] for p in here for each in p.machine.told(nt.Wins)[-1:]]
            wins = [(win.game, win.key) for win in table.wins]
            return table.settings, table.bars, wins, table.game, friends, screens, scores

        def links():
            ends = self.sim.network.ends
            return {end for (owner, _), end in ends.items() if owner is host.machine}

        here = [p for p in self.awake if self.book.host_of.get(p.machine.key) == host.machine.key]
        # A member who has only just come back may have stood in, and so is not quite ignored.
        before = links()
        self.sim.wait(limits.TAKING_STOCK + 1)
        if host.machine.key not in tables or not before >= links() or not self._host_in_a_lobby():
            return
        if not all(
            (host.machine, m.key) in self.sim.network.ends for m in self._hostile_members(host)
        ):
            return
        here = [p for p in here if p.machine.peer and p.sees is Sees.LOBBY]
        stood = how_things_stand()
        for _ in range(6):
            self.hostile.pester()
            self.sim.wait(1)
        if not self._has_hostile_host():
            assert how_things_stand() == stood, "11: a later member changed the table"
            self.tally["attacks on a table with its host in reach"] += 1

    def _hostile_members(self, host):
        members = self.book.tables[host.machine.key].members
        return [each for each in members if each.key == self.mal.machine.key]

    def _hosts(self):
        """As `join` would find them."""
        signs = {person: person.machine.peer.policy.sign() for person in self.awake}
        return [person for person, sign in signs.items() if sign and sign.hosting]

    def _check_nobody_waits_in_silence(self):
        fitting = {
            EveningPhase.JOINING: (Sees.NO_LOBBY,),
            EveningPhase.LOBBY: (Sees.LOBBY, Sees.NO_LOBBY),
            EveningPhase.TOSS: (Sees.TOSS, Sees.NO_LOBBY),
            EveningPhase.PLAYING: (Sees.GAME,),
            EveningPhase.WATCHING: (Sees.GAME, Sees.TOSS, Sees.NO_LOBBY),
            EveningPhase.FINISHED: (Sees.RESULT,),
        }

        def is_silent(person):
            if person.sees not in fitting.get(person.machine.phase, Sees):
                return True
            status = person.notice
            return person.sees is Sees.GAME and not (
                status and (status.waiting or status.stuck or status.table.winner)
            )

        # A change may be under way at this very moment, but no screen stays behind for long.
        for person in self.awake:
            is_told = self.sim.until(lambda p=person: not p.machine.peer or not is_silent(p), 3)
            assert is_told, f"6: {person} waits in silence, in phase {person.machine.phase}"
            is_told = self.sim.until(lambda p=person: not self._unlinked_in_silence(p), 7)
            assert is_told, f"16: {person} depends on the host, and is not told"

    def _unlinked_in_silence(self, person):
        machine = person.machine
        is_seated = machine.peer and person.sees is Sees.LOBBY and person.notice.seat
        if not is_seated or not person.notice.settings.direct or not machine.direct:
            return False
        players = person.notice.players
        others = [p for seat, p in enumerate(players, 1) if p.runner == seat != person.notice.seat]
        unlinked = [p.name for p in others if (machine, p.key) not in self.sim.network.ends]
        return not set(unlinked) <= set(person.indirect)

    def _check_the_majority_can_drop(self):
        if not self.mal or not self.mal.machine.peer:
            return
        for roster, players in self._games_on().items():
            judge, seat = self.witness.referees[roster.game], roster.seat_of(self.mal.machine.key)
            best = judge.best
            if not seat:
                continue
            players = [person for person in players if person.seat in best.position.staying]
            stay = frozenset(person.seat for person in players)
            is_possible = judge.is_majority(best, stay) and best.position.can_go_on_with(stay)
            # With no direct links, everything goes through the host, who need not pass it on.
            is_linked = all(
                a.machine.key in b.machine.peer.links
                for a in players
                for b in players
                if a is not b
            )
            if (
                seat in best.position.staying
                and is_possible
                and is_linked
                and self.rng.random() < 0.7
            ):
                self.hostile.spoil_votes(MAX_VOTES)
                self.sim.wait(self.rng.choice([0, 4 * MAX_VOTES * self.sim.network.delay]))
                for _ in range(2):
                    for person in players:
                        person.drop(best.position.staying - judge.leavers(best) - stay)
                    self.sim.wait(5)
                is_gone = seat not in judge.best.position.voters or judge.best.position.over
                assert is_gone or judge.faults, "3: a majority could not drop a spoiler"
                self.tally["spoilers dropped"] += 1

    def _games_on(self):
        """Each game with an honest person seated in it, and those people."""
        games = {}
        for person in self.awake:
            if person.is_seated and person.machine.phase is EveningPhase.PLAYING:
                games.setdefault(person.game, []).append(person)
        return games

    def _askers(self):
        """Who waits for the next game, and has been shown the table."""
        waiting = [p for p in self.awake if p.has_asked and not p.is_seated]
        return [p for p in waiting if p.machine.phase is not EveningPhase.JOINING]

    def _check_one_lobby(self):
        hosts = self._hosts()
        for host in hosts:
            # Someone with no links has told nobody whom they take for the host.
            named = self.book.host_of.get(host.machine.key)
            is_heard = any(link.role is not Role.STRANGER for link in host.machine.peer.links)
            assert named == host.machine.key or not is_heard, f"18: {host}'s sign claims the table"
        if len(hosts) > 1:
            self._check_they_are_strangers(hosts)
            self.tally["calms with two hosts who are not each other's members"] += 1
            return
        askers = [person for person in self._askers() if person.sees is not Sees.RESULT]
        in_lobby = [person for person in askers if person.sees is Sees.LOBBY]
        lobbies = {person.notice.players for person in in_lobby}
        assert len(lobbies) <= 1, f"13: the table has {len(lobbies)} lobbies: {in_lobby}"
        for person in in_lobby:
            is_placed = person.notice.seat or person.only_watches
            assert is_placed, f"5: {person} has no seat in the lobby"
            self._check_the_score(person)
        for players in lobbies:
            asked = {person.machine.key for person in self._askers()}
            honest = {person.machine.key for person in self.people}
            seated = {player.key for player in players} & honest
            assert seated <= asked, "5: a lobby holds someone who did not ask"
        for person in askers:
            is_kept_out = person.sees is Sees.NO_LOBBY and person.notice.delay is nt.Delay.GAME_ON
            # Someone who only watches can't host, and may know nobody who is still there.
            is_alone = person.only_watches and not self._is_listed_by(hosts, person)
            is_somewhere = person.sees in (Sees.LOBBY, Sees.GAME) or is_kept_out or is_alone
            assert is_somewhere, f"13: {person} is nowhere: {person.notice}"

    def _is_listed_by(self, hosts, person):
        tables = [self.book.tables.get(host.machine.key) for host in hosts]
        return any(table and table.member(person.machine.key) for table in tables)

    def _check_they_are_strangers(self, hosts):
        """Two hosts stay apart only if one has been shut out, or if neither was told of the other."""
        for first, second in combinations(hosts, 2):
            is_shut_out = any(
                p.is_locked_out or p.machine.key in self.book.kicked for p in (first, second)
            )
            is_listed = self._is_listed_by([first], second) or self._is_listed_by([second], first)
            assert is_shut_out or self.hostile or not is_listed, (
                f"13: {first} and {second} both host"
            )

    def _check_the_score(self, person):
        names = {player.key: player.name for player in person.notice.players}
        for wins in person.machine.told(nt.Wins)[-1:]:
            for game, name in wins.games:
                judge = self.witness.referees.get(game)
                if judge and judge.final and not self.hostile:
                    seat = first_hand(judge.roster.players, judge.final.position.table.winner)
                    winner = judge.roster.player(seat)
                    assert names.get(winner.key, name) == name, "17: a win did not follow its key"

    def _play_out(self):
        """Every game ends, unless too few of its people are left to go on."""
        for _ in range(40):
            for person in self.everyone:
                person.play()
                person.drop(person.away)
                self._answer_the_door(person)
                if person.is_left_behind:
                    person.ask_for_rematch()
            if all(
                self._is_shelved(roster, players) for roster, players in self._games_on().items()
            ):
                break
            self.sim.wait(3)
        else:
            # A drop needs everyone who would stay, and so a hostile seat can keep a game waiting.
            is_spoilt = any(
                r.seat_of(key) for r in self._games_on() for key in self.book.hostile_keys
            )
            assert is_spoilt or self._has_hostile_host(), (
                f"a healed table did not finish: {self._games_on()}"
            )
        self._wait_for_one_table()

    def _is_shelved(self, roster, players):
        judge = players[0].machine.game.referee
        # Check 23: someone whom an unconfirmed drop has left out can't vote.
        stay = frozenset(person.seat for person in players) & judge.best.position.staying
        return not (
            judge.is_majority(judge.best, stay) and judge.best.position.can_go_on_with(stay)
        )

    def _check_the_next_game_seats_them(self):
        askers = [p for p in self._askers() if p.sees is Sees.LOBBY and not p.only_watches]
        hosts = [person for person in askers if person.notice.hosting]
        if len(self._hosts()) != 1 or not hosts or self.hostile or self.rng.random() < 0.3:
            return
        hosts[0].start_if_host()
        self.sim.wait(3 + limits.READING)
        assert {person.game for person in askers} == {hosts[0].game}, "5: someone was left out"
        assert all(person.seat for person in askers), "5: someone was left out"


def evenings(seeds, often=""):
    return run_seeds(partial(Evening, often=often), seeds, "tests.simulator.evening")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--evenings", type=int, default=1)
    args = parser.parse_args()
    began = time.monotonic()
    tally = evenings(range(args.first, args.first + args.evenings))
    print(dict(sorted(tally.items())), f"in {time.monotonic() - began:.0f} s")
