import pytest

from skull_p2p.bots.dossier import Conduct, Dossier, Tally
from skull_p2p.bots.memory import Memory
from skull_p2p.bots.reading import Reading, flip_order, levelled
from skull_p2p.bots.spot import Setting
from skull_p2p.bots.weights import shipped
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face


def remember(*events):
    memory = Memory()
    for event in (ev.Round(1, 1), ev.Placed(1), ev.Placed(2), ev.Placed(3), *events):
        memory.observe(event)
    return memory


def test_a_round_is_filed_when_it_ends():
    bids = ev.BidMade(1, 1), ev.BidMade(2, 2), ev.Passed(3), ev.Passed(1)
    flips = ev.Flipped(2, Face.FLOWER), ev.Flipped(3, Face.SKULL)
    assert remember(*bids, *flips).dossiers[3] == Dossier()
    dossiers = remember(*bids, *flips, ev.Lost(2)).dossiers
    assert (dossiers[3].quiet, dossiers[3].raises) == (Tally(1, 1), Tally(0, 1))
    assert (dossiers[2].loud, dossiers[2].raises) == (Tally(0, 1), Tally(1, 1))
    assert (dossiers[2].discs, dossiers[2].keeps_skull) == (3, 0.75)


def test_a_forfeit_flower_says_nothing_of_its_owner():
    flips = ev.Flipped(1, Face.FLOWER), ev.Dropped(2), ev.Flipped(2, Face.FLOWER, forfeit=True)
    assert remember(ev.BidMade(1, 2), *flips, ev.Scored(1)).dossiers[2] == Dossier()


def test_a_void_round_leaves_no_conduct_behind():
    memory = remember(
        ev.Placed(1), ev.BidMade(2, 1), ev.Dropped(3), ev.Void(), ev.Round(2, 1), ev.Placed(1)
    )
    assert memory.conduct == {1: Conduct()}


def test_showing_every_disc_settles_the_hand():
    unsure = Dossier(discs=2, keeps_skull=0.5)
    assert unsure.after_round(Conduct(2), [Face.FLOWER]).keeps_skull == pytest.approx(1 / 3)
    assert unsure.after_round(Conduct(2), [Face.SKULL]).keeps_skull == 1
    harmless = unsure.after_round(Conduct(2), [Face.FLOWER, Face.FLOWER])
    assert Reading(shipped(), Setting((harmless, unsure), False)).stack(0, Conduct(2)).total == 0


def test_a_safe_disc_shares_the_risk_of_the_disc_above_it():
    assert levelled([0.75, 0.25, 1.0]) == [0.5, 0.5, 1.0]
    assert levelled([0.25, 0.75]) == [0.25, 0.75]


def test_the_best_stack_depends_on_how_many_flowers_are_needed():
    stacks, no_hunch = {0: [0.5, 0.0], 1: [0.4]}, [1, 1]
    assert flip_order(stacks, 1, no_hunch) == [1]
    assert flip_order(stacks, 2, no_hunch) == [0, 0]
