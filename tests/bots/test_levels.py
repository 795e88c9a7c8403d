from collections import Counter
from itertools import count
from random import Random

import pytest

from skull_p2p.bots.bot import LEVELS, Sight
from skull_p2p.bots.levels import make_bot
from skull_p2p.bots.long_memory import EveningMemory
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face, Flip, Pass, Place, Show
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS, HouseRules, Phase
from tests.bots.game import AtRandom, Game

HOUSES = [HouseRules(leads, own_stack) for leads in (False, True) for own_stack in (False, True)]


def new_game(level, seats, seed, house=HOUSES[0]):
    rng = Random(seed)
    return Game([make_bot(level, rng) for _ in range(seats)], rng, house, leader=1 + seed % seats)


def told(level, events, seed):
    bot = make_bot(level, Random(seed))
    for event in events:
        bot.observe(event)
    return bot


class Script(AtRandom):
    def __init__(self, *moves):
        self.moves = list(moves)

    def choose(self, sight):
        return self.moves.pop(0)


def scripted(*scripts):
    """A game that has been played until every script ran out."""
    game = Game([Script(*moves) for moves in scripts], Random(0))
    while any(bot.moves for bot in game.bots) or game.table.phase is Phase.SHOWING:
        game.step()
    return game


def choices(level, game, times=200):
    bot, sight = told(level, game.events, 0), game.sight()
    return Counter(bot.choose(sight) for _ in range(times))


FLOWER, SKULL = Place(Face.FLOWER), Place(Face.SKULL)


@pytest.mark.parametrize(
    "seats",
    [
        MIN_SEATS,
        *(pytest.param(n, marks=pytest.mark.slow) for n in range(MIN_SEATS + 1, MAX_SEATS + 1)),
    ],
)
def test_plays_legally_to_the_end_through_drops(seats):
    for seed in range(4 if seats <= 5 else 1):
        level, house = LEVELS[(seats + seed) % 3], HOUSES[(seats + seed) % 4]
        game = new_game(level, seats, seats * 10 + seed, house)
        while game.table.phase is not Phase.OVER:
            game.step()  # it refuses a move that is not on offer
            risk = 0.04 if game.table.phase in (Phase.FLIPPING, Phase.PICKING) else 0.01
            if seed % 2 == 0 and game.rng.random() < risk:
                game.drop(game.rng.randint(1, seats))
        assert game.table.winner in game.table.living


def test_a_sight_holds_nothing_but_the_public_table_and_one_hand():
    assert Sight._fields == ("table", "seat", "hand", "moves")
    assert Sight.__annotations__["hand"] is Hand


@pytest.mark.parametrize("level", LEVELS)
def test_choices_do_not_depend_on_the_hidden_discs_of_others(level):
    def play(first, second):
        bot = make_bot(level, Random(5))
        game = Game([Script(first, Bid(1)), Script(second, Bid(2)), bot], Random(0))
        for _ in range(5):
            game.step()
        assert game.hands[1].stack == (first.face,)
        return game.events, game.sight(), [bot.choose(game.sight()) for _ in range(100)]

    assert play(FLOWER, FLOWER) == play(SKULL, SKULL) == play(SKULL, FLOWER)


@pytest.mark.parametrize("level", LEVELS)
def test_a_new_bot_told_the_history_chooses_as_the_old_one(level):
    rngs = [Random(seat) for seat in range(4)]
    game = Game([make_bot(level, rng) for rng in rngs], Random(3))
    while game.table.phase is not Phase.OVER:
        sight, history, seed = game.sight(), list(game.events), len(game.events)
        rngs[sight.seat - 1].seed(seed)
        _, move = game.step()
        assert isinstance(move, Show) or move == told(level, history, seed).choose(sight)


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_bluffs_but_not_always(level):
    over_skull = Counter()
    seeds = count()
    while over_skull.total() < 100:
        game = new_game(level, 4, next(seeds))
        while game.table.phase is not Phase.OVER:
            sight, move = game.step()
            if Pass() in sight.moves and Face.SKULL in sight.hand.stack:
                over_skull[type(move)] += 1
    assert 0.05 < over_skull[Bid] / over_skull.total() < 0.75


@pytest.mark.parametrize("level", LEVELS)
def test_the_first_disc_and_the_first_move_are_mixed(level):
    for game in scripted([], [], [], []), scripted([FLOWER], [FLOWER], [FLOWER], [FLOWER]):
        assert max(choices(level, game).values()) < 190


@pytest.mark.parametrize("level", LEVELS)
def test_takes_the_free_flower_of_a_dropped_seat(level):
    game = scripted([FLOWER, Bid(2)], [SKULL, Pass()], [SKULL, Pass()], [SKULL, Pass()])
    game.drop(3)
    assert set(choices(level, game)) == {Flip(3)}


@pytest.mark.parametrize(("trapper", "other"), [(2, 3), (3, 2)])
def test_hard_avoids_the_seat_that_has_always_shown_a_skull(trapper, other):
    def past_round(challenger):
        yield ev.Round(1, challenger)
        yield from map(ev.Placed, range(1, 6))
        yield ev.BidMade(challenger, 3)
        yield from (ev.Flipped(seat, Face.FLOWER) for seat in (challenger, other))
        yield from (ev.Flipped(trapper, Face.SKULL), ev.Lost(challenger))

    game = scripted([FLOWER, Bid(2)], *[[FLOWER, Pass()]] * 4)
    game.events[:0] = [event for challenger in (4, 5, 4, 5) for event in past_round(challenger)]
    flips = choices("hard", game)
    assert flips[Flip(trapper)] * 3 < flips[Flip(other)]


@pytest.mark.parametrize("level", LEVELS)
def test_only_hard_heeds_what_earlier_games_showed(level):
    game = scripted([FLOWER, Bid(2)], *[[FLOWER, Pass()]] * 3)

    def flips_of_a_known_trapper(past):
        bot = make_bot(level, Random(0), past)
        for event in game.events:
            bot.observe(event)
        return sum(bot.choose(game.sight()) == Flip(3) for _ in range(100))

    evening, keys = EveningMemory(), [b"a", b"b", b"c", b"d"]
    trapped = scripted(
        [FLOWER, Bid(2), Flip(3)], [FLOWER, Pass()], [SKULL, Pass()], [FLOWER, Pass()]
    )
    for _ in range(4):
        evening.learn(keys, trapped.events)
    known = flips_of_a_known_trapper(evening.past(keys))
    stranger = flips_of_a_known_trapper(None)
    if level == "hard":
        assert known < stranger / 2
    else:
        assert known == stranger


def test_each_level_overbids_more_than_the_one_above():
    game = scripted([FLOWER, Bid(3)], [FLOWER], [FLOWER], [FLOWER])
    easy, normal, hard = (choices(level, game)[Bid(4)] for level in LEVELS)
    assert easy > normal > hard
