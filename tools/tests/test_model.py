"""The Spin model: its small cases, and both of its ties to the code."""

import os
import shutil
import subprocess
from collections import Counter
from unittest.mock import patch

import pytest

from skull_p2p.ledger import actions as act
from skull_p2p.ledger.records import Leave, Message, Result, Vote
from skull_p2p.ledger.referee import Referee
from skull_p2p.peer.game.votes import Votes
from skull_p2p.rules.table import Phase
from tests.needs import unavailable
from tests.scribe import Scribe
from tests.simulator.evening import Evening
from tests.simulator.witness import shared_checks
from tools import model

SCALE = int(os.environ.get("SKULL_P2P_FUZZ_SCALE", "1"))
_MOST_BALLOTS = 12


@pytest.fixture(autouse=True)
def _spin():
    missing = [tool for tool in ("spin", "gcc") if not shutil.which(tool)]
    if missing:
        unavailable(f"the model needs {' and '.join(missing)}")


@pytest.mark.slow
@pytest.mark.parametrize("case", [each for each in model.CASES if each.is_quick], ids=str)
def test_the_rules_hold_and_each_is_needed(case, tmp_path):
    assert model.search(case, tmp_path).is_violated == case.is_weakened


def allows(judge, records, liars, folder):
    """Spin's output for a real game. A bot's messages count as its runner's."""
    people = sorted(judge.roster.people)
    start = next(log for log in judge.logs.values() if log.position.started)
    ballots, lines = [], []

    def mask(seats):
        return sum(1 << people.index(seat) for seat in seats)

    def place(log):
        for length, each in enumerate(log.backwards()):
            if each is start:
                return 0, length
            if each.parent.played is not each:
                drop = (
                    each.parent.head,
                    each.position.last_drop,
                    tuple(sorted(each.position.staying)),
                )
                return ballots.index(drop) + 1, length
        raise AssertionError("it is before the toss")

    for record in records:
        log = judge.logs[record.head]
        if not log.position.started:
            continue
        kind = {Message: "Move", Result: "Result", Leave: "Leave", Vote: "Vote"}[type(record)]
        who = people.index(judge.roster.player(record.seat).runner)
        stay, number, completes = 0, 0, False
        if isinstance(record, Vote):
            stay, number = mask(record.stay), record.number
            ballots = list(dict.fromkeys([*ballots, (record.head, number, record.stay)]))
        if isinstance(record, Message):
            completes = bool(log.played) and record is [*log.messages.values()][-1]
        ends = completes and log.played.position.over
        fields = len(lines), kind, who, *place(log), stay, number, int(completes), int(ends)
        lines.append(f"record({', '.join(map(str, fields))})")
    if not lines or len(ballots) > _MOST_BALLOTS:
        return None
    bounds = {"PEOPLE": len(people), "BALLOTS": max(1, len(ballots)), "RECORDS": len(lines)}
    (folder / "bounds.h").write_text("".join(f"#define {k} {v}\n" for k, v in bounds.items()))
    (folder / "game.h").write_text("\n".join([f"liars = {mask(liars)};", *lines, ""]))
    return spin(folder, "replay.pml")


def spin(folder, *args):
    shutil.copytree(model.FOLDER, folder, dirs_exist_ok=True)
    return subprocess.run(["spin", "-T", *args], cwd=folder, capture_output=True, text=True).stdout


@pytest.mark.slow
def test_the_model_allows_all_that_real_peers_sign_through_simulated_evenings(tmp_path):
    seen = Counter()
    with shared_checks():
        for evening in map(Evening, range(SCALE * 8)):
            evening.run()
            for judge in evening.witness.referees.values():
                keys = evening.hostile.keys if evening.hostile else ()
                liars = {judge.roster.seat_of(key) for key in keys} & judge.roster.people
                if judge.faults or not judge.best.position.started:
                    continue
                said = allows(judge, judge.records, liars, tmp_path)
                if said is not None:
                    assert f"replayed; final {int(bool(judge.final))}" in said, said[-2000:]
                    seen.update(["games", *(type(each).__name__ for each in judge.records)])
    print(dict(seen))
    assert all(seen[kind] for kind in ("Vote", "Leave", "Result"))


def test_it_does_not_allow_a_peer_that_moves_while_frozen(tmp_path):
    game = Scribe()
    game.play_until(lambda game: game.table.phase is Phase.STACKING)
    vote, bid = game.vote(game.table.turn, [1, 2, 3]), game.message(game.table.turn, act.Bid(1))
    game.write(bid)
    assert "replayed" in allows(game.referee, game.written, (), tmp_path)
    said = allows(game.referee, [*game.written[:-1], vote, bid], (), tmp_path)
    assert "allowed 0" in said and "replayed" not in said


class SmallBudgets(Votes):
    def __init__(self, referee, seat, case):
        super().__init__(referee, seat)
        self.bounds = case.bounds

    def _has_run_out(self, seat, stay):
        stays = [each for _, each in self._votes_of(seat).values()]
        is_thaw = self.bounds["PEOPLE"] in stay
        return stays.count(stay) >= self.bounds["FOR_A_THAW" if is_thaw else "FOR_THE_DROP"]


class Table:
    """The real referee and vote rules for each honest person, given records as a Spin run says."""

    def __init__(self, case):
        self.case = case
        self.game = game = Scribe(seats=case.bounds["PEOPLE"])
        self.liar = case.bounds["PEOPLE"]
        game.play_until(
            lambda game: (game.table.phase, game.table.turn) == (Phase.STACKING, self.liar)
        )
        if case.bounds["LEAVER"]:
            game.write(game.leave(self.liar - 1))
        self.start, self.move = game.log, game.message(self.liar, act.Bid(1))
        self.history, self.votes, self.polled = [*game.written], {}, set()
        game.write(self.move)
        self.seats, self.early = {}, []
        for seat in range(1, self.liar - case.bounds["LEAVER"]):
            referee = Referee(game.roster)
            self.seats[seat] = referee, SmallBudgets(referee, seat, case)
            for record in self.history:
                self.give(seat, record)

    def give(self, seat, record):
        referee, votes = self.seats[seat]
        assert referee.take(record) and not referee.faults
        votes.follow(record)

    def name(self, log):
        return 2 * log.position.last_drop or log.length - self.start.length

    def log(self, name):
        logs = self.game.referee.logs.values()
        return next(log for log in logs if log.extends(self.start) and self.name(log) == name)

    def sign(self, vote):
        vote = self.votes[vote.seat, vote.number] = self.game.sign(vote)
        self.early.append(vote)
        for each in sorted(self.early, key=lambda each: each.number):
            if each.number <= self.game.referee.highest_vote + 1:
                self.game.write(each)
                self.early.remove(each)
        assert not self.game.referee.faults
        return vote

    def hear(self, event, *numbers):
        """Gives what the model should print next."""
        if event == "lies":
            number, base, stay = numbers
            seats = [seat for seat in self.game.keys if stay >> (seat - 1) & 1]
            self.sign(self.game.vote(self.liar, seats, number, self.log(base)))
            return []
        seat = numbers[0] + 1
        if event == "polls":
            self.polled.add(seat)
        elif event == "moves":
            self.give(seat, self.move)
        elif event == "takes":
            self.give(seat, self.votes[numbers[1] + 1, numbers[2]])
            return []
        return self.react(seat)

    def react(self, seat):
        (referee, votes), said = self.seats[seat], []
        unwanted = frozenset({self.liar} if seat in self.polled else ())
        while (vote := votes.next_vote(unwanted, True)) and votes.can_afford(vote):
            self.give(seat, self.sign(vote))
            stay = sum(1 << (each - 1) for each in vote.stay)
            said.append(
                f"signs {seat - 1} {vote.number} {self.name(referee.logs[vote.head])} {stay}"
            )
        return [*said, f"stands {seat - 1} {self.name(votes.log)} {int(votes.frozen)}"]


def follows_the_model(case, seed, folder):
    output = spin(folder, *case.flags, f"-n{seed}", "-u400000", "progress.pml").splitlines()
    events = [line for line in output if line.split(" ")[0] in _EVENTS]
    events = events[: max(index for index, line in enumerate(events) if "stands" in line) + 1]
    table, ours = Table(case), []
    for line in events:
        event, *numbers = line.split()
        if event not in ("signs", "stands"):
            ours += [line, *table.hear(event, *map(int, numbers))]
    assert sum("signs" in line for line in events) > 1
    return ours == events


_EVENTS = ("polls", "wakes", "moves", "lies", "takes", "reacts", "signs", "stands")
_PROGRESS = [case for case in model.CASES if case.file == "progress.pml" and not case.is_weakened]
_PROGRESS.append(model.progress(4, 0, 1, 1, 5))  # too large to search whole


@pytest.mark.slow
@pytest.mark.parametrize("case", _PROGRESS, ids=str)
def test_the_real_vote_rules_sign_what_the_model_signs_in_its_random_runs(case, tmp_path):
    with shared_checks():
        assert all(follows_the_model(case, seed, tmp_path) for seed in range(1, 4 * SCALE))


def test_other_vote_rules_do_not(tmp_path):
    with patch.object(Votes, "_last_number", lambda votes, seat: 0), pytest.raises(AssertionError):
        assert follows_the_model(_PROGRESS[0], 1, tmp_path)
