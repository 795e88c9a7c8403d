"""`skull_p2p.bots.outputs` and `temper`, compiled: from the network's scores to a move."""

import numpy as np
from numba import njit

from skull_p2p.bots import outputs as act
from tools.training import rules
from tools.training import state as st

# The fields of `Temper`.
CARE, FLIP_CARE, FIRST_SKULL, PILING, ADDED_SKULL, RAISING, BLUFFING, LEAPING = range(st.TRAITS)


@njit(cache=True)
def mark_legal(game, rows, legal):
    own = game.seats[game.turn]
    legal[:] = False
    if game.phase in (st.OPENING, st.STACKING):
        legal[act.PLACE_FLOWER] = rules.unplaced_flowers(own) > 0
        legal[act.PLACE_SKULL] = rules.unplaced_skulls(own) > 0
    if game.phase in (st.STACKING, st.BIDDING):
        legal[act.PASS] = game.phase == st.BIDDING
        legal[act.BID_ALL] = True
        for step in range(min(game.on_mats - rules.lowest_bid(game), act.BID_STEPS)):
            legal[act.BID_LOWEST + step] = True
    if game.phase == st.FLIPPING:
        for row in range(rules.living(game)):
            seat = game.seats[rows[row]]
            legal[act.FLIP_ROW + row] = seat.flipped < seat.placed
    if game.phase == st.DISCARDING:
        legal[act.DISCARD_FLOWER] = True
        legal[act.DISCARD_SKULL] = True


@njit(cache=True)
def make(game, rows, action):
    if action >= act.FLIP_ROW:
        rules.flip(game, rows[action - act.FLIP_ROW])
    elif action >= act.BID_LOWEST:
        rules.bid(game, rules.lowest_bid(game) + action - act.BID_LOWEST)
    elif action == act.BID_ALL:
        rules.bid(game, game.on_mats)
    elif action == act.PASS:
        rules.pass_(game)
    elif action >= act.DISCARD_FLOWER:
        rules.discard(game, action == act.DISCARD_SKULL)
    else:
        rules.place(game, action == act.PLACE_SKULL)


@njit(cache=True)
def make_forced(game):
    """Make the move that is due if it is the only one, and say whether it was."""
    own = game.seats[game.turn]
    if game.phase == st.OPENING and own.skulls in (0, own.discs):
        rules.place(game, own.skulls > 0)
        return True
    if game.phase != st.FLIPPING:
        return False
    stacks = owner = 0
    for number in range(game.size):
        if game.seats[number].flipped < game.seats[number].placed:
            stacks += 1
            owner = number
    if stacks == 1:
        rules.flip(game, owner)
    return stacks == 1


@njit(cache=True)
def tempered(game, action, score):
    own = game.seats[game.turn]
    traits = own.traits
    if action >= act.FLIP_ROW:
        return score * traits[FLIP_CARE]
    score *= traits[CARE]
    if game.phase == st.OPENING:
        return score + traits[FIRST_SKULL] * (action == act.PLACE_SKULL)
    if action <= act.PLACE_SKULL:
        return score + traits[PILING] + traits[ADDED_SKULL] * (action == act.PLACE_SKULL)
    if action < act.BID_ALL:
        return score
    if game.phase == st.BIDDING:
        score += traits[BLUFFING] if own.skull_at else traits[RAISING]
    if action != act.BID_LOWEST and rules.lowest_bid(game) < game.on_mats:
        score += traits[LEAPING]
    return score


@njit(cache=True)
def mix(game, scores, legal, odds):
    """Fill `odds` with the chance of each action."""
    bent = game.seats[game.turn].player == st.TEMPERED
    best = -np.inf
    for action in range(len(legal)):
        if legal[action]:
            odds[action] = tempered(game, action, scores[action]) if bent else scores[action]
            best = max(best, odds[action])
    total = 0.0
    for action in range(len(legal)):
        odds[action] = np.exp(odds[action] - best) if legal[action] else 0.0
        total += odds[action]
    for action in range(len(legal)):
        odds[action] /= total


@njit(cache=True)
def draw(odds):
    left = np.random.random()
    for action in range(len(odds)):
        left -= odds[action]
        if left < 0:
            return action
    return np.argmax(odds)
