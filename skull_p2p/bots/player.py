"""The bot itself: it puts the real table into a strategy's terms, and the answer back into a move."""

from random import Random

from skull_p2p.bots.abstraction import Options, discards
from skull_p2p.bots.bot import Sight
from skull_p2p.bots.dossier import Conduct
from skull_p2p.bots.memory import Memory
from skull_p2p.bots.reading import Reading, flip_order
from skull_p2p.bots.spot import FLOWER, PASS, SKULL, Secret, Setting, Spot
from skull_p2p.bots.strategy import Strategy
from skull_p2p.rules.events import Event
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Move, Pass, Place
from skull_p2p.rules.table import Phase, Table

_FACES = {FLOWER: Face.FLOWER, SKULL: Face.SKULL}


class Player:
    def __init__(self, strategy: Strategy, rng: Random) -> None:
        self._strategy = strategy
        self._rng = rng
        self._memory = Memory()
        self._last_reading: tuple[Setting, Reading] | None = None

    def observe(self, event: Event) -> None:
        self._memory.observe(event)

    def choose(self, sight: Sight) -> Move:
        table = sight.table
        if len(sight.moves) == 1 or table.phase in (Phase.PICKING, Phase.NAMING):
            return self._rng.choice(sight.moves)
        order = table.living_from(table.leader)
        reading = self._read(table, order)
        if table.phase is Phase.FLIPPING:
            return self._flip(table, order, reading)
        if table.phase is Phase.DISCARDING:
            return Discard(_FACES[self._draw(discards(reading, order.index(sight.seat)))])
        action = self._draw(
            self._strategy.options(reading, self._spot(sight, order), _secret(sight))
        )
        if action in _FACES:
            return Place(_FACES[action])
        return Pass() if action == PASS else Bid(action)

    def _draw(self, options: Options) -> int:
        return self._rng.choices(list(options), self._strategy.odds(options))[0]

    def _read(self, table: Table, order: tuple[int, ...]) -> Reading:
        setting = Setting(
            tuple(self._memory.dossiers[seat] for seat in order), table.house.bid_own_stack
        )
        if self._last_reading is None or self._last_reading[0] != setting:
            self._last_reading = setting, self._strategy.read(setting)
        return self._last_reading[1]

    def _spot(self, sight: Sight, order: tuple[int, ...]) -> Spot:
        table, turn = sight.table, order.index(sight.seat)
        if table.phase is Phase.OPENING:
            return Spot((Conduct(),) * len(order), turn, len(order), opening=True)
        conduct = tuple(self._memory.conduct[seat] for seat in order)
        return Spot(
            conduct, turn, table.on_mats, table.bid, order.index(table.bidder) if table.bid else 0
        )

    def _flip(self, table: Table, order: tuple[int, ...], reading: Reading) -> Flip:
        for number, seat in enumerate(table.seats, 1):
            if seat.dropped and seat.face_down:  # its discs count as flowers
                return Flip(number)
        stacks = {
            position: reading.stack(position, self._memory.conduct[seat]).risks[
                table.seat(seat).flipped :
            ]
            for position, seat in enumerate(order)
        }
        hunches = self._strategy.hunches(len(order), self._rng)
        return Flip(order[flip_order(stacks, table.bid - table.flipped, hunches)[0]])


def _secret(sight: Sight) -> Secret:
    stack = sight.hand.stack
    return Secret(sight.hand.skulls > 0, stack.index(Face.SKULL) + 1 if Face.SKULL in stack else 0)
