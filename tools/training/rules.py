"""`skull_p2p.rules`, compiled. Each move is made by `game.turn`, and is trusted to be legal."""

import numpy as np
from numba import njit

from skull_p2p.bots.dossier import Habit
from skull_p2p.rules.table import DISCS, POINTS_TO_WIN
from tools.training import memory
from tools.training import state as st


@njit(cache=True)
def seed(number):
    """Compiled code has a random generator of its own."""
    np.random.seed(number)


@njit(cache=True)
def alive(seat):
    return seat.discs > 0 and not seat.dropped


@njit(cache=True)
def living(game):
    count = 0
    for number in range(game.size):
        count += alive(game.seats[number])
    return count


@njit(cache=True)
def after(game, number):
    """The next living seat, clockwise."""
    while True:
        number += 1
        if number == game.size:
            number = 0
        if alive(game.seats[number]):
            return number


@njit(cache=True)
def any_living(game):
    number = st.NOBODY
    for _ in range(1 + np.random.randint(living(game))):
        number = after(game, number)
    return number


@njit(cache=True)
def lowest_bid(game):
    if game.bid:
        return game.bid + 1
    if game.bid_own_stack:
        return game.seats[game.turn].placed
    return 1


@njit(cache=True)
def unplaced_skulls(seat):
    return seat.skulls - (seat.skull_at > 0)


@njit(cache=True)
def unplaced_flowers(seat):
    return seat.discs - seat.placed - unplaced_skulls(seat)


@njit(cache=True)
def new_game(game):
    """Start a game among the same players, under a leader drawn at random."""
    for number in range(game.size):
        seat = game.seats[number]
        seat.discs = DISCS
        seat.skulls = 1
        seat.points = 0
        seat.dropped = 0
        memory.start_game(seat)
    game.round = 0
    game.logged = 0
    game.winner = st.NOBODY
    _next_round(game, np.random.randint(game.size))


@njit(cache=True)
def place(game, skull):
    number = game.turn
    seat = game.seats[number]
    seat.placed += 1
    game.on_mats += 1
    if skull:
        seat.skull_at = seat.placed
    game.turn = after(game, number)
    if game.phase == st.STACKING:
        memory.tally(seat, Habit.PILES, True)
        _log(game, st.PLACED, number, 0)
    elif game.turn < number:
        game.phase = st.STACKING
        game.turn = game.leader
        for other in range(game.size):
            if alive(game.seats[other]):
                _log(game, st.PLACED, other, 0)


@njit(cache=True)
def bid(game, count):
    memory.note_bid(game, game.seats[game.turn], count)
    game.bid = count
    game.bidder = game.turn
    _log(game, st.BID_MADE, game.turn, count)
    _after_bid(game)


@njit(cache=True)
def pass_(game):
    memory.note_pass(game, game.seats[game.turn])
    game.seats[game.turn].passed = 1
    _log(game, st.PASSED, game.turn, 0)
    _after_bid(game)


@njit(cache=True)
def flip(game, owner):
    seat = game.seats[owner]
    skull = seat.skull_at == seat.placed - seat.flipped
    memory.note_flip(seat, skull)
    seat.flipped += 1
    game.flipped += 1
    _log(game, st.FLIPPED, owner, int(skull))
    if skull:
        _fail(game, owner)
    elif game.flipped == game.bid:
        _score(game)


@njit(cache=True)
def discard(game, skull):
    _lose_disc(game, game.bidder, skull)


@njit(cache=True)
def drop(game, number):
    """Go on without a living seat, before any challenge."""
    game.seats[number].dropped = 1
    _log(game, st.DROPPED, number, 0)
    if living(game) == 1:
        win(game, after(game, number))
    else:
        _log(game, st.VOID, 0, 0)
        _next_round(game, game.leader)


@njit(cache=True)
def win(game, winner):
    game.phase = st.OVER
    game.winner = winner


@njit(cache=True)
def _log(game, kind, seat, number):
    at = game.logged % st.LOG_LENGTH
    game.log[at, 0] = kind
    game.log[at, 1] = seat
    game.log[at, 2] = number
    game.logged += 1


@njit(cache=True)
def _next_round(game, leader):
    for number in range(game.size):
        seat = game.seats[number]
        seat.placed = 0
        seat.flipped = 0
        seat.passed = 0
        seat.skull_at = 0
        memory.start_round(seat)
    game.round += 1
    game.leader = after(game, leader - 1)
    game.phase = st.OPENING
    game.turn = after(game, st.NOBODY)
    game.bid = 0
    game.bidder = st.NOBODY
    game.on_mats = 0
    game.flipped = 0
    _log(game, st.ROUND, game.leader, game.round)


@njit(cache=True)
def _after_bid(game):
    rival = after(game, game.turn)
    while game.seats[rival].passed:
        rival = after(game, rival)
    if rival != game.bidder and game.bid < game.on_mats:
        game.phase = st.BIDDING
        game.turn = rival
        return
    game.phase = st.FLIPPING
    game.turn = game.bidder
    _log(game, st.CHALLENGER, game.bidder, game.bid)
    challenger = game.seats[game.bidder]
    while game.phase == st.FLIPPING and challenger.flipped < challenger.placed:
        flip(game, game.bidder)


@njit(cache=True)
def _score(game):
    challenger = game.seats[game.bidder]
    memory.tally(challenger, Habit.FAILS, False)
    challenger.points += 1
    _log(game, st.SCORED, game.bidder, 0)
    if challenger.points == POINTS_TO_WIN:
        win(game, game.bidder)
    else:
        _next_round(game, game.bidder)


@njit(cache=True)
def _fail(game, skull_owner):
    challenger = game.seats[game.bidder]
    if skull_owner == game.bidder and challenger.discs > 1:
        game.phase = st.DISCARDING
    else:
        _lose_disc(game, skull_owner, np.random.randint(challenger.discs) < challenger.skulls)


@njit(cache=True)
def _lose_disc(game, skull_owner, skull):
    loser = game.bidder
    seat = game.seats[loser]
    memory.note_loss(seat, skull_owner == loser)
    seat.discs -= 1
    seat.skulls -= skull
    _log(game, st.LOST, loser, 0)
    if seat.discs:
        _next_round(game, skull_owner if game.skull_owner_leads else loser)
        return
    _log(game, st.ELIMINATED, loser, 0)
    if living(game) == 1:
        win(game, after(game, loser))
    elif skull_owner == loser:
        _next_round(game, any_living(game))
    else:
        _next_round(game, skull_owner)
