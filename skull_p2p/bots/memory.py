"""Turns the public events of a game into a dossier of each seat."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from skull_p2p.bots.dossier import KEPT_BY_CHOICE, Behaviour, Dossier, Habit, Tally
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face

Past = Mapping[int, Sequence[Tally]]  # by seat: what earlier games have shown


class Memory:
    """What one bot has seen of one game."""

    def __init__(self, past: Past | None = None) -> None:
        self.dossiers: defaultdict[int, Dossier] = defaultdict(Dossier)
        for seat, known in (past or {}).items():
            self.dossiers[seat] = Dossier(list(known))
        self._bid = 0
        self._bidder = 0

    def observe(self, event: ev.Event) -> None:
        match event:
            case ev.Round():
                self._start_round()
            case ev.Placed(seat):
                _note_disc(self.dossiers[seat])
            case ev.BidMade(seat, count):
                _note_bid(self.dossiers[seat], count, self._bid)
                self._bid = count
                self._bidder = seat
            case ev.Passed(seat):
                _note_pass(self.dossiers[seat], self._bid, self.dossiers[self._bidder])
            case ev.Flipped(seat, face, forfeit=False):
                _note_flip(self.dossiers[seat], face is Face.SKULL)
            case ev.Scored(seat):
                self.dossiers[seat].tally(Habit.FAILS, False)
                self.dossiers[seat].points += 1
            case ev.Lost(seat):
                _note_loss(self.dossiers[seat])

    def _start_round(self) -> None:
        self._bid = 0
        self._bidder = 0
        for dossier in self.dossiers.values():
            dossier.conduct = Behaviour()


def _note_disc(seat: Dossier) -> None:
    if seat.conduct.placed:
        seat.tally(Habit.PILES, True)
    seat.conduct.placed += 1


def _note_bid(seat: Dossier, count: int, earlier: int) -> None:
    conduct = seat.conduct
    leaps = count > earlier + 1
    if earlier:
        seat.tally(Habit.RAISES, True)
    else:
        seat.tally(Habit.PILES, False)
        conduct.opened = True
    seat.tally(Habit.LEAPS, leaps)
    seat.tally(Habit.REACHES, count - conduct.placed >= 2)
    conduct.bids += 1
    conduct.last_bid = count
    conduct.leapt |= leaps


def _note_pass(seat: Dossier, bid: int, bidder: Dossier) -> None:
    seat.tally(Habit.RAISES, False)
    seat.conduct.declined = bid + 1
    seat.conduct.yielded = bidder.points > 0


def _note_flip(seat: Dossier, skull: bool) -> None:
    conduct = seat.conduct
    if conduct.bids > conduct.opened:
        seat.tally(Habit.SKULL_WHEN_RAISING, skull)
    elif conduct.opened:
        seat.tally(Habit.SKULL_WHEN_OPENING, skull)
    else:
        seat.tally(Habit.SKULL_WHEN_QUIET, skull)
    if conduct.placed - conduct.flipped == 1:
        seat.tally(Habit.SKULL_FIRST, skull)
    else:
        seat.tally(Habit.SKULL_ADDED, skull)
    if skull:
        _note_skull(seat)
    else:
        _note_flower(seat)
    conduct.flipped += 1


def _note_skull(seat: Dossier) -> None:
    seat.conduct.showed_skull = True
    seat.keeps_skull = 1.0
    seat.flowers_since = 0
    seat.discarded_since = False


def _note_flower(seat: Dossier) -> None:
    """Bayes' rule, as if the seat placed its discs at random."""
    seat.flowers_since += 1
    if seat.keeps_skull < 1:
        unseen = seat.discs - seat.conduct.flipped
        hidden = seat.keeps_skull * (unseen - 1) / unseen
        seat.keeps_skull = hidden / (hidden + 1 - seat.keeps_skull)


def _note_loss(seat: Dossier) -> None:
    """A blind pick takes any disc alike. A seat that chooses mostly keeps its skull."""
    own_skull = seat.conduct.showed_skull
    seat.tally(Habit.FAILS, True)
    seat.discarded_since |= own_skull
    if own_skull and seat.discs > 2:
        seat.keeps_skull *= KEPT_BY_CHOICE
    else:
        seat.keeps_skull *= (seat.discs - 1) / seat.discs
    seat.discs -= 1
