"""One seeded evening of bad luck, and what must hold through it.

python -m tests.simulator.storm --games 10000          # many seeds
python -m tests.simulator.storm --first 1234           # repeat one
"""

import argparse
import io
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from unittest.mock import patch

from skull_p2p.crypto import curve, hand_proof
from skull_p2p.ledger import referee, transcript
from skull_p2p.ledger.actions import ACTIONS
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.records import RECORDS, Leave, Message, Result, Vote
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer import commands, notes
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Over
from skull_p2p.wire.frames import FRAMES
from tests.cheats.catalogue import CHEATS
from tests.cheats.client import make_cheat
from tests.scribe import audit_bytes
from tests.simulator.machine import Disk
from tests.simulator.sim import Sim, story

_RECORD_TAGS = (b"move", b"vote", b"leav", b"resu")


class Storm:
    def __init__(self, seed):
        self.sim = sim = Sim(seed)
        self.rng = rng = sim.rng
        self.tally = Counter()
        self.left = set()  # machines that are gone for good
        self.accepted = {}  # for each machine, the head that it had durably accepted
        self.witnesses = {}  # for each game, a referee that sees every record that anyone sends
        self._seen = set()

        people = rng.choice([2, 3, 3, 4, 4, 5, 5, 6])
        bots = max(3 - people, rng.choice([0, 0, 0, 1]))
        house = {"skull_owner_leads": rng.randint(0, 1), "bid_own_stack": rng.randint(0, 1)}
        sim.network.delay = rng.choice([0.002, 0.02, 0.15])
        sim.network.duplication = rng.choice([0, 0, 0.1])
        self.players = [sim.add(direct=rng.random() > 0.05) for _ in range(people)]
        self.cheat = rng.choice(self.players) if rng.random() < 0.1 else None
        for machine in self.players:
            machine.on_effect = lambda effect, machine=machine: self._witness(machine, effect)
        if self.cheat:
            make_cheat(self.cheat, rng.choice(list(CHEATS.values())).play, chance=0.2)
        sim.autoplay(pace=rng.choice([0.05, 0.3]))
        sim.host(bots, machine=self.players[0], players=people + bots, **house)
        for machine in self.players[1:]:
            sim.join(machine=machine)
        self.honest = [machine for machine in self.players if machine is not self.cheat]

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
            assert self._lost_the_toss(), "a healed table did not finish"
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
        return [m for m in self.sim.running if m.game and m.game.seated and not m.game.tossing]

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
                        lambda m=machine, s=seat: m.peer and m.type(commands.Drop(s)),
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
            host = self.players[0]
            warned = "host-elsewhere" in [problem.code for problem in machine.told(nt.Problem)]
            if warned and host.peer and (not host.game or host.game.roster != machine.game.roster):
                # The player does as the screen says: leave, and join again.
                machine.crash()
                machine.disk = Disk()
                self.tally["left a broken toss"] += 1
                return
        for machine in self._seated():
            for seat in sorted(machine.game.presence.away):
                if machine.peer:
                    machine.type(commands.Drop(seat))

    def _is_done(self):
        here = [
            m
            for m in self.honest
            if m not in self.left and (m.peer or m.disk.saved or not m.disk.synced)
        ]
        if any(m.told(Over) for m in here):
            # Whoever went back to the lobby from a toss that the others had finished has no game to finish.
            here = [m for m in here if not m.peer or m.game or not m.told(nt.Problem)]
        return all(m.peer and m.game and (m.game.ended or not m.game.seated) for m in here)

    def _is_shelved(self):
        """Too many are gone for good, or the one player who linked the rest is."""
        host = self.players[0]
        if any(m.exit and not m.exit.error and not m.disk.saved for m in self.players):
            never_began = not any(m.game and not m.game.tossing for m in self.sim.running)
            if never_began and (
                not host.game if host.peer else not any(m.told(Over) for m in self.players)
            ):
                return True  # someone left around the toss, and the lobby is short of a player
        seated = [machine for machine in self._seated() if machine in self.honest]
        gone = [
            m for m in self.players if not m.peer or (m is self.cheat and m.game and m.game.ended)
        ]
        if not seated or not gone or self.sim.now < max(m.game.opened for m in seated) + 5:
            return False
        if not self.players[0].peer and not all(machine.direct for machine in self.players):
            return True
        absent = frozenset(seated[0].game.roster.seat_of(m.key) for m in gone)
        self.sim.wait(5)
        return all(
            m.peer and m.game and m.game.seated and not m.game.presence.has_majority(absent)
            for m in seated
        )

    def _lost_the_toss(self):
        """A power cut took the last reveal from everyone but its author, who is gone for good. So no game began."""
        if not self.left or any(m.game and not m.game.tossing for m in self.sim.running):
            return False
        witness = list(self.witnesses.values())[-1]
        gone = witness.roster.run_by(frozenset(witness.roster.seat_of(m.key) for m in self.left))
        return all(
            witness.logs[record.head].length < 2 or record.seat in gone
            for record in witness.records
        )

    def _witness(self, machine, effect):
        match effect:
            case fx.OpenGame(roster):
                self.witnesses.setdefault(roster.game, Referee(roster))
                self.accepted.pop(machine, None)
            case fx.Send(_, data) if data[2:6] in _RECORD_TAGS and data not in self._seen:
                record = FRAMES.decode(data)
                assert isinstance(record, Message | Vote | Leave | Result)
                witness = self.witnesses[record.game]
                if (
                    machine is not self.cheat
                    and witness.roster.player(record.seat).key == machine.key
                ):
                    assert transcript.entry(record) in machine.disk.synced, (
                        "a record was sent before it was saved"
                    )
                with suppress(Refusal):
                    witness.take(record)
                    witness.stopped_by = None
                    self._seen.add(data)
            case fx.Show(nt.Status()) if machine.game.seated and not machine.disk.cached:
                self.accepted[machine] = machine.game.log.head

    def _check(self):
        done = self._is_done()
        witness = list(self.witnesses.values())[-1]
        # What a machine saved but could never send counts as signed too.
        for machine in self.honest:
            if machine.disk.synced:
                for record in transcript.salvage(io.BytesIO(machine.disk.transcript))[1]:
                    with suppress(Refusal):
                        witness.take(record)
        roster = witness.roster
        cheats = {self.cheat.name} if self.cheat else set()
        for each in self.witnesses.values():
            blamed = {
                each.roster.player(each.roster.player(seat).runner).name for seat in each.faults
            }
            assert blamed <= cheats, f"an honest seat signed evidence: {each.faults}"
        for machine in self.honest:
            for cheat in machine.told(nt.Cheat):
                assert roster.player(roster.player(cheat.seat).runner).name in cheats, (
                    "an honest seat was blamed"
                )
            assert self.cheat or not [
                p for p in machine.told(nt.Problem) if p.code in ("two-stories", "evidence")
            ]
        self.tally[
            "shelved"
            if not done
            else "stopped"
            if witness.faults
            else "finished"
            if witness.final
            else "abandoned"
        ] += 1
        if not witness.faults:
            self._check_one_story(witness)

    def _check_one_story(self, witness):
        best = witness.best
        confirmed = [
            log for log in witness.logs.values() if log.parent and log.parent.position.confirming
        ]
        confirmed = [log for log in confirmed if not log.position.confirming]
        # A confirm step can be overtaken like any late move, but the drop that it confirms never is.
        assert all(best.extends(log.parent) for log in confirmed), "two groups both played on"
        finals = [
            log
            for log in witness.logs.values()
            if 2 * len(log.countersigners) >= len(log.position.voters)
        ]
        assert all(best.extends(log) for log in finals), "a final result was overtaken"
        self.tally["drops and thaws"] += len(confirmed)
        self.tally["games with an abandoned branch"] += len(witness.logs) > best.length + 1
        stayers = [m for m in self.honest if witness.roster.seat_of(m.key) in best.position.staying]
        for machine in stayers:
            if machine in self.accepted:
                assert best.extends(witness.logs[self.accepted[machine]]), "a stayer lost a step"
        finishers = [m for m in self.honest if m.peer and m.told(Over)]
        for machine in finishers:
            assert story(machine) == story(finishers[0]), "two players were told different games"
            assert not machine.disk.saved, "secrets outlived the game"
        for machine in finishers[:1]:
            report = audit_bytes(machine.disk.synced)
            assert (report.verdict, report.events) == ("fair", story(machine)), (
                "the audit differs from the game"
            )


@contextmanager
def shared_checks():
    """Every machine decodes and checks the same things. Each is worked out once, which changes only the speed."""
    pure = [
        (referee, "is_signed"),
        (notes, "is_signed"),
        (FRAMES, "decode"),
        (ACTIONS, "decode"),
        (RECORDS, "decode"),
        *(
            (hand_proof, name)
            for name in ("verify", "is_in_group", "opens", "_first_message", "_branches")
        ),
        *((curve, name) for name in ("add", "times_g")),
    ]
    with ExitStack() as stack:
        for owner, name in pure:
            stack.enter_context(patch.object(owner, name, lru_cache(4096)(getattr(owner, name))))
        yield


def weather(seeds):
    tally = Counter()
    with shared_checks():
        for seed in seeds:
            try:
                tally += Storm(seed).run()
            except Exception as error:
                error.add_note(f"To repeat this: python -m tests.simulator.storm --first {seed}")
                raise
    return tally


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
