"""Modified clients against honest peers in a live game, as the host and as a guest."""

from itertools import count

import pytest

from skull_p2p.crypto import curve
from skull_p2p.ledger.actions import ACTIONS, Bid
from skull_p2p.ledger.audit import compare
from skull_p2p.ledger.records import Message, signed
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Rematch, Start
from skull_p2p.peer.effects import Send
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import BidMade, Over
from skull_p2p.rules.moves import Face, Place
from skull_p2p.wire.frames import FRAMES, NO_GAME, Begin, TableNote
from tests.cheats.catalogue import CHEATS
from tests.cheats.client import make_cheat
from tests.peer.tables import names
from tests.scribe import audit_bytes
from tests.simulator.sim import Sim
from tests.simulator.witness import shared_checks


def caught(play, seat, **settings):
    """The first seeded game in which the cheat gets its chance and is stopped, with the honest machines."""
    for seed in range(40):
        sim = Sim(seed)
        machines = [sim.add() for _ in range(3)]
        cheat = machines[seat - 1]
        make_cheat(cheat, play)
        sim.host(machine=machines[0], players=3, **settings)
        for guest in machines[1:]:
            sim.join(machine=guest)
        sim.wait(1)
        sim.autoplay()
        honest = [machine for machine in machines if machine is not cheat]
        assert sim.until(lambda honest=honest: all(machine.game.ended for machine in honest))
        if honest[0].told(nt.Cheat):
            return cheat, honest
    raise AssertionError("the cheat was never caught")


@pytest.mark.parametrize("seat", [1, 2], ids=["host", "guest"])
@pytest.mark.parametrize("name", CHEATS)
def test_each_cheat_is_stopped_and_named_on_every_honest_screen(name, seat):
    with shared_checks():
        cheat, honest = caught(CHEATS[name].play, seat)
    for machine in honest:
        # In a toss, before the table words, a screen blames only the seat.
        blamed = cheat.name if machine.told(nt.Started) else ""
        assert [(each.seat, each.name) for each in machine.told(nt.Cheat)] == [(seat, blamed)]
        assert not machine.told(Over) and not machine.prompt and not machine.disk.saved
        report = audit_bytes(machine.disk.synced)
        assert (report.verdict, report.culprit, report.check) == (
            "cheated",
            seat,
            CHEATS[name].check,
        )
        # It is stopped when it happens: the record that convicts is the last in the transcript.
        assert report.referee.records[-1] in cheat.forged


@pytest.mark.parametrize("seat", [1, 2], ids=["host", "guest"])
def test_the_others_get_a_lobby_without_a_proven_cheat(seat):
    cheat, honest = caught(next(iter(CHEATS.values())).play, seat)
    for machine in (cheat, *honest):
        machine.type(Rematch())
    cheat.sim.wait(3)
    for machine in honest:
        assert names(machine) == [each.name for each in honest]


def open_round(sim, machines):
    for machine in machines:
        machine.type(Place(Face.FLOWER))
    sim.wait(0.5)
    return next(machine for machine in machines if machine.prompt)


def bid(machine, seat, amount, game=None):
    log = machine.game.log
    message = Message(
        game or log.position.game, seat, log.head, log.length + 1, ACTIONS.encode(Bid(amount))
    )
    return signed(message, machine.game.secrets[machine.seat].key)


@pytest.mark.parametrize("forger", [0, 1], ids=["host", "guest"])
@pytest.mark.parametrize(
    "kind", ["forged move", "another game", "another game, relabelled", "non-canonical frame"]
)
def test_bytes_that_prove_nothing_are_refused_and_name_nobody(kind, forger):
    sim = Sim()
    machines = sim.table()
    mover, cheat = open_round(sim, machines), machines[forger]
    elsewhere = bid(mover, mover.seat, 1, game=bytes(32))
    data = {
        "forged move": FRAMES.encode(bid(cheat, cheat.seat % 3 + 1, 1)),
        "another game": FRAMES.encode(elsewhere),
        "another game, relabelled": FRAMES.encode(elsewhere._replace(game=mover.game.referee.game)),
        "non-canonical frame": FRAMES.encode(bid(mover, mover.seat, 1)).replace(
            b"\xa4move", b"\xd9\x04move"
        ),
    }[kind]
    victim = machines[2]
    sim.network.send(cheat, victim.key, data)
    assert sim.until(lambda: data in victim.received)
    assert (cheat.key in victim.peer.links) == (kind == "another game")
    assert not victim.told(BidMade)
    sim.finish()
    assert not any(machine.told(nt.Cheat) for machine in machines)


def test_two_stories_with_no_direct_links_are_caught_by_comparing_transcripts():
    for seed in count():
        sim = Sim(seed)
        ana, ben, chloe = machines = sim.table(direct=0)
        if open_round(sim, machines) is ana:
            break
    ana.rewrite = lambda effects: [
        e for e in effects if not (isinstance(e, Send) and b"move" in e.data[:6])
    ]
    for guest, amount in ((ben, 1), (chloe, 2)):
        sim.network.send(ana, guest.key, FRAMES.encode(bid(ana, 1, amount)))
    sim.wait(0.02)
    reports = [audit_bytes(guest.disk.transcript) for guest in (ben, chloe)]
    assert [report.verdict for report in reports] == ["unfinished"] * 2
    assert (compare(reports).verdict, compare(reports).culprit) == ("cheated", 1)


def test_a_move_on_a_history_that_its_sender_will_not_show_gets_a_warning():
    sim = Sim()
    ana, ben, _ = sim.table()
    stray = signed(bid(ana, 1, 1)._replace(head=bytes(32)), ana.game.secrets[1].key)
    sim.network.send(ana, ben.key, FRAMES.encode(stray))
    sim.wait(1)
    assert ben.troubles == [Trouble.TWO_STORIES]


def tamper(host, kinds, change):
    def rewrite(effect):
        frame = FRAMES.decode(effect.data) if isinstance(effect, Send) else None
        if not isinstance(frame, Begin | TableNote) or len(frame.players) < 3:
            return effect
        changed = change(frame)
        if isinstance(frame, Begin):
            return Send(effect.to, FRAMES.encode(changed))
        # The table names the game that is proposed, or the guest would not look at it.
        frame = changed if isinstance(frame, kinds) else frame
        if frame.game != NO_GAME:
            frame = frame._replace(game=changed.roster.game)
        return Send(effect.to, FRAMES.encode(host.signed(frame)))

    host.rewrite = lambda effects: [*map(rewrite, effects)]


def with_first(**changes):
    return lambda frame: frame._replace(
        players=(frame.players[0]._replace(**changes), *frame.players[1:])
    )


def with_rule(frame):
    return frame._replace(settings=frame.settings._replace(bid_own_stack=1))


def with_host_last(frame):
    seats = len(frame.players)
    turned = (
        player._replace(runner=seats + 1 - player.runner) for player in reversed(frame.players)
    )
    return frame._replace(players=tuple(turned))


def with_guest_as_bot(frame):
    return frame._replace(players=tuple(player._replace(runner=1) for player in frame.players))


@pytest.mark.parametrize(
    ("kinds", "change"),
    [
        (Begin, with_first(name="Eve")),
        (Begin, with_rule),
        ((TableNote, Begin), with_first(key=curve.IDENTITY)),
        (Begin, lambda frame: frame._replace(settings=frame.settings._replace(turn_ms=1))),
        ((TableNote, Begin), with_host_last),
        ((TableNote, Begin), with_guest_as_bot),
        ((TableNote, Begin), with_first(name="\x1b[2J")),
    ],
    ids=[
        "another player",
        "another rule",
        "a weak key",
        "another clock",
        "a guest in seat 1",
        "a guest as the host's bot",
        "a name that draws",
    ],
)
def test_a_guest_signs_no_roster_that_differs_from_the_lobby_or_cannot_be_fair(kinds, change):
    sim = Sim()
    ana = sim.host(bots=1)
    tamper(ana, kinds, change)
    ben = sim.join()
    ana.type(Start())
    sim.wait(1)
    assert ben.peer and {*ben.troubles} & {Trouble.BAD_LOBBY, Trouble.BAD_ROSTER}
    assert not ben.disk.synced and not any(b"move" in data[:6] for data in ana.received)


def test_a_host_cannot_frame_a_guest_by_proposing_an_old_roster_again():
    sim = Sim()
    ana, ben, chloe = sim.table()
    old = Begin(ana.settings, ana.game.roster.players, 0)
    for _ in range(2):
        sim.finish()
        for machine in (ana, ben, chloe):
            machine.type(Rematch())
        sim.wait(1)
    sim.finish()
    ben.type(Rematch())
    sim.wait(1)
    lobby = ana.peer.members.table._replace(players=old.players)
    for frame in (ana.signed(lobby), ana.signed(lobby._replace(game=old.roster.game)), old):
        ana.send_frame(frame, ben)
    sim.wait(1)
    assert ben.told(nt.InLobby)[-2].players == old.players and len(ben.disk.games) == 3
