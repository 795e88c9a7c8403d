"""The network's outputs, and the move that each stands for.

A bid is told by its distance from the lowest one open, and a flip by the row of its seat, so the
same outputs serve a table of any size.
"""

from collections.abc import Sequence

from skull_p2p.bots.bot import Sight
from skull_p2p.rules.legal import lowest_bid
from skull_p2p.rules.moves import Bid, Discard, Flip, Move, Pass, Place

PLACE_FLOWER = 0
PLACE_SKULL = 1
DISCARD_FLOWER = 2
DISCARD_SKULL = 3
PASS = 4
BID_ALL = 5
BID_LOWEST = 6  # then one output for each higher bid, up to the next constant
FLIP_ROW = 14  # then one output for each further row
BID_STEPS = FLIP_ROW - BID_LOWEST


def actions(sight: Sight, rows: Sequence[int]) -> dict[int, Move]:
    """The open moves that the network has an output for. `rows` is the seat in each row."""
    lowest = lowest_bid(sight.table, sight.seat)
    on_mats = sight.table.on_mats
    found: dict[int, Move] = {}
    for move in sight.moves:
        match move:
            case Place(face) if face is not None:
                found[PLACE_FLOWER + face] = move
            case Discard(face) if face is not None:
                found[DISCARD_FLOWER + face] = move
            case Pass():
                found[PASS] = move
            case Bid(count) if count == on_mats:
                found[BID_ALL] = move
            case Bid(count) if count < lowest + BID_STEPS:
                found[BID_LOWEST + count - lowest] = move
            case Flip(seat) if seat in rows:
                found[FLIP_ROW + rows.index(seat)] = move
    return found
