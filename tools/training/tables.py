"""The trainer's games, which never stop: a finished one gives way to a rematch or a new evening."""

from typing import NamedTuple

import numpy as np
from numba import njit

from tools.training import memory, moves, rules, sparring
from tools.training import state as st

REMATCH = 0.6
NEWCOMER = 0.1  # the chance that nothing is remembered of a seat at a rematch
DROP = 0.0002  # the chance that a seat is dropped, at each decision of an opening


class Seating(NamedTuple):
    """How each new evening is seated."""

    sizes: np.ndarray  # the numbers of seats to draw from
    against_victims: bool = False
    victim_traits: np.ndarray = np.zeros(st.TRAITS)
    victim_forgets: bool = False


@njit(cache=True)
def open_tables(games, seating):
    for index in range(len(games)):
        _next_game(games[index], seating)


@njit(cache=True)
def step(games, seating, inputs, scores, actions, chances, winners):
    """Make one move in each game. Write down its action, that action's chance, and any winner."""
    odds = np.zeros(scores.shape[1])
    for index in range(len(games)):
        game = games[index]
        moves.mix(game, scores[index], inputs.legal[index], odds)
        action = moves.draw(odds)
        actions[index] = action
        chances[index] = odds[action]
        moves.make(game, inputs.rows[index], action)
        if not seating.against_victims and game.phase == st.OPENING and np.random.random() < DROP:
            rules.drop(game, rules.any_living(game))
        _play_on(game)
        winners[index] = game.winner
        if game.phase == st.OVER:
            _next_game(game, seating)


@njit(cache=True)
def _next_game(game, seating):
    while True:
        size = seating.sizes[np.random.randint(len(seating.sizes))]
        if seating.against_victims:
            sparring.seat_victims(game, size, seating.victim_traits, seating.victim_forgets)
        elif game.size and np.random.random() < REMATCH:
            for number in range(game.size):
                if np.random.random() < NEWCOMER:
                    memory.start_evening(game.seats[number])
        else:
            sparring.seat_evening(game, size)
        rules.new_game(game)
        _play_on(game)
        if game.phase != st.OVER:
            return


@njit(cache=True)
def _play_on(game):
    """Go on until a network has a choice to make."""
    while game.phase != st.OVER:
        if not _has_learner(game):
            rules.win(game, rules.any_living(game))  # the rest would teach nothing
        elif game.seats[game.turn].player == st.SCRIPTED:
            sparring.play_script(game)
        elif not moves.make_forced(game):
            return


@njit(cache=True)
def _has_learner(game):
    learners = 0
    for number in range(game.size):
        seat = game.seats[number]
        learners += seat.player == st.LEARNER and rules.alive(seat)
    return learners > 0
