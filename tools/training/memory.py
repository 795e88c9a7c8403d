"""`skull_p2p.bots.memory`, compiled. Each function is called just before the table changes."""

from numba import njit

from skull_p2p.bots.dossier import FADE, KEPT_BY_CHOICE, Habit
from tools.training.state import HABITS


@njit(cache=True)
def tally(seat, habit, hit):
    seat.hits[habit.value] += hit
    seat.chances[habit.value] += 1


@njit(cache=True)
def start_evening(seat):
    for habit in range(HABITS):
        seat.hits[habit] = 0
        seat.chances[habit] = 0


@njit(cache=True)
def start_game(seat):
    for habit in range(HABITS):
        seat.hits[habit] *= FADE
        seat.chances[habit] *= FADE
    seat.keeps_skull = 1
    seat.flowers_since = 0
    seat.discarded_since = 0


@njit(cache=True)
def start_round(seat):
    seat.bids = 0
    seat.last_bid = 0
    seat.opened = 0
    seat.leapt = 0
    seat.declined = 0
    seat.yielded = 0


@njit(cache=True)
def note_bid(game, seat, count):
    leaps = count > game.bid + 1
    if game.bid:
        tally(seat, Habit.RAISES, True)
    else:
        tally(seat, Habit.PILES, False)
        seat.opened = 1
    tally(seat, Habit.LEAPS, leaps)
    tally(seat, Habit.REACHES, count - seat.placed >= 2)
    seat.bids += 1
    seat.last_bid = count
    seat.leapt |= leaps


@njit(cache=True)
def note_pass(game, seat):
    tally(seat, Habit.RAISES, False)
    seat.declined = game.bid + 1
    seat.yielded = game.seats[game.bidder].points


@njit(cache=True)
def note_flip(seat, skull):
    if seat.bids > seat.opened:
        tally(seat, Habit.SKULL_WHEN_RAISING, skull)
    elif seat.opened:
        tally(seat, Habit.SKULL_WHEN_OPENING, skull)
    else:
        tally(seat, Habit.SKULL_WHEN_QUIET, skull)
    if seat.placed - seat.flipped == 1:
        tally(seat, Habit.SKULL_FIRST, skull)
    else:
        tally(seat, Habit.SKULL_ADDED, skull)
    if skull:
        seat.keeps_skull = 1
        seat.flowers_since = 0
        seat.discarded_since = 0
        return
    seat.flowers_since += 1
    if seat.keeps_skull < 1:
        unseen = seat.discs - seat.flipped
        hidden = seat.keeps_skull * (unseen - 1) / unseen
        seat.keeps_skull = hidden / (hidden + 1 - seat.keeps_skull)


@njit(cache=True)
def note_loss(seat, own_skull):
    tally(seat, Habit.FAILS, True)
    seat.discarded_since |= own_skull
    if own_skull and seat.discs > 2:
        seat.keeps_skull *= KEPT_BY_CHOICE
    else:
        seat.keeps_skull *= (seat.discs - 1) / seat.discs
