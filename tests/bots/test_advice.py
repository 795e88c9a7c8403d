from collections import Counter
from random import Random

import pytest

from skull_p2p.bots.advice import advise
from skull_p2p.rules.moves import Bid, Face, Flip, Pass
from skull_p2p.rules.table import Phase
from tests.bots.game import AtRandom, Game
from tests.bots.test_levels import FLOWER, SKULL, choices, new_game, scripted


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_there_is_advice_in_every_position(seed):
    rng = Random(seed)
    game = Game([AtRandom(rng) for _ in range(4 + seed)], rng)
    while game.table.phase is not Phase.OVER:
        sight = game.sight()
        advice = advise(game.events, sight)
        moves, chances = zip(*advice.mix, strict=True)
        assert set(moves) <= set(sight.moves)
        assert sum(chances) == pytest.approx(1)
        assert list(chances) == sorted(chances, reverse=True)
        assert sight.seat not in advice.skulls
        for seat, stack in advice.skulls.items():
            assert len(stack) == game.table.seat(seat).face_down
            assert 0 <= sum(stack) < 1.000001
        game.step()
        if rng.random() < 0.02:
            game.drop(rng.randint(1, 4))


def test_the_mix_is_what_hard_plays():
    game = scripted([FLOWER], [FLOWER], [FLOWER], [FLOWER])
    played = choices("hard", game, times=300)
    for move, chance in advise(game.events, game.sight()).mix:
        assert played[move] / 300 == pytest.approx(chance, abs=0.1)


def test_a_dropped_seat_hides_no_skull():
    game = scripted([FLOWER, Bid(2)], [SKULL, Pass()], [SKULL, Pass()], [SKULL, Pass()])
    game.drop(3)
    advice = advise(game.events, game.sight())
    assert advice.mix == ((Flip(3), 1),)
    assert advice.skulls[3] == (0,)


def test_a_whole_hand_on_the_mat_holds_a_skull():
    game = scripted(*[[FLOWER, FLOWER, FLOWER, SKULL]] * 3)
    assert sum(advise(game.events, game.sight()).skulls[2]) == pytest.approx(1)


@pytest.mark.slow
def test_discs_that_it_fears_are_skulls_more_often():
    discs, skulls = Counter(), Counter()
    for seed in range(4):
        game = new_game("hard", 4, seed)
        while game.table.phase is not Phase.OVER:
            for seat, stack in advise(game.events, game.sight()).skulls.items():
                feared = stack[0] > 0.4
                discs[feared] += 1
                skulls[feared] += game.hands[seat].stack[len(stack) - 1] is Face.SKULL
            game.step()
    assert skulls[False] / discs[False] < 0.3 < 0.4 < skulls[True] / discs[True]
