"""The tools that make and measure the bots."""

from random import Random
from statistics import fmean

import pytest

from skull_p2p.bots.levels import TEMPERS
from skull_p2p.bots.memory import Memory
from skull_p2p.bots.spot import FLOWER, PASS, SKULL, Setting, lowest_bid, placements
from skull_p2p.bots.strategy import Strategy
from skull_p2p.bots.weights import Weights, encode, shipped, softmax
from skull_p2p.rules.moves import Bid, Face, Flip, Pass, Place
from skull_p2p.rules.table import HouseRules, Phase
from tools.arena import exploit, quick, report
from tools.arena.game import Game, Score, match
from tools.arena.habits import HABITS, AtRandom
from tools.arena.learning import Regrets
from tools.arena.train import train

MOVES = {FLOWER: Place(Face.FLOWER), SKULL: Place(Face.SKULL), PASS: Pass()}


class Puppet(Memory):
    move = None

    def choose(self, sight):
        return self.move or sight.moves[0]


def mirror_round(game, chairs, rng):
    """Play one random round on both engines, and give the next chairs. A chair's player is its seat."""
    house, seats = game.table.house, [chair.player for chair in chairs]
    setting = Setting(tuple(chair.dossier for chair in chairs), house.bid_own_stack)
    spot, secrets = quick.start(chairs)

    def real(seat, move):
        game.bots[seat - 1].move = move
        assert game.step()[0].seat == seat
        game.bots[seat - 1].move = None

    first_discs = {}
    while spot.opening:
        seat = seats[spot.turn]
        first_discs[seat] = rng.choice(placements(setting, spot, secrets[spot.turn]))
        spot, secrets = quick.step(setting, spot, secrets, first_discs[seat])
    for seat in sorted(seats):
        real(seat, MOVES[first_discs[seat]])
    while spot.turn != quick.OVER:
        actions = [PASS] if spot.bid else placements(setting, spot, secrets[spot.turn])
        actions += range(lowest_bid(setting, spot), spot.on_mats + 1)
        assert {MOVES.get(action, Bid(action)) for action in actions} == set(game.sight().moves)
        action = rng.choice(actions[: rng.choice((2, 2, 99))])
        real(seats[spot.turn], MOVES.get(action, Bid(action)))
        spot, secrets = quick.step(setting, spot, secrets, action)

    order, number = [], game.table.round
    while game.table.round == number and game.table.phase is not Phase.OVER:
        if game.table.phase is Phase.FLIPPING:
            order.append(seats.index(rng.choice(game.sight().moves).seat))
            real(seats[spot.bidder], Flip(seats[order[-1]]))
        elif game.table.phase is Phase.NAMING:
            named = game.table.living_from(game.table.turn)[0]
            real(game.table.turn, next(move for move in game.sight().moves if move.seat == named))
        else:
            game.step()
    shown, skull_owner = quick.attempt(spot, secrets, order)
    filed = quick.file_round(chairs, spot, shown)
    order, chairs = quick.settle(
        filed, house, spot.bidder, skull_owner, not game.hands[seats[spot.bidder]].skulls
    )
    return tuple(chairs[n] for n in order)


@pytest.mark.parametrize("seed", range(24))
def test_the_trainers_engine_agrees_with_the_rules_and_with_a_bots_memory(seed):
    rng, seats = Random(seed), range(1, 4 + seed // 4)
    game = Game([Puppet() for _ in seats], rng, HouseRules(bool(seed & 1), bool(seed & 2)))
    chairs = tuple(map(quick.Chair, seats))
    while len(chairs) > 1:
        assert tuple(chair.player for chair in chairs) == game.table.living_from(game.table.leader)
        chairs = mirror_round(game, chairs, rng)
        assert all(chair.dossier == game.bots[0].dossiers[chair.player] for chair in chairs)
    assert chairs[0].player == game.table.winner


def test_training_depends_on_the_seed_alone():
    assert encode(train(6, seed=1)) == encode(train(6, seed=1)) != encode(train(6, seed=2))


def test_regrets_find_the_mix_of_a_guessing_game():
    # Heads matched pays 2 and tails matched pays 1, so each side should show heads a third of the time.
    weights = Weights()
    regrets = Regrets(weights)
    heads = []
    for _ in range(5000):
        mine, theirs = (
            softmax([weights[side, 0], weights[side, 1]], 0.02) for side in ("me", "them")
        )
        regrets.learn([([("me", n)], mine[n], (2 - n) * theirs[n]) for n in (0, 1)])
        regrets.learn([([("them", n)], theirs[n], (n - 2) * mine[n]) for n in (0, 1)])
        heads.append((mine[0], theirs[0]))
    assert [fmean(side) for side in zip(*heads, strict=True)] == pytest.approx(
        [1 / 3, 1 / 3], abs=0.03
    )


def test_the_exploiter_learns_without_changing_its_victim():
    victim = Strategy(Weights(shipped()), TEMPERS["easy"])
    learner = exploit.train_against(victim, games=4, seed=1)
    assert learner.weights != victim.weights == shipped()
    assert exploit.score(learner, games=30).interval[0] > 0.25


@pytest.mark.parametrize("name", HABITS)
def test_every_habit_plays_legally(name):
    house = HouseRules(skull_owner_leads=True, bid_own_stack=True)
    for seed in range(5):
        rng = Random(seed)
        game = Game([HABITS[name](rng) for _ in range(3 + seed)], rng, house)
        assert game.finish() in game.table.living


def test_equal_players_get_a_fair_share():
    low, high = match(AtRandom, AtRandom, games=100).interval
    assert low < 0.25 < high


def test_the_interval_is_wilsons():
    assert str(Score(wins=50, games=100)) == "50.0% (40.4–59.6)"
    assert Score(wins=0, games=10).interval == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("section", report.SECTIONS.values())
def test_each_section_of_the_report_is_a_table(section):
    heads, *rows = section(games=1)
    assert {len(row) for row in rows} == {len(heads)}
