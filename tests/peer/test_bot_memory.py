"""What the bots of one game are told of the games before it."""

from unittest.mock import patch

from skull_p2p.bots.dossier import FADE, Habit
from skull_p2p.peer.commands import Rematch
from skull_p2p.rules.events import Challenger
from tests.simulator.guesser import Guesser
from tests.simulator.sim import Sim


def test_a_rematchs_bots_know_all_of_the_last_game():
    pasts = []

    def make_bot(_level, rng, past):
        pasts.append(past)
        return Guesser(rng)

    with patch("tests.simulator.machine.make_bot", make_bot):
        sim = Sim(1)
        ana, ben = sim.table(people=2, bots=1)
    sim.finish()
    challengers = [event.seat for event in ana.told(Challenger)]
    for player in ana, ben:
        player.type(Rematch())
    assert sim.until(lambda: len(pasts) == 2)
    first, second = pasts
    challenges = {seat: tallies[Habit.FAILS].chances / FADE for seat, tallies in second.items()}
    assert first == {}
    assert {seat: round(count) for seat, count in challenges.items()} == {
        seat: challengers.count(seat) for seat in (1, 2, 3)
    }
