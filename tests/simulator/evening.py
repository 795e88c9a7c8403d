"""One seeded evening: several games, with bad luck in every phase, and sometimes a hostile client.

python -m tests.simulator.evening --evenings 2000        # many seeds, on every core
python -m tests.simulator.evening --first 1234           # repeat one

Storms and calms take turns. `properties.py`, `guest_book.py` and `witness.py` judge every moment, and `calm.py` what
must hold only once the network is whole. A run prints how often each check was made. A run of several evenings fails
if some property was never put to the test.
"""

import argparse
import sys
import time
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from skull_p2p.peer import commands
from skull_p2p.wire import limits
from skull_p2p.wire.settings import Watchers
from tests.simulator import checks
from tests.simulator.calm import Calm
from tests.simulator.party import Party
from tests.simulator.person import Sees
from tests.simulator.sim import Sim
from tests.simulator.witness import run_seeds

_CALMS = 3
_MOST_PEOPLE = 7
_PASSWORDS = ("swordfish", "open sesame", "rosebud")


class Evening(Party):
    """A party whose people and luck are drawn from a seed."""

    def __init__(self, seed):
        sim = Sim(seed)
        rng = sim.rng
        sim.network.delay = rng.choice([0.002, 0.002, 0.02, 0.1])
        super().__init__(
            sim,
            guests=rng.choice([1, 2, 2, 3, 3]),
            role=rng.choice([None, None, None, "host", "guest", "stranger"]),
            scripts=rng.choice([0, 0, 0.3, 1]),
            bots=rng.choice([0, 0, 1]),
            direct=int(rng.random() > 0.1),
            watchers=Watchers.YES if rng.random() > 0.15 else Watchers.NO,
            match=rng.choice([0, 2]),
        )

    def run(self):
        for calm in range(1, _CALMS + 1):
            for _ in range(self.rng.randint(2, 25)):
                self._live()
                self._have_trouble()
                self.sim.wait(self.rng.choice([0.01, 0.1, 0.5, 0.5, 2, 5]) * self.rng.random())
            Calm(self, kills_the_host=self.rng.random() < 0.25).run(is_last=calm == _CALMS)
        self.tally[f"evenings with a hostile {self.role}" if self.role else "honest evenings"] = 1
        return self.judge_the_games()

    def new_person(self, only_watches=False):
        person = super().new_person(only_watches)
        person.machine.direct = self.rng.random() > 0.05
        person.machine.clock_counts_sleep = self.rng.random() < 0.5
        return person

    def _live(self):
        """What people do when nothing goes wrong."""
        for person in self.everyone:
            person.play()
            if self.rng.random() < 0.4:
                self.answer_the_door(person)
            if self.rng.random() < 0.5:
                person.ask_for_rematch()
            if self.rng.random() < 0.5:
                person.go_back_if_awaited()
            if self.rng.random() < 0.3:
                person.start_if_host()
            if self.rng.random() < 0.1:
                person.type(commands.Say("hello"))
            if self.rng.random() < 0.15 and person.tinker():
                self.tally["things changed or shown"] += 1

    def _have_trouble(self):
        troubles = [self._partition, self._cut_link, self._firewall, self._heal, self._heal]
        troubles += [self._pause, self._pause, self._slow_disk, self._move, self._move_all]
        troubles += [self._crash, self._quit, self._leave, self._come_back, self._come_back]
        troubles += [self._arrive, self._poll, self._poll, self._add_bot]
        troubles += [self._kick, self._lock, self._lock, self._sleep_through_a_change]
        troubles += [self._race_for_a_name, self._linger, self._leave_a_toss, self._unkick]
        if self.hostile:
            troubles += [self._pester] * 10 + [self._spoil, self._new_key, self._stand_in]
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
        return self.come_back(person)

    def _arrive(self, _):
        if len(self.people) >= _MOST_PEOPLE:
            return False
        return self.come_back(self.new_person(only_watches=self.rng.random() < 0.3))

    def _poll(self, victim):
        for person in self.everyone:
            if person.is_seated and self.rng.random() < 0.9:
                seat = person.game.seat_of(victim.machine.key)
                person.drop(person.away or {seat})

    def _add_bot(self, person):
        if person.sees is Sees.LOBBY and len(person.notice.players) < 5:
            person.type(commands.AddBot())

    def _kick(self, _):
        """Mal if he is there, and otherwise a friend, seated or not."""
        host = self.host_in_a_lobby()
        if not host:
            return False
        unseated = (*host.unseated.watching, *host.unseated.listening, *host.unseated.others)
        keys = [each.key for each in (*host.notice.players[1:], *unseated)]
        hostile = [key for key in keys if key in self.book.hostile_keys]
        if not hostile and not keys:
            return False
        host.type(commands.Kick(self.rng.choice(hostile or keys)))
        return True

    def _lock(self, _):
        host = self.host_in_a_lobby()
        if not host:
            return False
        password = self.rng.choice([*_PASSWORDS, *_PASSWORDS, ""])
        self.set_password(host, password)
        return True

    def _sleep_through_a_change(self, _):
        """The host's laptop sleeps, a stand-in changes the table, and a newcomer meets the host waking."""
        host = self.host_in_a_lobby()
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

    def _unkick(self, _):
        host = self.host_in_a_lobby()
        if not host or not host.notice.barred:
            return False
        host.type(commands.Unkick(self.rng.choice(host.notice.barred)))
        return True

    def _linger(self, idler):
        """One person stays on the result for over a minute, and the others ask for the next game."""
        if idler.sees is not Sees.RESULT:
            return False
        for person in self.people:
            if person is not idler:
                person.ask_for_rematch()
        self.sim.wait(limits.LINGERING + 5)
        return True

    def _leave_a_toss(self, leaver):
        """A toss is over in a moment, so other luck seldom falls in one."""
        host = self.host_in_a_lobby()
        if not host or not leaver.machine.is_awake:
            return False
        host.start_if_host()
        if not self.sim.until(leaver.is_between_reveal_and_game, limits.READING + 1):
            return False
        self.rng.choice([self._leave, self._quit, self._partition, self._pause])(leaver)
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


def evenings(seeds):
    return run_seeds(Evening, seeds, "tests.simulator.evening")


def _one_evening(seed):
    """Its tally, and what went wrong if anything did."""
    try:
        return evenings([seed]), ""
    except Exception:  # noqa: BLE001 (one seed's failure must not hide the next one's)
        return Counter({"evenings that failed": 1}), traceback.format_exc()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--evenings", type=int, default=1)
    args = parser.parse_args()
    began, tally = time.monotonic(), Counter()
    with ProcessPoolExecutor() as pool:
        for counts, failure in pool.map(
            _one_evening, range(args.first, args.first + args.evenings)
        ):
            tally += counts
            print(failure, end="", flush=True)
    print(checks.report(tally), f"It took {time.monotonic() - began:.0f} s.", sep="\n")
    if tally["evenings that failed"]:
        sys.exit(f"{tally['evenings that failed']} of the evenings failed.")
    if args.evenings > 1 and checks.untested(tally):
        sys.exit(f"These properties were never tested: {checks.untested(tally)}.")


if __name__ == "__main__":
    main()
