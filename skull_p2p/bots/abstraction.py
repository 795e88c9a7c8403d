"""The abstraction: each action that is open in a spot, described by a handful of coarse keys.

One fine key for each situation would need far more training than several coarse ones that overlap.
Counts enter mostly as graded risks, which is why one table serves every number of seats.
"""

from bisect import bisect
from itertools import accumulate
from math import log

from skull_p2p.bots.dossier import Conduct
from skull_p2p.bots.reading import Reading, Stack
from skull_p2p.bots.spot import FLOWER, PASS, SKULL, Secret, Spot, lowest_bid, placements
from skull_p2p.bots.weights import Key

Options = dict[int, tuple[Key, ...]]

_FINE = [
    -log(chance) for chance in (0.98, 0.9, 0.8, 0.7, 0.6, 0.5, 0.42, 0.34, 0.26, 0.18, 0.11, 0.05)
]
_COARSE = [-log(chance) for chance in (0.92, 0.75, 0.55, 0.35, 0.15)]
_NONE = -9  # stands where a grade does not apply


def options(reading: Reading, spot: Spot, secret: Secret, every_bid: bool = False) -> Options:
    """Bids between a modest jump and the whole table are left out, unless `every_bid` is set."""
    stacks = list(map(reading.stack, range(len(spot.conduct)), spot.conduct))
    if spot.opening:
        return _first_discs(reading, spot, secret, stacks)
    found = _bids(reading, spot, secret, stacks, every_bid)
    if spot.bid:
        found[PASS] = _pass(reading, spot, secret, stacks)
    else:
        found |= _added_discs(reading, spot, secret, stacks)
    return found


def discards(reading: Reading, position: int) -> Options:
    """The choice of a seat that has turned over its own skull and owns a flower too."""
    seat = reading.setting.seats[position]
    return {
        face: (
            ("d.hand", face, seat.discs, seat.points),
            ("d.race", face, seat.discs, seat.points, reading.threats[position], reading.size),
        )
        for face in (FLOWER, SKULL)
    }


def _first_discs(reading: Reading, spot: Spot, secret: Secret, stacks: list[Stack]) -> Options:
    me, seats, size = spot.turn, reading.setting.seats, reading.size
    points, threats, discs, place = (
        reading.points[me],
        reading.threats[me],
        seats[me].discs,
        min(me, 5),
    )
    others = [*range(me + 1, len(seats)), *range(me)]
    risks = sorted(stacks[n].total for n in others)
    eagerness = sorted(reading.eagerness[n] for n in others)
    rival = max(others, key=lambda n: (reading.points[n], reading.eagerness[n]))
    looks = bisect(_FINE, stacks[me].total)
    safer = min(bisect(risks, stacks[me].total), 3)
    piling = max(seats[n].piles.lean() for n in others)
    neighbours = reading.points[others[0]], reading.points[others[-1]]
    # How the disc will look to a challenger, once this seat has passed or has bid.
    quiet = reading.stack(me, Conduct().after_pass(2, threats)).total
    loud = reading.stack(me, Conduct().after_bid(2, opens=me == 0)).total
    return {
        face: (
            ("f.seat", face, size, place, points, threats),
            ("f.hand", face, size, discs, points, threats),
            ("f.looks", face, looks, points, threats > 0),
            ("f.quiet", face, bisect(_FINE, quiet), points, threats > 0),
            ("f.later", face, bisect(_COARSE, quiet), bisect(_COARSE, loud), points),
            ("f.safer", face, safer, size, points, threats > 0),
            ("f.eager", face, eagerness[0], eagerness[-1], points, threats > 0),
            (
                "f.risks",
                face,
                bisect(_COARSE, risks[0]),
                bisect(_COARSE, sum(risks[:3])),
                points,
                me == 0,
            ),
            ("f.rival", face, seats[rival].raises.grade(), reading.points[rival]),
            ("f.order", face, min(me, 2), reading.points[0], *neighbours, points),
            ("f.discs", face, discs, seats[rival].discs, min(size, 4), points),
            ("f.wild", face, reading.wildness[me], points, threats > 0),
            ("f.house", face, reading.setting.bid_own_stack, piling, me == 0, points),
        )
        for face in placements(reading.setting, spot, secret)
    }


def _added_discs(reading: Reading, spot: Spot, secret: Secret, stacks: list[Stack]) -> Options:
    me, seats, size = spot.turn, reading.setting.seats, reading.size
    points, threats, height = reading.points[me], reading.threats[me], spot.conduct[me].height
    others = [*range(me + 1, len(seats)), *range(me)]
    armed = secret.skull_at > 0
    eager = max(reading.eagerness[n] for n in others)
    piling = min(seats[n].piles.lean() for n in others)
    must_open = next(
        (min(i, 2) for i, n in enumerate(others) if spot.conduct[n].height == seats[n].discs), 3
    )
    safest = bisect(_COARSE, min(stacks[n].risks[0] for n in others))
    threat_height = max(spot.conduct[n].height * reading.points[n] for n in others)
    looks = bisect(_COARSE, reading.stack(me, spot.conduct[me].after_place()).risks[0])
    return {
        face: (
            ("a.stack", face, secret.skull_at, height, points, threats),
            ("a.hand", face, armed, height, seats[me].discs, secret.owns_skull, points),
            ("a.seat", face, armed, size, min(me, 5), points, threats > 0),
            ("a.eager", face, armed, eager, points, threats > 0),
            ("a.risks", face, armed, safest, points, threats > 0),
            ("a.next", face, armed, must_open, reading.points[others[0]], points),
            ("a.threat", face, armed, threat_height, height, points),
            ("a.looks", face, armed, looks, points, threats > 0),
            ("a.wild", face, armed, reading.wildness[me], points),
            ("a.house", face, armed, reading.setting.bid_own_stack, piling, points),
        )
        for face in placements(reading.setting, spot, secret)
    }


def _bids(
    reading: Reading, spot: Spot, secret: Secret, stacks: list[Stack], every_bid: bool
) -> Options:
    conduct, me, on_mats, bid, _, _ = spot
    seats, size = reading.setting.seats, reading.size
    points, threats, discs = reading.points[me], reading.threats[me], seats[me].discs
    height, spoken, opens = conduct[me].height, conduct[me].bids > 0, not bid
    depth = secret.skull_at and height - secret.skull_at + 1

    rivals = [n for n, other in enumerate(conduct) if n != me and not other.passed]
    rival_points, rival_height, _, rival = max(
        [(reading.points[n], conduct[n].height, -stacks[n].total, n) for n in rivals]
    )
    rival_honest = bisect(_COARSE, stacks[rival].total)
    eager = max([reading.eagerness[n] for n in rivals])
    left = min(len(rivals), 3)
    looks = bisect(_COARSE, stacks[me].risks[0])

    ranked = sorted([disc for stack in stacks for disc in stack.ranked])
    # Entry k is the risk that a seat runs on other stacks with a bid of k.
    mine = [0.0] * height + list(accumulate([risk for risk, n in ranked if n != me], initial=0.0))
    theirs = [0.0] * rival_height + list(
        accumulate([risk for risk, n in ranked if n != rival], initial=0.0)
    )

    low = lowest_bid(reading.setting, spot)
    modest = on_mats if every_bid else max(low + 1, height + 2)
    found: Options = {}
    for count in (*range(low, min(modest + 1, on_mats)), on_mats):
        doomed = 0 < depth <= count
        fine = _NONE if doomed else bisect(_FINE, mine[count])
        coarse = _NONE if doomed else bisect(_COARSE, mine[count])
        room, jump = min(on_mats - count, 4), min(count - low, 2)
        reach = min(max(count - height, -1), 3)
        answer = bisect(_COARSE, theirs[count + 1]) if room else _NONE
        after = bisect(_FINE, reading.stack(me, conduct[me].after_bid(count, opens)).risks[0])
        found[count] = (
            ("b.risk", fine, points, threats > 0),
            ("b.hand", coarse, points, discs, secret.owns_skull, size > 2),
            ("b.room", coarse, points, rival_points, left, room),
            ("b.answer", coarse, answer, points, rival_points, opens),
            ("b.eager", doomed, eager, min(room, 2), reach, rival_points),
            ("b.stack", depth, height, reach, jump, opens, points),
            ("b.count", doomed, size, min(count, 7), room, points),
            ("b.rival", doomed, rival_honest, answer, rival_points, left > 1),
            ("b.looks", doomed, looks, spoken, opens, reach, threats > 0),
            ("b.later", doomed, after, min(room, 2), points, rival_points),
            ("b.wild", coarse, reading.wildness[me], room > 0, points),
            ("b.race", coarse, size, points, threats, opens),
        )
    return found


def _pass(reading: Reading, spot: Spot, secret: Secret, stacks: list[Stack]) -> tuple[Key, ...]:
    conduct, me, on_mats, bid, bidder, _ = spot
    seats, size = reading.setting.seats, reading.size
    points, stakes, armed = reading.points[me], reading.points[bidder], secret.skull_at > 0
    waiting = [n for n, other in enumerate(conduct) if n != me and n != bidder and not other.passed]
    left = min(len(waiting), 2)
    eager = max([reading.eagerness[n] for n in waiting], default=_NONE)
    waiting_points = any(reading.points[n] for n in waiting)

    # The bidder's attempt, if it came now: it would read this pass too.
    own = reading.stack(me, conduct[me].after_pass(bid, stakes)).ranked
    rest = [
        disc for n, stack in enumerate(stacks) if n != me and n != bidder for disc in stack.ranked
    ]
    ranked = sorted([*rest, *own])
    need = max(bid - conduct[bidder].height, 0)
    elsewhere = sum([risk for risk, n in ranked[:need] if n != me])
    bluff = sum(stacks[bidder].risks[:bid])
    trap = _NONE  # by how many discs the attempt would go past this seat's skull
    if armed and need:
        depth = conduct[me].height - secret.skull_at
        trap = min(max(need - 1 - ranked.index(own[0]) - depth, -2), 1)
    return (
        ("p.risk", trap, bisect(_FINE, elsewhere + bluff), stakes, left > 0),
        ("p.split", armed, bisect(_COARSE, elsewhere), bisect(_COARSE, bluff), stakes, points),
        ("p.hand", points, seats[me].discs, secret.owns_skull, stakes, size > 2),
        ("p.count", armed, size, min(need, 4), min(on_mats - bid, 4), stakes),
        ("p.eager", armed, eager, left, min(need, 3), stakes),
        ("p.race", trap, points, stakes, waiting_points, left),
        ("p.stack", trap, conduct[me].bids > 0, conduct[me].height, min(need, 3), stakes),
        ("p.bidder", trap >= 0, seats[bidder].discs, stakes, points, min(size, 4)),
        ("p.wild", armed, reading.wildness[me], stakes, points),
        ("p.size", armed, size, points, reading.threats[me], stakes),
    )
