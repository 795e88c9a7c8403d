"""Whose copies agree, once a game is over."""

import pytest

from skull_p2p.ledger.records import Result, signed
from skull_p2p.peer import notices as nt
from skull_p2p.peer.effects import Send
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire.frames import FRAMES
from tests.cheats.catalogue import Turn
from tests.console.seen import Screen
from tests.simulator.sim import Sim


@pytest.mark.parametrize("direct", [1, 0])
def test_the_result_says_by_itself_that_the_copies_agree(direct):
    sim = Sim()
    _, ben, _, _ = sim.table(4, direct=direct)
    sim.finish()
    sim.wait(5)
    assert ben.told(nt.Compared) == [nt.Compared((1, 3, 4), (), ())]
    assert "Everyone's copy of the game agrees." in Screen(*ben.notices).prose()


def without_the_third(sim):
    """Their countersignature and everything after it reach nobody."""
    *others, third = sim.table()

    def silenced(effects):
        is_over = third.game.log.position.over
        return [
            each
            for each in effects
            if not (is_over and isinstance(each, Send) and b"result" in each.data[:8])
        ]

    third.rewrite = silenced
    sim.finish()
    return others[0], third


def test_a_copy_that_never_comes_is_not_said_to_agree():
    sim = Sim()
    ana, chloe = without_the_third(sim)
    chloe.crash()
    sim.wait(5)
    assert ana.told(nt.Compared) == [nt.Compared((2,), (), (3,))]


def test_someone_who_countersigned_another_ending_is_said_to_differ():
    sim = Sim()
    ana, chloe = without_the_third(sim)
    other = signed(Result(ana.game.roster.game, 3, bytes(32)), chloe.application.key)
    sim.network.send(chloe, ana.key, FRAMES.encode(other))
    sim.wait(5)
    assert ana.told(nt.Compared)[-1] == nt.Compared((2,), (3,), ())


def test_a_second_story_that_only_one_copy_holds_is_fetched_and_judged():
    sim = Sim()
    ana, chloe = without_the_third(sim)
    log, own = chloe.game.referee.empty, chloe.game.secrets[3]
    second = Turn(log, own, None, sim.rng).message(b"another commitment")
    chloe.game.referee.take(second)
    assert sim.until(lambda: Trouble.LATE_EVIDENCE in ana.troubles, 5)


def test_a_move_that_a_liar_passed_on_too_early_is_not_held_against_its_author():
    sim = Sim()
    ana, ben, chloe = sim.table()
    game = ana.game.roster.game
    # It is as good as a real move of Ben's, on a step that Chloé keeps from Ana.
    early = signed(Result(game, 2, bytes(32)), ben.application.key)
    sim.network.send(chloe, ana.key, FRAMES.encode(early))
    sim.wait(3)
    assert Trouble.TWO_STORIES in ana.troubles
    sim.finish()
    sim.wait(5)
    assert ana.told(nt.Compared)[-1] == nt.Compared((2, 3), (), ())
