"""Tables at the moments at which tests of members and the door begin."""

from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.effects import Send
from skull_p2p.wire import limits
from tests.simulator.sim import Sim

HAND_OVER = limits.SILENCE + limits.HOST_GRACE


def without(word):
    """A `rewrite` that sends no frame with this word in it."""
    return lambda effects: [e for e in effects if not (isinstance(e, Send) and word in e.data)]


def question(host):
    asked = host.told(nt.HostsQuestion)
    return asked[-1].changes if asked else None


def accept_whatever_is_asked(sim, host):
    for _ in range(10):
        sim.wait(2)
        if question(host):
            host.type(do.AnswerStandIn(question(host), accept=True))


def shown(machine):
    return machine.told(nt.InLobby, nt.NoLobby)[-1]


def names(machine):
    return [player.name for player in shown(machine).players]


def is_knocking(machine):
    return isinstance(shown(machine), nt.NoLobby) and shown(machine).delay is nt.Delay.KNOCKING


def in_the_first_lobby(people, attended=True, password="", **settings):
    sim = Sim()
    machines = [sim.add(attended=attended) for _ in range(people)]
    sim.host(machine=machines[0], password=password, **settings)
    for machine in machines[1:]:
        sim.join(machine=machine, password=password)
    sim.wait(1)
    return sim, machines


def in_a_rematch_lobby(people, **options):
    sim, machines = in_the_first_lobby(people, **options)
    machines[0].type(do.Start())
    sim.finish()
    for machine in machines:
        machine.type(do.Rematch())
    sim.wait(7)
    return sim, machines
