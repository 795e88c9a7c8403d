"""Links as TCP gives them: in order and whole, but slow, silent in a partition, and cut at any time.

Who dials whom, at which address, and who is let in are the product's own link policy and address
book. Only the sockets and mDNS are made up.
"""

from collections import deque
from ipaddress import IPv4Interface
from itertools import count
from math import inf

from skull_p2p.net.addresses import Local
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits

CHECK_EVERY = 0.5
_WIFI = [Local("wlan0", IPv4Interface("10.0.0.1/16"))]


class End:
    """One machine's end of a link. `queue` is on its way to the other end; None in it closes the link."""

    def __init__(self, machine, remote_key):
        self.machine = machine
        self.remote_key = remote_key
        self.queue = deque()
        self.other = None
        self.in_flight = False
        self.held_up_at = -inf  # the last time that the network kept a frame from the other end


class Network:
    """One Wi-Fi."""

    def __init__(self, sim):
        self.sim = sim
        self.ends = {}
        self.cut = set()  # pairs of machines that can't reach each other
        self.firewalled = set()  # machines that can call, but can't be called
        self.delay = 0.002
        self.duplication = 0.0
        self.on_delivery = lambda end, data: None
        self.on_link = lambda caller, listener, lock: None
        self._addresses = count(1)
        self._next_call = {}
        sim.at(0, self._check)

    def new_address(self):
        number = next(self._addresses)
        return f"10.0.{number // 250}.{number % 250 + 1}"

    def partition(self, some, others):
        self.cut |= {frozenset((a, b)) for a in some for b in others}

    def heal(self):
        self.cut, self.firewalled = set(), set()

    def reaches(self, a, b):
        return not self.cut or frozenset((a, b)) not in self.cut

    def can_call(self, caller, listener):
        return (
            listener.is_awake and listener not in self.firewalled and self.reaches(caller, listener)
        )

    def move(self, machine):
        """A new address. The machine sees its links go; to the others they only fall silent."""
        machine.address = self.new_address()
        keys, peer = [key for owner, key in self.ends if owner is machine], machine.peer
        self.unplug(machine, silently=True)

        def notice():
            for key in keys:
                if machine.peer is peer and (machine, key) not in self.ends:
                    machine.runner.link_down(key)
            if machine.peer is peer:
                machine.publish_address()

        if peer:
            machine.when_awake(notice)

    def send(self, machine, key, data):
        end = self.ends.get((machine, key))
        if end:
            self._queue(end, data)
            if self.duplication and self.sim.rng.random() < self.duplication:
                self._queue(end, data)

    def hang_up(self, machine, key):
        end = self.ends.pop((machine, key), None)
        if end:
            self._queue(end, None)

    def unplug(self, machine, silently):
        for (owner, key), end in list(self.ends.items()):
            if owner is machine and silently:
                del self.ends[owner, key]
                end.queue.clear()
            elif owner is machine:
                self.hang_up(machine, key)

    def is_open(self, end):
        return self.ends.get((end.machine, end.remote_key)) is end

    def connect(self, caller, listener):
        trouble, lock = _handshake(caller, listener)
        if trouble:
            self._next_call[caller, listener.key] = self.sim.now + limits.AFTER_REFUSAL
            caller.runner.turned_away(listener.key, trouble)
            return
        caller.book.learn(listener.key, [listener.endpoint])
        ends = End(listener, caller.key), End(caller, listener.key)
        ends[0].other, ends[1].other = ends[::-1]
        self.ends |= {(end.machine, end.remote_key): end for end in ends}
        self.on_link(caller, listener, lock)
        for end in ends:
            if self.is_open(end):
                end.machine.runner.link_up(end.remote_key, end.other.machine.address, lock)

    def _queue(self, end, data):
        end.queue.append(data)
        if not end.in_flight:
            self._schedule(end, self.sim.rng.expovariate(1 / self.delay))

    def _schedule(self, end, delay):
        end.in_flight = True
        self.sim.after(delay, lambda: end.other.machine.when_awake(lambda: self._deliver(end)))

    def _deliver(self, end):
        target, key = end.other.machine, end.other.remote_key
        end.in_flight = False
        if not self.is_open(end.other):
            end.queue.clear()
        elif not self.reaches(end.machine, target):
            end.held_up_at = self.sim.now
            self._schedule(end, 0.4)
        elif end.queue:
            # A burst arrives together or in pieces.
            burst = [end.queue.popleft() for _ in range(self.sim.rng.choice([1, len(end.queue)]))]
            if end.queue:
                self._schedule(end, self.sim.rng.expovariate(4 / self.delay))
            for data in burst:
                if not self.is_open(end.other):
                    break
                if data is None:
                    del self.ends[target, key]
                    target.runner.link_down(key)
                else:
                    target.received.append(data)
                    self.on_delivery(end, data)
                    target.runner.frame(key, data)

    def _check(self):
        self.sim.after(CHECK_EVERY, self._check)
        due, self._next_call = self._next_call, {}
        for caller in self.sim.machines:
            if caller.is_awake:
                self._keep_up(caller, due)

    def _keep_up(self, caller, due):
        now, policy = self.sim.now, caller.peer.policy
        caller.book.keep_only(policy.cares_about())
        for key, dial in policy.dials().items():
            next_call = due.get((caller, key), now + dial.wait)
            self._next_call[caller, key] = now + dial.every if next_call <= now else next_call
            listener = next((m for m in self.sim.machines if m.is_awake and m.key == key), None)
            if not listener or not caller.is_awake or not self.reaches(caller, listener):
                continue
            if policy.uses_discovery and listener.peer.policy.sign():
                caller.book.learn(key, [listener.endpoint])
            is_known = listener.endpoint in caller.book.dialable(key, _WIFI)
            is_needed = key not in caller.peer.links
            if next_call <= now and is_known and is_needed and self.can_call(caller, listener):
                self.connect(caller, listener)


def _handshake(caller, listener):
    """What `net/handshake.py` comes to: a refusal if any, and the lock whose password was proved."""
    ours, theirs = caller.peer.policy, listener.peer.policy
    sign, objection = theirs.sign(), theirs.objection(caller.key)
    lock = sign.lock if sign and not theirs.knows(caller.key) else b""
    if objection:
        return objection, b""
    if lock and not ours.offers_password(sign):
        return Trouble.PASSWORD_NEEDED, b""
    if lock and ours.password != theirs.password:
        return Trouble.WRONG_PASSWORD, b""
    if not lock and ours.is_newcomer and ours.password and not (sign and sign.locked):
        return Trouble.NO_PASSWORD, b""
    return None, lock
