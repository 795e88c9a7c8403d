"""Scripted players, each with one habit of the kind that people fall into."""

from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Pass, Place
from skull_p2p.rules.table import Phase
from tests.bots.game import AtRandom


class Habit(AtRandom):
    """Unless a habit says otherwise: flowers, no added discs, the lowest bid, and random flips."""

    def face(self, sight):
        return Face.FLOWER

    def piles(self, sight):
        return False

    def limit(self, sight):
        """The highest bid that it will make, unless it has to open."""
        return 0

    def jumps(self, sight):
        """Whether it goes straight to its limit."""
        return False

    def flip(self, sight):
        return self.rng.choice(sight.moves)

    def choose(self, sight):
        phase, moves = sight.table.phase, sight.moves
        places = [move for move in moves if isinstance(move, Place)]
        if places and (phase is Phase.OPENING or self.piles(sight)):
            wanted = Place(self.face(sight))
            return wanted if wanted in places else places[0]
        if phase in (Phase.STACKING, Phase.BIDDING):
            bids, limit = [move for move in moves if isinstance(move, Bid)], self.limit(sight)
            within = [bid for bid in bids if bid.count <= limit]
            if within:
                return within[-1 if self.jumps(sight) else 0]
            return Pass() if phase is Phase.BIDDING else bids[0]
        if phase is Phase.FLIPPING:
            return self.flip(sight)
        return Discard(Face.FLOWER) if Discard(Face.FLOWER) in moves else self.rng.choice(moves)

    def skull_sometimes(self, chance):
        return Face(self.rng.random() < chance)


def honest(sight, reach):
    """Its own stack and `reach` more, or nothing over its own skull."""
    return 0 if Face.SKULL in sight.hand.stack else len(sight.hand.stack) + reach


class Raiser(Habit):
    """Only flowers, and always raises by one."""

    def limit(self, sight):
        return sight.table.on_mats


class Hoarder(Habit):
    """Piles up all its flowers, then bids them and at most one more."""

    def piles(self, sight):
        return sight.hand.unplaced(Face.FLOWER) > 0

    def limit(self, sight):
        return honest(sight, 1)

    def jumps(self, sight):
        return True


class Trapper(Habit):
    """Always lays its skull, and bids only when it must."""

    def face(self, sight):
        return Face.SKULL

    def piles(self, sight):
        return True

    def limit(self, sight):
        return honest(sight, 1)


class Timid(Habit):
    """Mostly flowers, and never bids more than its own stack can meet."""

    def face(self, sight):
        return self.skull_sometimes(0.25)

    def piles(self, sight):
        return self.rng.random() < 0.5

    def limit(self, sight):
        return honest(sight, 0)


class Bluffer(Habit):
    """Lays its skull half the time, and bids up to half the table whatever it holds."""

    def face(self, sight):
        return self.skull_sometimes(0.5)

    def limit(self, sight):
        return sight.table.on_mats // 2


class Honest(Habit):
    """Never bluffs, and with flowers goes up to two discs past its own stack."""

    def face(self, sight):
        return self.skull_sometimes(0.35)

    def piles(self, sight):
        return self.rng.random() < 0.3

    def limit(self, sight):
        return honest(sight, 2)


class Spoiler(Habit):
    """Bids hard on flowers, but lays its skull whenever another seat has a point and it has none."""

    def face(self, sight):
        behind = not sight.table.seat(sight.seat).points
        return Face(behind and any(sight.table.seat(n).points for n in sight.table.living))

    def limit(self, sight):
        return honest(sight, 2)

    def jumps(self, sight):
        return sight.table.seat(sight.seat).points > 0


class Switcher(Habit):
    """Takes turns: a round of baiting with its skull, then a round of bidding on flowers."""

    def __init__(self, rng):
        super().__init__(rng)
        self.offset = rng.randrange(2)

    def face(self, sight):
        return Face((sight.table.round + self.offset) % 2)

    def limit(self, sight):
        return honest(sight, 2) or 2


class Counter(Habit):
    """Counts the skulls that each seat has shown, bids while the odds are even, and flips the safest."""

    def __init__(self, rng):
        super().__init__(rng)
        self.shown = []

    def observe(self, event):
        if isinstance(event, ev.Flipped):
            self.shown.append((event.seat, event.face))

    def safety(self, seat):
        flowers, skulls = (self.shown.count((seat, face)) for face in Face)
        return (flowers + 2) / (flowers + skulls + 3)

    def face(self, sight):
        return self.skull_sometimes(0.3)

    def limit(self, sight):
        others = [n for n in sight.table.living if n != sight.seat]
        chance, reach = 1.0, 0
        for safety in sorted((self.safety(n) for n in others), reverse=True):
            chance *= safety
            reach += chance >= 0.5
        return honest(sight, reach)

    def flip(self, sight):
        return Flip(
            max(
                (move.seat for move in sight.moves),
                key=lambda n: (self.safety(n), self.rng.random()),
            )
        )


class Lurker(Habit):
    """Lays its skull and passes while three or more are alive, then bids 2 on a flower.

    With no skull on its mat it always raises.
    """

    def face(self, sight):
        return Face(len(sight.table.living) > 2)

    def limit(self, sight):
        if Face.SKULL in sight.hand.stack:
            return 0
        if len(sight.table.living) == 2:
            return max(2, sight.table.bid + 1)
        return sight.table.bid + 1

    def jumps(self, sight):
        return True


# None of these is seated in training.
HABITS = {
    "raiser": Raiser,
    "hoarder": Hoarder,
    "trapper": Trapper,
    "timid": Timid,
    "bluffer": Bluffer,
    "honest": Honest,
    "spoiler": Spoiler,
    "switcher": Switcher,
    "counter": Counter,
    "lurker": Lurker,
}
