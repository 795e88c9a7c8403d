"""Who sits at the trainer's tables.

Self-play alone would never show that a player's past says something of their next disc. So some
evenings seat sparring partners, each with tendencies that are drawn at random and then kept.
"""

import numpy as np
from numba import njit

from tools.training import memory, moves, rules
from tools.training import state as st

SPARRING_EVENINGS = 0.4
SCRIPTED_PARTNERS = 0.35
ALIKE_PARTNERS = 0.5  # evenings at which all partners share their tendencies
WILD_SCRIPTS = 0.25  # those that bid with no plan at all
HOUSE_RULE = 0.2

# A script's tendencies, each from 0 to 1.
FIRST_SKULL, ADDED_SKULL, PILES, BLUFFS, NERVE, REACH, LEAPS, WILD = range(st.TRAITS)


@njit(cache=True)
def seat_evening(game, size):
    _seat_learners(game, size)
    game.skull_owner_leads = np.random.random() < HOUSE_RULE
    game.bid_own_stack = np.random.random() < HOUSE_RULE
    if np.random.random() >= SPARRING_EVENINGS:
        return
    partners = np.random.permutation(size)[
        : max(np.random.randint(1, size), np.random.randint(1, size))
    ]
    alike = np.random.random() < ALIKE_PARTNERS
    first = game.seats[partners[0]]
    _draw_partner(first)
    for number in partners[1:]:
        seat = game.seats[number]
        if alike:
            seat.player = first.player
            seat.forgets = first.forgets
            seat.traits[:] = first.traits
        else:
            _draw_partner(seat)


@njit(cache=True)
def seat_victims(game, size, traits, forgets):
    """One learner, and a network with the given temper in every other seat."""
    _seat_learners(game, size)
    for number in range(1, size):
        seat = game.seats[number]
        seat.player = st.TEMPERED
        seat.forgets = forgets
        seat.traits[:] = traits


@njit(cache=True)
def _seat_learners(game, size):
    game.size = size
    for number in range(size):
        seat = game.seats[number]
        seat.player = st.LEARNER
        seat.forgets = 0
        seat.traits[:] = 0
        memory.start_evening(seat)


@njit(cache=True)
def _draw_partner(seat):
    if np.random.random() < SCRIPTED_PARTNERS:
        seat.player = st.SCRIPTED
        for trait in range(st.TRAITS):
            seat.traits[trait] = _rate()
        seat.traits[PILES] *= np.sqrt(_rate())
        seat.traits[BLUFFS] *= _rate()
        seat.traits[NERVE] = max(seat.traits[NERVE], _rate())
        seat.traits[WILD] = np.random.random() < WILD_SCRIPTS
        return
    seat.player = st.TEMPERED
    seat.forgets = np.random.random() < 0.5
    spread = np.random.uniform(0.5, 4.0)
    for trait in range(st.TRAITS):
        seat.traits[trait] = np.random.normal(0.0, spread)
    seat.traits[moves.LEAPING] /= 2
    seat.traits[moves.CARE] = np.random.uniform(0.3, 1.3)
    seat.traits[moves.FLIP_CARE] = np.random.uniform(0.1, 1.3)


@njit(cache=True)
def _rate():
    """Never, always, or something between."""
    return min(max(np.random.uniform(-0.35, 1.35), 0.0), 1.0)


@njit(cache=True)
def _happens(chance):
    return np.random.random() < chance


@njit(cache=True)
def play_script(game):
    own = game.seats[game.turn]
    if game.phase == st.FLIPPING:
        owner = rules.any_living(game)
        while game.seats[owner].flipped == game.seats[owner].placed:
            owner = rules.any_living(game)
        rules.flip(game, owner)
    elif game.phase == st.DISCARDING:
        rules.discard(game, _happens(0.25))
    elif game.phase == st.OPENING:
        _place(game, own, own.traits[FIRST_SKULL])
    elif game.phase == st.STACKING and own.placed < own.discs and _happens(own.traits[PILES]):
        _place(game, own, own.traits[ADDED_SKULL])
    else:
        _bid_or_pass(game, own)


@njit(cache=True)
def _place(game, own, skull_chance):
    if rules.unplaced_skulls(own) and rules.unplaced_flowers(own):
        rules.place(game, _happens(skull_chance))
    else:
        rules.place(game, rules.unplaced_skulls(own) > 0)


@njit(cache=True)
def _bid_or_pass(game, own):
    traits = own.traits
    lowest = rules.lowest_bid(game)
    if traits[WILD]:
        if game.bid and _happens(0.3):
            rules.pass_(game)
        else:
            rules.bid(game, np.random.randint(lowest, game.on_mats + 1))
        return
    limit = own.placed + round(traits[REACH] ** 2 * (game.on_mats - own.placed))
    keen = traits[BLUFFS] if own.skull_at else traits[NERVE]
    if game.bid and not (lowest <= limit and _happens(keen)):
        rules.pass_(game)
    elif not own.skull_at and _happens(traits[LEAPS] ** 2):
        rules.bid(game, max(lowest, limit))
    else:
        rules.bid(game, lowest)
