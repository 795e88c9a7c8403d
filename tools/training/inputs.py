"""`skull_p2p.bots.features`, compiled, and the hidden facts that only the critic is given."""

from typing import NamedTuple

import numpy as np
from numba import njit

from skull_p2p.bots.features import SEAT_INPUTS, TABLE_INPUTS
from skull_p2p.bots.outputs import FLIP_ROW
from skull_p2p.rules.table import DISCS, MAX_SEATS
from tools.training import rules
from tools.training import state as st
from tools.training.moves import mark_legal

HIDDEN_INPUTS = 8 + st.TRAITS


class Inputs(NamedTuple):
    """The decision that is due in each of many games. Rows past the living seats are padding."""

    table: np.ndarray
    seats: np.ndarray
    hidden: np.ndarray
    legal: np.ndarray
    rows: np.ndarray  # the seat in each row
    face_down: np.ndarray
    skull_depth: np.ndarray  # from 1 at the top of the face-down discs, or 0
    player: np.ndarray  # who decides


def blank(games, width):
    return Inputs(
        table=np.zeros((games, TABLE_INPUTS), np.float32),
        seats=np.zeros((games, width, SEAT_INPUTS), np.float32),
        hidden=np.zeros((games, width, HIDDEN_INPUTS), np.float32),
        legal=np.zeros((games, FLIP_ROW + width), np.bool_),
        rows=np.full((games, width), st.NOBODY, np.int64),
        face_down=np.zeros((games, width), np.int64),
        skull_depth=np.zeros((games, width), np.int64),
        player=np.zeros(games, np.int64),
    )


@njit(cache=True)
def look(games, inputs):
    """Fill `inputs` for every game."""
    look_at(games, np.arange(len(games)), inputs)


@njit(cache=True)
def look_at(games, chosen, inputs):
    """Fill `inputs` for the games whose numbers are `chosen`."""
    table, seats, hidden, legal, rows, face_down, skull_depth, player = inputs
    for index in range(len(chosen)):
        game = games[chosen[index]]
        living = _fill_rows(game, rows[index])
        player[index] = game.seats[game.turn].player
        mark_legal(game, rows[index], legal[index])
        _fill_table(game, living, table[index])
        leader_row = 0
        while rows[index, leader_row] != game.leader:
            leader_row += 1
        for row in range(living):
            seat = game.seats[rows[index, row]]
            depth = 0
            if 0 < seat.skull_at <= seat.placed - seat.flipped:
                depth = seat.placed - seat.flipped - seat.skull_at + 1
            face_down[index, row] = seat.placed - seat.flipped
            skull_depth[index, row] = depth
            _fill_seat(game, rows[index, row], row, leader_row, living, seats[index, row])
            _fill_hidden(seat, depth, hidden[index, row])
        seats[index, living:] = 0
        hidden[index, living:] = 0
        face_down[index, living:] = 0
        skull_depth[index, living:] = 0


@njit(cache=True)
def _fill_rows(game, rows):
    living = rules.living(game)
    rows[living:] = st.NOBODY
    number = game.turn
    for row in range(1, living):
        rows[row] = number
        number = rules.after(game, number)
    rows[0] = number
    return living


@njit(cache=True, inline="always")
def _put(out, at, amount):
    out[at] = amount
    return at + 1


@njit(cache=True, inline="always")
def _count(out, at, count, inputs):
    for step in range(inputs):
        out[at + step] = count > step
    return at + inputs


@njit(cache=True)
def _on_mats(game):
    if game.phase == st.OPENING:
        return 0
    return game.on_mats


@njit(cache=True)
def _fill_table(game, living, out):
    own = game.seats[game.turn]
    rivals_in = rival_points = rival_discs = 0
    for number in range(game.size):
        rival = game.seats[number]
        if number != game.turn and rules.alive(rival):
            rivals_in += 1 - rival.passed
            rival_points += rival.points
            rival_discs += rival.discs
    on_mats = _on_mats(game)
    reach = rules.lowest_bid(game) - own.placed
    needed = game.bid - game.flipped if game.phase == st.FLIPPING else 0
    over_skull = own.placed - own.skull_at + 1 if own.skull_at else 0
    at = 0
    for phase in range(st.OVER):
        at = _put(out, at, game.phase == phase)
    at = _put(out, at, game.skull_owner_leads)
    at = _put(out, at, game.bid_own_stack)
    at = _count(out, at, living - 2, 6)
    at = _put(out, at, own.skulls)
    at = _count(out, at, own.discs - own.skulls, 3)
    at = _count(out, at, over_skull, 3)
    at = _count(out, at, rules.unplaced_flowers(own), 2)
    at = _count(out, at, own.placed - 1, 3)
    at = _put(out, at, own.points)
    at = _count(out, at, game.bid, 7)
    at = _count(out, at, reach + 1, 7)
    at = _count(out, at, on_mats - game.bid - 1, 6)
    at = _count(out, at, needed - 1, 4)
    at = _count(out, at, rivals_in - 1, 4)
    at = _count(out, at, rival_points, 3)
    at = _put(out, at, game.seats[game.bidder].points if game.bid else 0)
    at = _put(out, at, living / MAX_SEATS)
    at = _put(out, at, game.bid / max(on_mats, 1))
    at = _put(out, at, reach / max(on_mats - own.placed, 1))
    at = _put(out, at, on_mats / (living * DISCS))
    at = _put(out, at, needed / MAX_SEATS)
    _put(out, at, rival_discs / ((living - 1) * DISCS))


@njit(cache=True)
def _fill_seat(game, number, row, leader_row, living, out):
    seat = game.seats[number]
    distance = (row - 1) % living
    placed = 0 if game.phase == st.OPENING else seat.placed
    reach = max(seat.last_bid - placed, -1) + 2 if seat.bids else 0
    declined = max(seat.declined - placed, 0) + 1 if seat.passed else 0
    at = _put(out, 0, 1)
    at = _put(out, at, number == game.leader)
    at = _put(out, at, number == game.bidder)
    at = _put(out, at, seat.passed)
    at = _count(out, at, distance, 3)
    at = _put(out, at, distance == living - 1)
    at = _count(out, at, seat.discs - 1, 3)
    at = _put(out, at, seat.points)
    at = _count(out, at, placed, 4)
    at = _count(out, at, seat.flipped, 2)
    at = _count(out, at, seat.discs - placed, 2)
    at = _count(out, at, seat.bids, 2)
    at = _put(out, at, seat.opened)
    at = _count(out, at, reach, 6)
    at = _put(out, at, seat.leapt)
    at = _count(out, at, declined, 4)
    at = _put(out, at, seat.yielded)
    at = _put(out, at, seat.keeps_skull == 1)
    at = _put(out, at, seat.keeps_skull == 0)
    at = _put(out, at, seat.discarded_since)
    at = _put(out, at, distance / living)
    at = _put(out, at, (row - leader_row) % living / living)
    at = _put(out, at, seat.keeps_skull)
    at = _put(out, at, seat.keeps_skull * placed / seat.discs)
    at = _put(out, at, seat.last_bid / max(_on_mats(game), 1))
    at = _put(out, at, seat.flowers_since / (seat.flowers_since + 3))
    if game.seats[game.turn].forgets:
        out[at:] = 0
        return
    for habit in range(st.HABITS):
        chances = seat.chances[habit]
        at = _put(out, at, (2 * seat.hits[habit] - chances) / (chances + 2))
        at = _put(out, at, chances / (chances + 6))


@njit(cache=True)
def _fill_hidden(seat, skull_depth, out):
    safe = skull_depth - 1 if skull_depth else seat.placed - seat.flipped
    at = _put(out, 0, seat.skulls)
    at = _count(out, at, skull_depth, 2)
    at = _count(out, at, safe, 3)
    at = _put(out, at, seat.player == st.TEMPERED)
    at = _put(out, at, seat.player == st.SCRIPTED)
    scale = 0.3 if seat.player == st.TEMPERED else 1.0
    for trait in range(st.TRAITS):
        at = _put(out, at, seat.traits[trait] * scale)
