"""Whatever copies a minority makes up, in any order and number, a real result stands."""

from contextlib import suppress
from copy import copy as shallow_copy
from itertools import permutations
from random import Random

import pytest

from skull_p2p.console.past.report import summary
from skull_p2p.ledger import actions as act
from skull_p2p.ledger.audit import compare
from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.referee import Referee
from skull_p2p.ledger.transcript import MAGIC
from skull_p2p.rules.table import Phase
from skull_p2p.store.games import Shelf
from skull_p2p.store.home import home
from tests.protocol.test_second_verifier import SCALE, outcome, v
from tests.protocol.test_second_verifier import audit as second_audit
from tests.scribe import VECTORS, Scribe, audit_bytes, made_up_copy, random_game
from tests.simulator.witness import shared_checks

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


@pytest.mark.slow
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
        (VECTORS / "compared" / name).read_bytes() for name in ("real.skull", "made-up.skull")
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


def fork(game, records):
    other = shallow_copy(game)
    other.referee, other.written = Referee(game.roster), []
    for record in records:
        other.write(record)
    return other


def told(*files):
    return summary(compare([*map(audit_bytes, files)]), Shelf(home()))


def test_evidence_that_once_changed_nothing_is_no_licence_to_cheat():
    game = Scribe(1).automatic()
    log = game.log
    for seat in 1, 2:
        game.write(game.vote(seat, (1, 2), 1, log))
    game.write(game.message(3, act.Pass(), log))
    for seat in 1, 2, 3:
        game.write(game.vote(seat, (1, 2, 3), 2, log))
    game.automatic().write(game.message(3, act.Bid(99)))
    report = audit_bytes(game.transcript())
    assert report.culprit == 3 and outcome(report) == outcome(second_audit(game.transcript()))
    assert compare([report, report]).culprit == 3


def test_a_leave_that_only_some_copies_hold_is_told_as_that_in_any_order():
    game = Scribe(1, seats=4).automatic()
    leave = game.leave(4)
    game.drop(4)
    game.finish()
    plain, with_leave = game.transcript(), game.transcript(leave)
    assert told(plain)[1] == "Dev was voted out in round 1."
    assert told(with_leave, with_leave)[1] == "Dev left in round 1."
    disputed = "Dev went in round 1. Only some copies hold their signed leave."
    assert told(plain, with_leave)[1] == told(with_leave, plain)[1] == disputed


def test_late_evidence_is_not_told_beside_every_check_passed():
    game = Scribe(1, seats=4).automatic()
    game.play_until(lambda game: game.table.phase is Phase.SHOWING)
    log, seat = game.log, game.owing[0]
    face, secret = game.next_action(seat)
    game.drop(seat)
    game.write(game.message(seat, act.Show(1 - face, secret), log))
    story = " ".join(told(game.finish().transcript()))
    assert story.startswith("Fair:") and "another disc" in story
    assert "every check passed" not in story and "So nobody" not in story


def rival_finals(seed):
    """Two of the three who are left vote the winner out in a copy, where one of them wins."""
    game = Scribe(seed, seats=5).automatic()
    game.write(game.leave(4))
    game.write(game.leave(5))
    game.drop(4, 5)
    game.play_until(lambda _: False)
    winner = game.table.winner
    for rival, helper in permutations(sorted({1, 2, 3} - {winner})):
        last = max(index for index, record in enumerate(game.written) if record.seat == rival)
        other = fork(game, game.written[: last + 1])
        if other.log.position.over or rival not in other.table.living:
            continue
        other.drop(winner)
        other.play_until(lambda _: False)
        if other.table.winner == rival:
            real = game.transcript(game.result(winner), game.result(helper))
            yield real, other.transcript(other.result(rival))


def test_two_final_results_that_no_file_can_decide_between_are_both_told():
    with shared_checks():
        files = next(files for seed in range(40) for files in rival_finals(seed))
    for order in permutations(files):
        story = " ".join(told(*order))
        assert story.startswith("Cheated:") and "can't tell which was played" in story
        assert "stands" not in story


def test_both_verifiers_take_padding_with_no_roster_for_an_unfinished_file():
    file = MAGIC + bytes(64)
    assert audit_bytes(file).verdict == second_audit(file).verdict == "unfinished"
