import re
from contextlib import suppress
from unittest.mock import patch

import pytest

from skull_p2p.ledger.checks import Check, Refusal
from skull_p2p.ledger.records import Vote
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.game import recorder
from skull_p2p.peer.game.votes import Votes
from tests.scribe import Scribe
from tests.simulator.sim import Sim
from tests.simulator.storm import Storm, weather

GAMES, BATCH = 200, 25


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("first", range(0, GAMES, BATCH))
def test_the_table_keeps_its_promises_in_bad_weather(first):
    tally = weather(range(first, first + BATCH))
    assert tally["finished"] > BATCH / 2 and tally["resumes"] and tally["drops and thaws"]


def test_the_table_keeps_its_promises_in_a_few_storms():
    assert weather(range(3))["finished"]


@pytest.mark.slow
def test_votes_do_not_leapfrog_for_ever():
    """Two thaws begin a moment apart, so that each may complete just after everyone has signed the other."""
    for seed in range(12):
        sim = Sim(seed)
        machines = sim.table(people=6)
        sim.network.delay = 0.15
        for number, machine in enumerate(machines[:2], 1):
            game = machine.game
            game.sign(
                Vote(game.referee.game, machine.seat, game.log.head, number, (1, 2, 3, 4, 5, 6))
            )
            machine.tick()
            assert sim.until(lambda second=machines[1]: second.game.referee.highest_vote)
        sim.wait(20)
        assert all(machine.prompt and machine.game.referee.highest_vote < 6 for machine in machines)


def test_a_vote_on_the_best_log_outbids_a_higher_one_that_is_held_on_an_older_log():
    game = Scribe().automatic()
    older, everyone = game.log, (1, 2, 3)
    game.play_until(lambda game: game.log is not older)
    votes = Votes(game.referee, 1)
    votes.follow(game.written[-1])
    assert votes.log is game.log
    for vote in (game.vote(1, everyone, 1), game.vote(2, everyone, 2, older)):
        game.write(vote)
        votes.follow(vote)
    assert votes.next_vote(frozenset(), False)[2:5] == (game.log.head, 3, everyone)


@pytest.mark.slow
def test_a_seed_repeats_its_run():
    first, second = Storm(7), Storm(7)
    assert first.run() == second.run()
    assert [m.disk.transcript for m in first.players] == [m.disk.transcript for m in second.players]


# Each search begins where it last succeeded. After a change to the peer it may have to go further.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "finding", "found_at"),
    [
        (
            patch.object(Referee, "is_majority", lambda *_: True),
            "two groups|two players|final result|a stayer",
            34,
        ),
        (patch.object(recorder, "Flush", lambda: None), "sent before it was saved", 0),
    ],
    ids=["no majority needed", "no fsync"],
)
def test_the_simulator_finds_a_broken_rule_and_prints_its_seed(fault, finding, found_at):
    def failures():
        for seed in range(found_at, 200):
            try:
                weather([seed])
            except AssertionError as failure:
                yield failure

    # With a rule broken, a table may also just get stuck.
    with fault:
        found = next(each for each in failures() if re.search(finding, str(each)))
    assert "--first" in found.__notes__[0]


@pytest.mark.slow
def test_with_no_freeze_the_referee_stops_an_honest_seat_from_signing_evidence():
    with patch.object(Votes, "frozen", False), pytest.raises(Refusal) as failure:
        for seed in range(13, 200):  # from where it was last found
            with suppress(AssertionError):  # the table may get stuck first
                weather([seed])
    assert failure.value.check in (Check.FROZEN, Check.LEAVE)  # a move during a vote, or a leave
