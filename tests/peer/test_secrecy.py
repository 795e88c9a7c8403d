"""What leaves a player's machine says nothing of a disc that was not flipped."""

from collections import Counter
from unittest.mock import patch

import pytest

from skull_p2p.crypto.seed import Seed
from skull_p2p.ledger import actions as act
from skull_p2p.ledger.actions import ACTIONS
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Drop
from skull_p2p.rules.events import Flipped, Lost
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Pick, Place
from skull_p2p.rules.table import Phase
from tests.scribe import Scribe
from tests.simulator.sim import Sim

# The chi-squared value that a uniform choice passes 999 times in 1,000, by the number of outcomes.
_CRITICAL = {2: 10.8, 3: 13.8, 4: 16.3}


def is_uniform(counts, outcomes):
    expected = sum(counts.values()) / len(outcomes)
    spread = sum((counts[each] - expected) ** 2 / expected for each in outcomes)
    return set(counts) == set(outcomes) and spread < _CRITICAL[len(outcomes)]


@pytest.mark.parametrize("seed", range(4))
def test_no_secret_of_an_unflipped_or_lost_disc_is_among_the_bytes_that_the_host_receives(seed):
    sim = Sim(seed)
    host, *guests = sim.table(people=4, direct=0)
    long_lived = [
        secret for guest in guests for secret in (guest.disk.saved.secret, guest.disk.saved.seed)
    ]
    sim.autoplay()
    sim.finish()
    seen = b"".join(host.received) + host.disk.transcript

    logs = list(host.game.log.backwards())
    flipped = {a.secret for log in logs for a in log.actions.values() if isinstance(a, act.Show)}
    blinds = {
        slot.blind
        for guest in guests
        for log in guest.game.log.backwards()
        if log.position.discs[guest.seat - 1].commitments
        for slot in guest.game.secrets[guest.seat].slots(log)
    }
    assert len(blinds - flipped) > 20 and blinds & flipped
    assert {
        blind for blind in blinds if blind in seen or blind.hex().encode() in seen
    } == blinds & flipped
    assert len(flipped) == len(host.told(Flipped))
    assert not any(secret in seen for secret in long_lived)
    assert all(lost.face is None for lost in host.told(Lost) if lost.seat != 1)


@pytest.mark.parametrize("face", list(Face))
def test_the_slot_of_a_placed_disc_is_uniform_whatever_its_face(face):
    game = Scribe().automatic()
    for seat in (1, 2, 3):
        game.move(seat, Place(Face.FLOWER))
    own, log = game.secrets[game.table.turn], game.log
    discs = log.position.discs[own.seat - 1]
    # Across shuffles, a watcher sees each unused slot equally often.
    counts = Counter()
    for _ in range(600):
        slots = Seed(game.rng.randbytes(32)).shuffle(log.context(own.seat), 4, 1)
        if not slots[discs.mat[0].slot - 1].face:
            own.slots = lambda _, slots=slots: slots
            counts[own.action(log, Place(face)).slot] += 1
    assert is_uniform(counts, discs.unused)


def test_within_one_deal_every_flower_slot_is_as_likely_as_another():
    game = Scribe().automatic()
    own = game.secrets[1]
    flowers = [slot for slot, each in enumerate(own.deal(game.log)[0], 1) if not each.face]
    for move in (Place(Face.FLOWER), Discard(Face.FLOWER)):
        assert is_uniform(Counter(own.action(game.log, move).slot for _ in range(600)), flowers)


def test_a_shuffle_puts_the_skull_anywhere():
    context = Scribe().log.context(1)
    places = Counter(
        [slot.face for slot in Seed(bytes(32)).shuffle(context._replace(step=step), 4, 1)].index(1)
        for step in range(800)
    )
    assert is_uniform(places, range(4))


def test_always_picking_the_first_takes_every_disc_equally_often_the_skull_too():
    game = Scribe(1)
    assert game.play_until(
        lambda g: g.log.position.shuffled and g.table.seat(g.table.bidder).discs == 4
    )
    picker = game.secrets[game.table.turn]
    assert is_uniform(
        Counter(picker.action(game.log, Pick(1)).slot for _ in range(800)), [1, 2, 3, 4]
    )


@pytest.mark.parametrize(
    ("phase", "kind"),
    [(Phase.OPENING, Place), (Phase.STACKING, Place), (Phase.DISCARDING, Discard)],
)
def test_a_flower_and_a_skull_make_messages_of_one_length(phase, kind):
    def has_both(game):
        return game.table.phase is phase and {*map(kind, Face)} <= {*game.legal(game.owing[0])}

    game = next(game for game in map(Scribe, range(20)) if game.play_until(has_both))
    own = game.secrets[game.owing[0]]
    assert len({len(ACTIONS.encode(own.action(game.log, kind(face)))) for face in Face}) == 1


def test_a_player_is_asked_even_when_only_one_face_is_left():
    sim = Sim(3)
    machines = sim.table()
    sim.finish()
    only = [
        p.moves
        for m in machines
        for p in m.told(nt.Prompt)
        if len(p.moves) == 1 and isinstance(p.moves[0], Place)
    ]
    assert only


def test_a_flip_that_the_owner_has_not_accepted_gives_no_peek_not_even_after_a_reconnect():
    sim = Sim(1)
    machines = sim.table(people=4)
    for machine in machines:
        machine.type(Place(Face.FLOWER))
    sim.wait(0.2)
    challenger = next(machine for machine in machines if machine.prompt)
    challenger.type(Bid(4))
    assert sim.until(lambda: challenger.prompt)
    owner, *rest = (machine for machine in machines if machine is not challenger)

    # The flip is signed in a partition, while the others vote its signer out.
    sim.network.partition([challenger], [owner, *rest])
    challenger.type(Flip(owner.seat))
    for machine in (owner, *rest):
        machine.type(Drop((challenger.seat,)))
    sim.wait(1)
    sim.network.heal()
    sim.wait(6)
    assert any(
        isinstance(action, act.Flip)
        for log in owner.game.referee.logs.values()
        for action in log.actions.values()
    )
    assert owner.game.referee.tally[act.Show] == 1


def test_a_bots_pause_is_the_same_whichever_disc_it_chooses():
    def placed_at(face):
        class Stubborn:
            def observe(self, event):
                pass

            def choose(self, sight):
                return Place(face)

        with patch("tests.simulator.machine.make_bot", lambda *_: Stubborn()):
            sim = Sim()
            ana = sim.host(bots=2, players=3, bot_ms=1000)
        assert sim.until(lambda: len(ana.game.log.messages) == 1)
        return sim.now

    assert 0.6 <= placed_at(Face.FLOWER) == placed_at(Face.SKULL) <= 1.4
