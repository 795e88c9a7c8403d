"""Whatever copies a minority makes up, in any order and number, a real result stands."""

from contextlib import suppress
from itertools import permutations
from random import Random

import pytest

from skull_p2p.ledger import actions as act
from skull_p2p.ledger.audit import compare
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.referee import Referee
from tests.protocol.test_second_verifier import SCALE, outcome, v
from tests.protocol.test_second_verifier import audit as second_audit
from tests.scribe import Scribe, audit_bytes, made_up_copy, random_game
from tests.simulator.witness import shared_checks
from tools.vectors.make import FOLDER

TABLES = [(1, 2, 2), (1, 2, 1, 2), (1, 2, 3, 3), (1, 2, 3, 4, 4), (1, 2, 3, 4, 5)]


def forge(game, liars, rng):
    """A copy that forks near the end, and goes on with the liars' own signatures and any real ones."""
    seats = game.roster.run_by(liars)
    forks = [index for index, record in enumerate(game.written) if record.seat in seats]
    copy = made_up_copy(game, rng.choice(forks[-rng.choice([2, 6, 1000]) :]), seats)
    for _ in range(rng.choice([0, 0, 3])):
        liar, log = rng.choice(sorted(liars)), rng.choice([copy.log, copy.log.parent or copy.log])
        stay = sorted(log.position.staying)
        extras = [copy.leave(liar, log), copy.vote(liar, stay, copy.referee.highest_vote + 1, log)]
        extras += [copy.message(liar, act.Bid(99), log), rng.choice(game.written)]
        with suppress(Refusal):
            copy.write(rng.choice(extras))
    return copy.transcript()


@pytest.mark.parametrize("batch", range(2 * SCALE))
def test_no_made_up_copies_take_away_a_win_or_blame_an_honest_key(batch):
    convictions = 0
    with shared_checks():
        for seed in range(26 + 6 * batch, 32 + 6 * batch):
            rng = Random(seed)
            game = (
                Scribe(seed, runners=rng.choice(TABLES)).finish() if seed % 4 else random_game(seed)
            )
            real, people = audit_bytes(game.transcript()), game.roster.people
            losers = sorted(people - {game.roster.player(real.winner).runner})
            liars = frozenset(losers[-max(1, (len(people) - 1) // 2) :])
            copies = [audit_bytes(forge(game, liars, rng)) for _ in range(5 * bool(liars))]
            for count in range(1, len(copies) + 1):
                files = [real, *rng.sample(copies, count)]
                reports = [compare(rng.sample(files, len(files))) for _ in range(3)]
                assert len({*map(outcome, reports)}) == 1, seed
                report = reports[0]
                assert (report.winner, report.events) == (real.winner, real.events), seed
                blamed = {report.culprit, *(fault.seat for fault in report.late)} - {None}
                assert blamed <= game.roster.run_by(liars), seed
                convictions += report.culprit is not None
    assert convictions


def test_both_verifiers_name_the_maker_of_a_longer_copy_and_keep_the_win():
    for files in permutations(
        (FOLDER / "compared" / name).read_bytes() for name in ("real.skull", "made-up.skull")
    ):
        ours, theirs = compare([*map(audit_bytes, files)]), v.compare([*map(second_audit, files)])
        assert outcome(ours) == outcome(theirs)
        assert (ours.verdict, ours.winner, ours.check) == ("cheated", 1, 7) and ours.culprit > 1


def test_a_result_that_is_final_only_between_two_files_stands_too():
    game = Scribe(5, seats=3)
    game.play_until(lambda _: False)
    liar = game.table.winner % 3 + 1
    halves = [game.transcript(game.result(seat)) for seat in (1, 2, 3) if seat != liar]
    fork = max(index for index, record in enumerate(game.written) if record.seat == liar)
    copy = made_up_copy(game, fork, set())
    copy.write(copy.message(liar, act.Bid(99)))
    for files in permutations([*halves, copy.transcript()]):
        assert compare([*map(audit_bytes, files)]).winner == game.table.winner


def test_honest_copies_of_any_lengths_blame_nobody():
    game = random_game(11)
    whole, written = game.referee, game.written
    reports = []
    for length in range(1, len(written) + 1, 17):
        game.referee, game.written = Referee(game.roster), written[:length]
        reports.append(audit_bytes(game.transcript()))
    report = compare(reports)
    assert report.culprit is None and not report.late and whole.best.length >= report.log.length
