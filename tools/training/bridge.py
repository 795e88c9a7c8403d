"""Shows a compiled game as `skull_p2p.rules` would, so that any Python bot can sit at it."""

from skull_p2p.bots.bot import Sight
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand, legal_moves
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Pass, Place
from skull_p2p.rules.table import HouseRules, Phase, Seat, Table
from tools.training import state as st

PHASES = Phase.OPENING, Phase.STACKING, Phase.BIDDING, Phase.FLIPPING, Phase.DISCARDING, Phase.OVER
EVENTS = (
    lambda seat, number: ev.Round(number, seat),
    lambda seat, _: ev.Placed(seat),
    ev.BidMade,
    lambda seat, _: ev.Passed(seat),
    ev.Challenger,
    lambda seat, face: ev.Flipped(seat, Face(face)),
    lambda seat, _: ev.Scored(seat),
    lambda seat, _: ev.Lost(seat),
    lambda seat, _: ev.Eliminated(seat),
    lambda seat, _: ev.Dropped(seat),
    lambda *_: ev.Void(),
)
_TABLE_FIELDS = [
    "size",
    "skull_owner_leads",
    "bid_own_stack",
    "round",
    "leader",
    "phase",
    "turn",
    "bid",
    "bidder",
]
_SEAT_FIELDS = ["discs", "points", "placed", "flipped", "passed", "dropped", "skulls", "skull_at"]


class Watcher:
    """Reads from an array of games."""

    def __init__(self, games):
        self._tables = games[_TABLE_FIELDS]
        self._seats = games["seats"][_SEAT_FIELDS]
        self._logs = games["log"]
        self._logged = games["logged"]

    def sight(self, index):
        """What the seat that is due to move may know."""
        size, *house, round_, leader, phase, turn, bid, bidder = self._tables[index].item()
        rows = self._seats[index, :size].tolist()
        table = Table(
            HouseRules(*map(bool, house)),
            tuple(Seat(number, *row[:6]) for number, row in enumerate(rows, 1)),
            round_,
            leader + 1,
            PHASES[phase],
            0 if phase == st.OPENING else turn + 1,
            bid,
            bidder + 1,
            skull_owner=bidder + 1 if phase == st.DISCARDING else 0,
        )
        discs, _, placed, *_, skulls, skull_at = rows[turn]
        stack = tuple(Face(place == skull_at) for place in range(1, placed + 1))
        hand = Hand(discs - skulls, skulls, stack)
        return Sight(table, turn + 1, hand, legal_moves(table, turn + 1, hand))

    def events(self, index, heard):
        """The game's events after the first `heard`. `Over` is left out."""
        logged = int(self._logged[index])
        assert logged - heard <= st.LOG_LENGTH, "the ring has been overwritten"
        entries = self._logs[index].take(range(heard, logged), axis=0, mode="wrap").tolist()
        return [EVENTS[kind](seat + 1, number) for kind, seat, number in entries]


def order(move):
    """A move as the kind and number that `matches.obey` takes."""
    match move:
        case Place(face):
            return st.PLACED, face
        case Bid(count):
            return st.BID_MADE, count
        case Pass():
            return st.PASSED, 0
        case Flip(seat):
            return st.FLIPPED, seat - 1
        case Discard(face):
            return st.LOST, face
    raise ValueError(f"the compiled rules take no {move}")
