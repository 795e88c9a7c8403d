"""Which moves are open to a seat: as the table sees them, and as the seat itself does."""

from typing import NamedTuple

from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place, Show
from skull_p2p.rules.table import DISCS, MAX_SEATS, Phase, Table

_BIDS = tuple(map(Bid, range(MAX_SEATS * DISCS + 1)))


class Hand(NamedTuple):
    """What only a seat knows: the discs that it owns, and which of them are on its mat, bottom first."""

    flowers: int = DISCS - 1
    skulls: int = 1
    stack: tuple[Face, ...] = ()

    def owned(self, face: Face) -> int:
        return (self.flowers, self.skulls)[face]

    def unplaced(self, face: Face) -> int:
        return self.owned(face) - self.stack.count(face)

    def place(self, face: Face) -> "Hand":
        return self._replace(stack=(*self.stack, face))

    def take_back(self) -> "Hand":
        return self._replace(stack=())

    def lose(self, face: Face) -> "Hand":
        return Hand(self.flowers - (face is Face.FLOWER), self.skulls - (face is Face.SKULL))


def lowest_bid(table: Table, seat: int) -> int:
    if table.bid:
        return table.bid + 1
    return table.seat(seat).placed if table.house.bid_own_stack else 1


def public_moves(table: Table, seat: int) -> tuple[Move, ...]:
    """The moves that a watcher would accept from `seat` now. Hidden faces are left out."""
    if seat not in table.waiting_on:
        return ()
    match table.phase:
        case Phase.OPENING:
            return (Place(),)
        case Phase.STACKING:
            own = table.seat(seat)
            return (Place(), *_bids(table, seat)) if own.placed < own.discs else _bids(table, seat)
        case Phase.BIDDING:
            return (*_bids(table, seat), Pass())
        case Phase.FLIPPING:
            return tuple(Flip(n) for n, other in enumerate(table.seats, 1) if other.face_down)
        case Phase.SHOWING:
            return (Show(Face.FLOWER), Show(Face.SKULL))
        case Phase.PICKING:
            return tuple(Pick(n + 1) for n in range(table.seat(table.bidder).discs))
        case Phase.DISCARDING:
            return (Discard(),)
        case Phase.NAMING:
            return tuple(Lead(n) for n in table.living)
        case Phase.OVER:
            return ()


def legal_moves(table: Table, seat: int, hand: Hand) -> tuple[Move, ...]:
    """The moves open to a seat that holds `hand`, with their faces."""
    moves: list[Move] = []
    for move in public_moves(table, seat):
        match move:
            case Place():
                moves += (Place(face) for face in Face if hand.unplaced(face))
            case Discard():
                moves += (Discard(face) for face in Face if hand.owned(face))
            case Show(face):
                if face is hand.stack[table.seat(seat).face_down - 1]:
                    moves.append(move)
            case _:
                moves.append(move)
    return tuple(moves)


def _bids(table: Table, seat: int) -> tuple[Move, ...]:
    return _BIDS[lowest_bid(table, seat) : table.on_mats + 1]
