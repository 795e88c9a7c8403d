"""`reveal`, and the private record."""

from unittest.mock import patch

import pytest

from skull_p2p.crypto.hand_proof import Opening
from skull_p2p.crypto.seal import seal
from skull_p2p.peer import commands as do
from skull_p2p.peer import notices as nt
from skull_p2p.peer.game import showdown
from skull_p2p.peer.game.secrets import Secrets
from skull_p2p.peer.troubles import Trouble
from skull_p2p.rules.events import Lost, Round
from skull_p2p.rules.moves import Bid, Face, Flip, Pass, Place
from skull_p2p.wire import frames
from skull_p2p.wire.frames import FRAMES
from tests.simulator.sim import Sim


def noting_discs(machine):
    """What the player puts down in each round, taken from what they type."""
    mats, type_it = {}, machine.type

    def typing(command):
        if isinstance(command, Place):
            number = machine.told(Round)[-1].round
            mats[number] = (*mats.get(number, ()), command.face)
        type_it(command)

    machine.type = typing
    return mats


def shown_to(machine):
    return [
        frame for frame in map(FRAMES.decode, machine.received) if type(frame) is frames.ShownDiscs
    ]


@pytest.mark.parametrize("direct", [1, 0])
def test_everyone_is_shown_what_a_player_really_had_and_only_on_their_word(direct):
    sim = Sim(3)
    ana, ben, chloe = sim.table(direct=direct)
    wes, mats = sim.join("Wes", watch=True), noting_discs(ben)
    ben.type(do.ShowDiscs())
    sim.finish()
    sim.wait(3)
    assert ben.troubles == [Trouble.NOT_FINAL]
    assert not any(map(shown_to, sim.machines))

    ana.type(do.Rematch())
    for command in (do.ShowDiscs(3), do.ShowDiscs(), do.ShowDiscs()):
        ben.type(command)
    sim.wait(2)
    assert ben.troubles[1:] == [Trouble.NOT_YOUR_SEAT, Trouble.ALREADY_SHOWN]
    for machine in (ana, ben, chloe, wes):
        assert machine.told(nt.Revealed) == [nt.Revealed(2, mats)]
        (kept,) = [each for each in machine.disk.open.private.discs if each.seat == 2]
        assert kept.is_revealed and kept.mats == mats
    assert {frame.seat for machine in sim.machines for frame in shown_to(machine)} == {2}


def test_your_own_discs_and_losses_are_kept_and_the_transcript_is_as_it_was():
    sim = Sim(3)
    _, ben, _ = sim.table()
    mats = noting_discs(ben)
    sim.finish()
    transcript = ben.disk.transcript
    ben.type(do.ShowDiscs())
    (kept,) = ben.disk.open.private.discs
    assert kept.mats == mats and ben.disk.transcript == transcript
    assert kept.lost == tuple(lost.face for lost in ben.told(Lost) if lost.seat == 2) != ()


def test_someone_who_was_cut_off_at_the_end_is_shown_it_when_they_are_back():
    sim = Sim(3)
    ana, ben, chloe = sim.table()
    wes = sim.join("Wes", watch=True)
    sim.network.partition([wes], [ana, ben, chloe])
    sim.finish(ana, ben, chloe)
    ben.type(do.ShowDiscs())
    sim.network.heal()
    assert sim.until(lambda: wes.told(nt.Revealed), 10)


def signed_mats(machine, change):
    own, final = machine.game.secrets[machine.seat], machine.game.referee.final
    for number, log in showdown._fullest_mats(final, own.seat).items():
        discs = change(frames.ShownDiscs(machine.game.roster.game, own.seat, number, own.mat(log)))
        if discs:
            yield FRAMES.encode(discs._replace(signature=own.key.sign(showdown._body(discs))))


def turned_over(mat):
    return tuple(Opening(1 - face, blind) for face, blind in mat)


LIES = {
    "another face": lambda discs: discs._replace(mat=turned_over(discs.mat)),
    "a disc fewer": lambda discs: discs._replace(mat=discs.mat[1:]),
    "only the good rounds": lambda discs: discs if discs.round > 1 else None,
    "someone else's seat": lambda discs: discs._replace(seat=1),
    "a seat that is not there": lambda discs: discs._replace(seat=12),
}


@pytest.mark.parametrize("lie", LIES)
def test_a_false_boast_is_not_shown_or_passed_on(lie):
    sim = Sim(3)
    ana, ben, mal = sim.table()
    sim.finish()
    for data in signed_mats(mal, LIES[lie]):
        sim.network.send(mal, ben.key, data)
    sim.wait(3)
    assert not ben.told(nt.Revealed) and not shown_to(ana)
    is_proved = lie in ("another face", "a disc fewer")
    assert ben.told(nt.Troubled) == [nt.Troubled(Trouble.FALSE_DISCS, mal.name)] * is_proved


def test_a_flower_sealed_over_a_skull_that_nobody_flipped_cannot_be_boasted_of():
    def lying_seal(own, log, slot, slots):
        _, blind = slots[slot - 1]
        return seal(log.position.game, log.position.table.round, own.seat, slot, 0, blind)

    sim = Sim()
    with patch.object(Secrets, "_seal", lying_seal):
        ana, ben, mal = machines = sim.table()
        likes = {ana: [Bid(1), Flip(2)], ben: [Bid(1), Pass()], mal: [Place(Face.SKULL), Pass()]}
        likes[ana] += [Bid(2), Bid(3)]
        while sim.until(lambda: ben.game.ended or any(each.prompt for each in machines)):
            if ben.game.ended:
                break
            machine = next(each for each in machines if each.prompt)
            wanted = [*likes[machine], Place(Face.FLOWER), *machine.prompt.moves]
            machine.type(next(move for move in wanted if move in machine.prompt.moves))
    sim.wait(1)

    def all_flowers(discs):
        return discs._replace(mat=tuple(Opening(0, blind) for _, blind in discs.mat))

    for data in signed_mats(mal, all_flowers):
        sim.network.send(mal, ben.key, data)
    sim.wait(1)
    assert ben.troubles == [Trouble.FALSE_DISCS] and not ben.told(nt.Revealed)
