from unittest.mock import patch

import pytest

from skull_p2p.ledger.referee import Referee
from skull_p2p.peer import game
from skull_p2p.peer.standing import Standing
from tests.simulator.storm import Storm, weather

BATCH = 25


@pytest.mark.parametrize("batch", range(8))
def test_the_table_keeps_its_promises_in_bad_weather(batch):
    tally = weather(range(batch * BATCH, (batch + 1) * BATCH))
    assert tally["finished"] > BATCH / 2 and tally["resumes"] and tally["drops and thaws"]


def test_a_seed_repeats_its_run():
    first, second = Storm(7), Storm(7)
    assert first.run() == second.run()
    assert [m.disk.transcript for m in first.players] == [m.disk.transcript for m in second.players]


@pytest.mark.parametrize(
    "fault",
    [
        patch.object(Referee, "is_majority", lambda *_: True),
        patch.object(Standing, "frozen", False),
        patch.object(game, "Flush", lambda: None),
    ],
    ids=["no majority needed", "no freeze", "no fsync"],
)
def test_the_simulator_finds_a_broken_rule_and_prints_its_seed(fault):
    with fault, pytest.raises(Exception) as failure:
        weather(range(200))
    assert "--first" in failure.value.__notes__[0]
