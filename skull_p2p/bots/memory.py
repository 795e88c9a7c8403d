"""Turns the public events of a game into each seat's conduct and dossier."""

from collections import defaultdict

from skull_p2p.bots.dossier import Conduct, Dossier
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face


class Memory:
    """Dossiers change only between rounds, so that nothing in `conduct` is counted twice."""

    def __init__(self) -> None:
        self.dossiers: defaultdict[int, Dossier] = defaultdict(Dossier)
        self.conduct: dict[int, Conduct] = {}
        self._shown: defaultdict[int, list[Face]] = defaultdict(list)
        self._bid = ev.BidMade(seat=0, count=0)

    def observe(self, event: ev.Event) -> None:
        match event:
            case ev.Placed(seat):
                self.conduct[seat] = (
                    self.conduct[seat].after_place() if seat in self.conduct else Conduct()
                )
            case ev.BidMade(seat, count):
                self.conduct[seat] = self.conduct[seat].after_bid(count, opens=not self._bid.count)
                self._bid = event
            case ev.Passed(seat):
                points = self.dossiers[self._bid.seat].points
                self.conduct[seat] = self.conduct[seat].after_pass(self._bid.count, points)
            case ev.Flipped(seat, face, forfeit=False):
                self._shown[seat].append(face)
            case ev.Scored(seat):
                self._file_round()
                self.dossiers[seat] = self.dossiers[seat].after_point()
            case ev.Lost(seat):
                own_skull = Face.SKULL in self._shown[seat]
                self._file_round()
                self.dossiers[seat] = self.dossiers[seat].after_loss(own_skull)
            case ev.Void():
                self._file_round()

    def _file_round(self) -> None:
        for seat, conduct in self.conduct.items():
            self.dossiers[seat] = self.dossiers[seat].after_round(conduct, self._shown[seat])
        self.conduct.clear()
        self._shown.clear()
        self._bid = ev.BidMade(seat=0, count=0)
