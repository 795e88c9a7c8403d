"""The numbers that the network is given: one list for the table, and one row for each living seat.

They come from a `Sight` and from public events, so no other seat's disc can be among them.
A *count* is spread over several inputs, of which the first so many are 1. An *amount* is one input.
`tools/training/inputs.py` makes the same numbers for the trainer.
"""

from collections.abc import Sequence

from skull_p2p.bots.bot import Sight
from skull_p2p.bots.dossier import Dossier, Tally
from skull_p2p.rules.legal import lowest_bid
from skull_p2p.rules.moves import Face
from skull_p2p.rules.table import DISCS, MAX_SEATS, Phase, Table

TABLE_INPUTS = 64
SEAT_INPUTS = 64
OWN_ROW = 1


def rows(table: Table, seat: int) -> tuple[int, ...]:
    """The living seats clockwise, from the one before `seat`."""
    order = table.living_from(seat)
    return order[-1:] + order[:-1]


def table_inputs(sight: Sight) -> list[float]:
    table, hand = sight.table, sight.hand
    rivals = [table.seat(n) for n in table.living if n != sight.seat]
    living = len(rivals) + 1
    placed = len(hand.stack)
    on_mats = _on_mats(table)
    reach = lowest_bid(table, sight.seat) - placed
    needed = 0
    if table.phase is Phase.FLIPPING:
        needed = table.bid - table.flipped
    over_skull = 0
    if Face.SKULL in hand.stack:
        over_skull = placed - hand.stack.index(Face.SKULL)
    return [
        table.phase is Phase.OPENING,
        table.phase is Phase.STACKING,
        table.phase is Phase.BIDDING,
        table.phase is Phase.FLIPPING,
        table.phase is Phase.DISCARDING,
        table.house.skull_owner_leads,
        table.house.bid_own_stack,
        *_count(living - 2, 6),
        hand.skulls,
        *_count(hand.flowers, 3),
        *_count(over_skull, 3),
        *_count(hand.unplaced(Face.FLOWER), 2),
        *_count(placed - 1, 3),
        table.seat(sight.seat).points,
        *_count(table.bid, 7),
        *_count(reach + 1, 7),
        *_count(on_mats - table.bid - 1, 6),
        *_count(needed - 1, 4),
        *_count(sum(not rival.passed for rival in rivals) - 1, 4),
        *_count(sum(rival.points for rival in rivals), 3),
        table.bidder and table.seat(table.bidder).points,
        living / MAX_SEATS,
        table.bid / max(on_mats, 1),
        reach / max(on_mats - placed, 1),
        on_mats / (living * DISCS),
        needed / MAX_SEATS,
        sum(rival.discs for rival in rivals) / (len(rivals) * DISCS),
    ]


def seat_inputs(
    sight: Sight, number: int, dossier: Dossier, tallies: Sequence[Tally]
) -> list[float]:
    table, conduct = sight.table, dossier.conduct
    seat = table.seat(number)
    order = table.living_from(sight.seat)
    distance = order.index(number)
    from_leader = table.living_from(table.leader).index(number)
    placed = conduct.placed  # 0 all through the opening: who was quick to place is no clue
    reach = 0
    if conduct.bids:
        reach = max(conduct.last_bid - placed, -1) + 2
    declined = 0
    if seat.passed:
        declined = max(conduct.declined - placed, 0) + 1
    inputs = [
        1.0,  # the trainer pads its tables with rows of zeros
        number == table.leader,
        number == table.bidder,
        seat.passed,
        *_count(distance, 3),
        distance == len(order) - 1,
        *_count(seat.discs - 1, 3),
        seat.points,
        *_count(placed, 4),
        *_count(seat.flipped, 2),
        *_count(seat.discs - placed, 2),
        *_count(conduct.bids, 2),
        conduct.opened,
        *_count(reach, 6),
        conduct.leapt,
        *_count(declined, 4),
        conduct.yielded,
        dossier.keeps_skull == 1,
        dossier.keeps_skull == 0,
        dossier.discarded_since,
        distance / len(order),
        from_leader / len(order),
        dossier.keeps_skull,
        dossier.keeps_skull * placed / seat.discs,
        conduct.last_bid / max(_on_mats(table), 1),
        dossier.flowers_since / (dossier.flowers_since + 3),
    ]
    for tally in tallies:
        inputs.append((2 * tally.hits - tally.chances) / (tally.chances + 2))
        inputs.append(tally.chances / (tally.chances + 6))
    return inputs


def _on_mats(table: Table) -> int:
    if table.phase is Phase.OPENING:
        return 0
    return table.on_mats


def _count(count: int, inputs: int) -> list[float]:
    return [count > step for step in range(inputs)]
