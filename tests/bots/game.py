"""Whole games between bots, on the real rules."""

from skull_p2p.bots.bot import Sight
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand, legal_moves
from skull_p2p.rules.moves import Discard, Face, Place, Show
from skull_p2p.rules.play import drop, new_game, play
from skull_p2p.rules.table import HouseRules, Phase

STANDARD = HouseRules()


class Game:
    """It keeps the hands, and shows each bot only its own."""

    def __init__(self, bots, rng, house=STANDARD, leader=1):
        self.bots, self.rng = bots, rng
        self.hands = dict.fromkeys(range(1, len(bots) + 1), Hand())
        self.events = []
        self._accept(new_game(house, list(self.hands), leader))

    def finish(self):
        while self.table.phase is not Phase.OVER:
            self.step()
        return self.table.winner

    def sight(self):
        seat = self.table.waiting_on[0]
        return Sight(
            self.table, seat, self.hands[seat], legal_moves(self.table, seat, self.hands[seat])
        )

    def step(self):
        """Play one move, and give it with the sight that it was chosen from."""
        sight = self.sight()
        shows = isinstance(sight.moves[0], Show)
        move = sight.moves[0] if shows else self.bots[sight.seat - 1].choose(sight)
        assert move in sight.moves, f"{move} is not open in {sight}"
        if isinstance(move, Place):
            self.hands[sight.seat] = sight.hand.place(move.face)
        self._accept(
            play(self.table, sight.seat, move), move.face if isinstance(move, Discard) else None
        )
        return sight, move

    def drop(self, seat):
        self._accept(drop(self.table, [seat]))

    def _accept(self, outcome, discarded=None):
        self.table, events = outcome
        self.events += events
        for event in events:
            if isinstance(event, ev.Lost):
                hand = self.hands[event.seat]
                blind = self.rng.choice([Face.FLOWER] * hand.flowers + [Face.SKULL] * hand.skulls)
                self.hands[event.seat] = hand.lose(blind if discarded is None else discarded)
            elif isinstance(event, ev.Round):
                self.hands = {seat: hand.take_back() for seat, hand in self.hands.items()}
            for bot in self.bots:
                bot.observe(event)


class AtRandom:
    """Any legal move, each as likely."""

    def __init__(self, rng):
        self.rng = rng

    def observe(self, event):
        pass

    def choose(self, sight):
        return self.rng.choice(sight.moves)
