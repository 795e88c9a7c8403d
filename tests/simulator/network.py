"""Links as TCP gives them: in order and whole, but slow, silent in a partition, and cut at any time."""

from collections import deque

from skull_p2p.peer.effects import Exit
from skull_p2p.peer.refusals import refusal

DIAL_EVERY = 0.5


class End:
    """One machine's end of a link. `queue` is on its way to the other end; None in it closes the link."""

    def __init__(self, machine, remote_key):
        self.machine = machine
        self.remote_key = remote_key
        self.queue = deque()
        self.other = None


class Network:
    def __init__(self, sim):
        self.sim = sim
        self.ends = {}
        self.cut = set()  # pairs of machines that can't reach each other
        self.delay = 0.002
        self.duplication = 0.0
        self.frames = 0
        sim.at(0, self._dial)

    def partition(self, some, others):
        self.cut |= {frozenset((a, b)) for a in some for b in others}

    def heal(self):
        self.cut = set()

    def send(self, machine, key, data):
        if end := self.ends.get((machine, key)):
            self.frames += 1
            self._queue(end, data)
            if self.sim.rng.random() < self.duplication:
                self._queue(end, data)

    def hang_up(self, machine, key):
        if end := self.ends.pop((machine, key), None):
            self._queue(end, None)

    def unplug(self, machine, silently):
        for (owner, key), end in list(self.ends.items()):
            if owner is machine and silently:
                del self.ends[owner, key]
                end.queue.clear()
            elif owner is machine:
                self.hang_up(machine, key)

    def connect(self, caller, listener):
        if code := listener.doorman.objection(caller.key, caller.address):
            if listener.key == caller.peer.evening.host and not caller.game:
                caller.run([Exit(refusal(code))])
            return
        ends = End(listener, caller.key), End(caller, listener.key)
        ends[0].other, ends[1].other = ends[::-1]
        replaced = [(end.machine, end.remote_key) in self.ends for end in ends]
        self.ends |= {(end.machine, end.remote_key): end for end in ends}
        for end, was_linked in zip(ends, replaced, strict=True):
            machine = end.machine
            if was_linked and machine.peer:
                machine.run(machine.peer.link_down(end.remote_key, self.sim.now))
            if machine.peer:
                machine.run(
                    machine.peer.link_up(end.remote_key, end.other.machine.address, self.sim.now)
                )

    def _reaches(self, a, b):
        return not self.cut or frozenset((a, b)) not in self.cut

    def _queue(self, end, data):
        end.queue.append(data)
        if len(end.queue) == 1:
            self._schedule(end, self.sim.rng.expovariate(1 / self.delay))

    def _schedule(self, end, delay):
        self.sim.after(delay, lambda: self._deliver(end))

    def _deliver(self, end):
        target, key = end.other.machine, end.other.remote_key
        if self.ends.get((target, key)) is not end.other:
            end.queue.clear()
        elif not self._reaches(end.machine, target):
            self._schedule(end, 0.4)
        elif end.queue:
            # A burst arrives together or in pieces.
            burst = [end.queue.popleft() for _ in range(self.sim.rng.choice([1, len(end.queue)]))]
            if end.queue:
                self._schedule(end, self.sim.rng.expovariate(4 / self.delay))
            for data in burst:
                if self.ends.get((target, key)) is not end.other:
                    break
                if data is None:
                    del self.ends[target, key]
                    target.run(target.peer.link_down(key, self.sim.now))
                else:
                    target.received.append(data)
                    target.run(target.peer.receive(key, data, self.sim.now))

    def _dial(self):
        self.sim.after(DIAL_EVERY, self._dial)
        for caller in self.sim.machines:
            for key in caller.doorman.wanted() if caller.peer else ():
                listener = next(
                    (each for each in self.sim.machines if each.peer and each.key == key), None
                )
                if (
                    listener
                    and caller.peer
                    and key not in caller.peer.world.links
                    and self._reaches(caller, listener)
                ):
                    self.connect(caller, listener)
