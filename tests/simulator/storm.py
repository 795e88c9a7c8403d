"""One seeded game of bad luck, and what must hold through it.

python -m tests.simulator.storm --games 10000          # many seeds
python -m tests.simulator.storm --first 1234           # repeat one
"""

import argparse
import time
from collections import Counter

from skull_p2p.peer import commands
from skull_p2p.peer import notices as nt
from skull_p2p.peer.routing import EveningPhase
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Over
from tests.cheats.catalogue import CHEATS
from tests.cheats.client import make_cheat
from tests.simulator.sim import Sim
from tests.simulator.witness import Witness, run_seeds


class Storm:
    """One game, with the troubles that bear on its drops and votes."""

    def __init__(self, seed):
        self.sim = sim = Sim(seed)
        self.rng = rng = sim.rng
        self.tally = Counter()
        self.left = set()  # machines that are gone for good
        self.witness = Witness()

        people = rng.choice([2, 3, 3, 4, 4, 5, 5, 6])
        bots = max(3 - people, rng.choice([0, 0, 0, 1]))
        house = {"skull_owner_leads": rng.randint(0, 1), "bid_own_stack": rng.randint(0, 1)}
        sim.network.delay = rng.choice([0.002, 0.02, 0.15])
        sim.network.duplication = rng.choice([0, 0, 0.1])
        self.players = [sim.add(direct=rng.random() > 0.05) for _ in range(people)]
        self.cheat = rng.choice(self.players) if rng.random() < 0.1 else None
        self.honest = [machine for machine in self.players if machine is not self.cheat]
        self.witness.honest = self.honest
        for machine in self.players:
            machine.watchers.append(self.witness.see)
        if self.cheat:
            make_cheat(self.cheat, rng.choice(list(CHEATS.values())).play, chance=0.2)
        sim.autoplay(pace=rng.choice([0.05, 0.3]))
        sim.host(bots, machine=self.players[0], players=people + bots, **house)
        for machine in self.players[1:]:
            sim.join(machine=machine)

    def run(self):
        sim, rng = self.sim, self.rng
        troubles = [
            self._partition,
            self._heal,
            self._crash,
            self._crash,
            self._restart,
            self._restart,
            self._poll,
        ]
        troubles += [
            self._poll,
            self._poll,
            self._keep,
            self._cut_link,
            self._leave,
            self._vanish,
            self._blackout,
        ]
        for _ in range(rng.randint(3, 40)):
            sim.wait(rng.choice([0.01, 0.1, 0.1, 0.5, 0.5, 2, 5]) * rng.random())
            if self._is_done():
                break
            rng.choice(troubles)()

        # Calm: the network is whole, everyone who can comes back, and those who can't are voted out.
        self._heal()
        for _ in range(150):
            for machine in self.players:
                machine.crash_in = None
                self._restart(machine)
            if self._is_done() or self._is_shelved():
                break
            self._drop_the_gone()
            sim.wait(4)
        else:
            raise AssertionError("a healed table did not finish")
        self._check()
        return self.tally

    def _partition(self):
        some = self.rng.sample(self.players, self.rng.randint(1, len(self.players) - 1))
        self.sim.network.partition(
            some, [machine for machine in self.players if machine not in some]
        )
        self.tally["partitions"] += 1

    def _heal(self):
        self.sim.network.heal()

    def _cut_link(self):
        first, second = self.rng.sample(self.players, 2)
        self.sim.network.partition([first], [second])

    def _crash(self):
        self.rng.choice(self.players).crash_in = self.rng.randrange(60)

    def _blackout(self):
        if self.rng.random() < 0.3 and all(machine.disk.saved for machine in self.sim.running):
            for machine in self.sim.running:
                machine.crash(power_cut=True)

    def _restart(self, machine=None):
        machine = machine or self.rng.choice(self.players)
        if machine.peer or machine in self.left:
            return
        if machine.disk.saved:
            self.tally["resumes"] += 1
            machine.resume()
        elif not machine.disk.synced:
            self.sim.join(machine=machine)

    def _seated(self):
        return [m for m in self.sim.running if m.phase is EveningPhase.PLAYING]

    def _poll(self):
        """Some or all would drop a victim, who may well be playing. Two such polls race."""
        victim = self.rng.randint(1, len(self.players))
        for machine in self._seated():
            if self.rng.random() < 0.9:
                seats = [*machine.game.presence.away] or [
                    machine.game.roster.seat_of(self.players[victim - 1].key)
                ]
                for seat in seats:
                    self.sim.after(
                        self.rng.random() * 0.3,
                        lambda m=machine, s=seat: m.peer and m.type(commands.Drop((s,))),
                    )

    def _keep(self):
        for machine in self._seated()[:1]:
            machine.type(commands.Keep())

    def _leave(self):
        if (seated := self._seated()) and self.rng.random() < 0.5:
            self.rng.choice(seated).type(commands.GiveUp())

    def _vanish(self):
        everyone_started = all(machine.told(nt.Started) for machine in self.players)
        if everyone_started and (seated := self._seated()) and self.rng.random() < 0.3:
            self.left.add(machine := self.rng.choice(seated))
            machine.crash(power_cut=True)

    def _drop_the_gone(self):
        for machine in self._seated():
            if machine.told(nt.LeftBehind)[-1:] == [nt.LeftBehind(True)]:
                machine.type(commands.Rematch())
        for machine in self._seated():
            for seat in sorted(machine.game.presence.away):
                if machine.peer:
                    machine.type(commands.Drop((seat,)))

    def _is_done(self):
        """Everyone who is left has seen the end, or is out of the game."""
        here = [m for m in self.honest if m not in self.left]
        here = [m for m in here if m.peer or m.disk.saved or not m.disk.synced]
        done = (EveningPhase.FINISHED, EveningPhase.WATCHING)
        if any(m.told(Over) or m.told(nt.Cheat) for m in here):
            # Whoever was not in the game that began has none to finish.
            done += (EveningPhase.LOBBY,)
        return all(m.peer and m.phase in done for m in here)

    def _is_shelved(self):
        """Too many are gone for good, or the one player who linked the rest is."""
        gone = [m for m in self.players if not m.peer and not m.disk.saved and m.disk.synced]
        gone += self.left
        if gone and all(m.phase is EveningPhase.LOBBY for m in self.sim.running):
            return True  # someone went around the toss, and the lobby is short of a player
        seated = [machine for machine in self._seated() if machine in self.honest]
        if self.cheat and self.cheat.peer and self.cheat.phase is EveningPhase.FINISHED:
            gone.append(self.cheat)
        if not seated or not gone or self.sim.now < max(m.game.opened for m in seated) + 5:
            return False
        if not self.players[0].peer and not all(machine.direct for machine in self.players):
            return True
        absent = frozenset(seated[0].game.roster.seat_of(m.key) for m in gone)
        self.sim.wait(5)
        still_seated = self._seated()
        return all(m in still_seated and not m.game.presence.has_majority(absent) for m in seated)

    def _check(self):
        done = self._is_done()
        cheat = self.cheat and self.cheat.name
        judges = list(self.witness.referees.values())
        keys = {p.key for judge in judges for p in judge.roster.players if p.name == cheat}
        self.tally += self.witness.check(keys)
        for machine in self.honest:
            assert {each.name for each in machine.told(nt.Cheat)} <= {cheat}, (
                "an honest seat was blamed"
            )
            accusations = {Trouble.TWO_STORIES, Trouble.LATE_EVIDENCE} & {*machine.troubles}
            assert cheat or not accusations, "an honest seat was blamed"
            if machine.peer and machine.game and machine.game.referee.stopped_by:
                is_told = machine.told(nt.Cheat) or Trouble.CHEATING_ASIDE in machine.troubles
                assert is_told, "a player holds the proof of cheating, and was not told"
        finishers = [m for m in self.honest if m.peer and m.told(Over)]
        self.sim.wait(5)
        if len(self.sim.running) == len(self.players):
            assert not any(m.disk.saved for m in finishers), "secrets outlived the game"
        if not done:
            self.tally["shelved"] += 1
        elif judges[-1].faults:
            self.tally["stopped"] += 1
        else:
            self.tally["finished" if judges[-1].final else "abandoned"] += 1


def weather(seeds):
    return run_seeds(Storm, seeds, "tests.simulator.storm")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--games", type=int, default=1)
    args = parser.parse_args()
    began = time.monotonic()
    print(
        dict(weather(range(args.first, args.first + args.games))),
        f"in {time.monotonic() - began:.0f} s",
    )
