"""How the table changes. Each function takes a table and gives the next one with its events."""

from collections.abc import Collection, Sequence
from typing import Literal

from skull_p2p.errors import SkullError
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import public_moves
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place, Show
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS, POINTS_TO_WIN, HouseRules, Phase, Seat, Table

Outcome = tuple[Table, tuple[ev.Event, ...]]


class IllegalMove(SkullError):
    code = "illegal"


def new_game(house: HouseRules, runners: Sequence[int], leader: int) -> Outcome:
    """Start a game. `runners` has one entry a seat: the seat of the person who plays it."""
    if not MIN_SEATS <= len(runners) <= MAX_SEATS:
        raise IllegalMove(f"Skull needs {MIN_SEATS} to {MAX_SEATS} seats.")
    return _next_round(Table(house, tuple(Seat(runner) for runner in runners), 0, leader), leader)


def play(table: Table, seat: int, move: Move) -> Outcome:
    public = type(move)() if isinstance(move, Place | Discard) else move
    if public not in public_moves(table, seat):
        raise IllegalMove(f"Seat {seat} may not {public} now.")
    match move:
        case Place():
            return _place(table, seat)
        case Bid(count):
            return _after_bid(table._replace(bid=count, bidder=seat), seat, ev.BidMade(seat, count))
        case Pass():
            table = table.with_seat(seat, table.seat(seat)._replace(passed=True))
            return _after_bid(table, seat, ev.Passed(seat))
        case Flip(owner):
            return _ask_to_show(table, owner)
        case Show(face):
            return _turn_over(table, ev.Flipped(seat, face))
        case Pick() | Discard():
            return _lose_disc(table)
        case Lead(leader):
            return _next_round(table, leader)


def drop(table: Table, seats: Collection[int]) -> Outcome:
    """Go on without `seats`. They go at once, and leaving never hurts a challenger."""
    if table.phase is Phase.OVER:
        return table, ()
    any_alive = any(table.seat(seat).alive for seat in seats)
    for seat in seats:
        table = table.with_seat(seat, table.seat(seat)._replace(dropped=True))
    if not table.living:
        raise IllegalMove("A drop must leave a living seat.")
    return _then(_after_drop(table, any_alive), *(ev.Dropped(seat) for seat in sorted(seats)))


def _after_drop(table: Table, any_alive: bool) -> Outcome:
    if len(table.living) == 1:
        return _win(table, table.living[0], "last-standing")
    if table.phase is Phase.NAMING:
        return _next_round(table, table.bidder) if table.seat(table.bidder).dropped else (table, ())
    if not any_alive:
        return table, ()
    if table.phase in (Phase.OPENING, Phase.STACKING, Phase.BIDDING) or table.seat(table.bidder).dropped:
        return _then(_next_round(table, table.leader), ev.Void())
    if table.phase is Phase.SHOWING:
        return _ask_to_show(table, table.turn)
    if table.phase is Phase.PICKING:
        return table._replace(turn=_picker(table)), ()
    return table, ()


def _then(outcome: Outcome, *first: ev.Event) -> Outcome:
    return outcome[0], (*first, *outcome[1])


def _next_round(table: Table, leader: int) -> Outcome:
    leader = table.living_from(leader)[0]
    seats = tuple(Seat(s.runner, s.discs, s.points, dropped=s.dropped) for s in table.seats)
    return Table(table.house, seats, table.round + 1, leader), (ev.Round(table.round + 1, leader),)


def _place(table: Table, seat: int) -> Outcome:
    table = table.with_seat(seat, table.seat(seat)._replace(placed=table.seat(seat).placed + 1))
    if table.phase is Phase.STACKING:
        return table._replace(turn=table.living_from(seat + 1)[0]), (ev.Placed(seat),)
    if table.waiting_on:
        return table, ()
    return table._replace(phase=Phase.STACKING, turn=table.leader), tuple(map(ev.Placed, table.living))


def _after_bid(table: Table, seat: int, event: ev.Event) -> Outcome:
    rivals = [n for n in table.living_from(seat + 1) if n != table.bidder and not table.seat(n).passed]
    if rivals and table.bid < table.on_mats:
        return table._replace(phase=Phase.BIDDING, turn=rivals[0]), (event,)
    return _then(_ask_to_show(table, table.bidder), event, ev.Challenger(table.bidder, table.bid))


def _ask_to_show(table: Table, owner: int) -> Outcome:
    if table.seat(owner).dropped:
        return _turn_over(table, ev.Flipped(owner, Face.FLOWER, forfeit=True))
    return table._replace(phase=Phase.SHOWING, turn=owner), ()


def _turn_over(table: Table, flip: ev.Flipped) -> Outcome:
    owner = table.seat(flip.seat)
    table = table.with_seat(flip.seat, owner._replace(flipped=owner.flipped + 1))
    if flip.face is Face.SKULL:
        return _then(_fail(table._replace(skull_owner=flip.seat)), flip)
    if table.flipped == table.bid:
        return _then(_score(table), flip)
    phase = Phase.SHOWING if table.seat(table.bidder).face_down else Phase.FLIPPING
    return table._replace(phase=phase, turn=table.bidder), (flip,)


def _score(table: Table) -> Outcome:
    challenger = table.bidder
    points = table.seat(challenger).points + 1
    table = table.with_seat(challenger, table.seat(challenger)._replace(points=points))
    if points == POINTS_TO_WIN:
        return _then(_win(table, challenger, "challenges"), ev.Scored(challenger))
    return _then(_next_round(table, challenger), ev.Scored(challenger))


def _fail(table: Table) -> Outcome:
    if table.seat(table.bidder).discs == 1:
        return _lose_disc(table)
    if table.skull_owner == table.bidder:
        return table._replace(phase=Phase.DISCARDING, turn=table.bidder), ()
    return table._replace(phase=Phase.PICKING, turn=_picker(table)), ()


def _picker(table: Table) -> int:
    """The skull's owner, unless it is gone or its machine knows the challenger's discs."""
    others = [n for n in table.living_from(table.skull_owner) if n != table.bidder]
    blind = [n for n in others if table.seat(n).runner != table.seat(table.bidder).runner]
    return (blind or others)[0]


def _lose_disc(table: Table) -> Outcome:
    loser = table.bidder
    table = table.with_seat(loser, table.seat(loser)._replace(discs=table.seat(loser).discs - 1))
    if table.seat(loser).alive:
        leader = table.skull_owner if table.house.skull_owner_leads else loser
        return _then(_next_round(table, leader), ev.Lost(loser))
    if len(table.living) == 1:
        rest = _win(table, table.living[0], "last-standing")
    elif table.skull_owner == loser:
        rest = table._replace(phase=Phase.NAMING, turn=loser), ()
    else:
        rest = _next_round(table, table.skull_owner)
    return _then(rest, ev.Lost(loser), ev.Eliminated(loser))


def _win(table: Table, winner: int, reason: Literal["challenges", "last-standing"]) -> Outcome:
    return table._replace(phase=Phase.OVER, turn=0, winner=winner), (ev.Over(winner, reason),)
