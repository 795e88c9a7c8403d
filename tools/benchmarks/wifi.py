"""What players feel: a bid at six seats, with 10 ms from any computer to any other."""

import statistics
from contextlib import closing
from typing import NamedTuple

from tests.net.delay import SlowLan
from tools.benchmarks.play import BIDS, floor_rig
from tools.benchmarks.rig import Rig, spread

SEATS = 6
DELAY = 0.010


class Sample(NamedTuple):
    """The milliseconds of one bid at the real table, and of the same seat's move at the relay's."""

    by_host: bool
    bid: float
    relay: float


def moves(folder, program, bids=BIDS):
    with closing(SlowLan(DELAY)) as lan, Rig(folder) as rig, Rig(folder) as bare:
        computers = [lan.computer() for _ in range(SEATS)]
        round_trips = lan.round_trips(computers[1], computers[0], count=50)
        rig.table(program, SEATS, computers)
        floor_rig(bare, SEATS, computers)
        lan.lateness()
        samples = _play(rig, bare, bids)
        lateness = lan.lateness()

    print(f"wifi, an idle round trip: {spread([1000 * each for each in round_trips])}")
    print(f"wifi, a frame's extra delay in play: {spread([1000 * each for each in lateness])}")
    # The relay is a player, as a host is, and its own moves make one hop. They count, since an
    # evening has them, and leaving them out would favour us.
    _report("every seat's bids", samples)
    _report("guests' bids only", [sample for sample in samples if not sample.by_host])


def _play(rig, bare, bids):
    """Each bid at the real table is followed by one at the relay's, so both meet the same machine."""
    samples = []
    while len(samples) < bids:
        asked = rig.next_prompt()
        if not asked:
            rig.rematch()
            continue
        child, offered = asked
        raises = [move for move in offered if move.startswith("bid")]
        # The highest bid would start the challenge, which is more than a bid.
        if len(raises) > 1:
            index = rig.children.index(child)
            bid = rig.time(child, raises[0], b'"event": "bid"')
            relay = bare.time(bare.children[index], "bid", b"bid")
            samples.append(Sample(by_host=index == 0, bid=bid, relay=relay))
        elif "pass" in offered:
            child.type("pass")
        else:
            child.type(offered[0])
    return samples


def _report(which, samples):
    bids = [sample.bid for sample in samples]
    relays = [sample.relay for sample in samples]
    ratio = statistics.median(bids) / statistics.median(relays)
    print(f"wifi, {which}, the relay: {spread(relays)}")
    print(f"wifi, {which}, a bid: {spread(bids)}; {ratio:.3f} times the relay")
