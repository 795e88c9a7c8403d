import pytest

from skull_p2p.bots.dossier import FADE, Behaviour, Dossier, Habit, Tally
from skull_p2p.bots.long_memory import EveningMemory
from skull_p2p.bots.memory import Memory
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face

OPENING = ev.Round(1, 1), ev.Placed(1), ev.Placed(2), ev.Placed(3)
BIDS = ev.BidMade(1, 1), ev.BidMade(2, 2), ev.Passed(3), ev.Passed(1)
TRAP = *OPENING, *BIDS, ev.Flipped(2, Face.FLOWER), ev.Flipped(3, Face.SKULL), ev.Lost(2)
KEYS = b"ann", b"bob", b"cat"


def remember(*events):
    memory = Memory()
    for event in events:
        memory.observe(event)
    return memory


def test_a_disc_is_tallied_by_what_its_owner_did():
    dossiers = remember(*TRAP).dossiers
    assert dossiers[3].tallies[Habit.SKULL_WHEN_QUIET] == Tally(1, 1)
    assert dossiers[3].tallies[Habit.RAISES] == Tally(0, 1)
    assert dossiers[2].tallies[Habit.SKULL_WHEN_RAISING] == Tally(0, 1)
    assert dossiers[2].tallies[Habit.FAILS] == Tally(1, 1)
    assert (dossiers[2].discs, dossiers[2].keeps_skull) == (3, 0.75)


def test_a_forfeit_flower_says_nothing_of_its_owner():
    forfeit = ev.Dropped(2), ev.Flipped(2, Face.FLOWER, forfeit=True)
    memory = remember(*OPENING, ev.BidMade(1, 3), ev.Flipped(1, Face.FLOWER), *forfeit)
    assert memory.dossiers[2].tallies == Dossier().tallies


def test_a_void_round_leaves_no_conduct_behind():
    memory = remember(*OPENING, *BIDS[:2], ev.Dropped(3), ev.Void(), ev.Round(2, 1), ev.Placed(1))
    assert (memory.dossiers[1].conduct, memory.dossiers[2].conduct) == (Behaviour(1), Behaviour())


def test_showing_every_disc_settles_the_hand():
    memory = remember(*TRAP, *OPENING, ev.Placed(2), ev.Placed(2))
    chances = []
    for _ in range(3):
        memory.observe(ev.Flipped(2, Face.FLOWER))
        chances.append(memory.dossiers[2].keeps_skull)
    assert chances == pytest.approx([2 / 3, 1 / 2, 0])


def quiet_skulls(evening, keys, seat):
    return Memory(evening.past(keys)).dossiers[seat].tallies[Habit.SKULL_WHEN_QUIET]


def test_habits_follow_a_key_to_its_new_seat_and_fade():
    evening, keys = EveningMemory(), (b"cat", b"ann", b"dan")
    evening.learn(KEYS, TRAP)
    assert quiet_skulls(evening, keys, 1) == Tally(FADE, FADE)
    assert quiet_skulls(evening, keys, 3) == Tally()


def test_a_player_who_sits_out_a_game_is_not_forgotten():
    evening = EveningMemory()
    evening.learn(KEYS, TRAP)
    evening.learn((b"ann", b"bob", b"dan"), TRAP)
    assert quiet_skulls(evening, KEYS, 3) == Tally(FADE, FADE)
