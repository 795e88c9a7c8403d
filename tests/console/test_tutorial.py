"""The tutorial: the real peer and referee, with the teacher's bots and the coach's tips."""

import json
import re
from dataclasses import replace
from functools import partial
from itertools import count
from random import Random

import pytest

from skull_p2p.cli.practice import Learner
from skull_p2p.cli.session import TEACHER, make_bot
from skull_p2p.console.pacing import Pacer
from skull_p2p.console.view import View
from skull_p2p.console.words import coach, decision, manual
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Bid, Face, Pass, Place
from tests.console.seen import Plain, Screen, lobby, opening, roster, said
from tests.processes import run
from tests.releases import release
from tests.simulator.sim import Sim

SCRIPT = [
    *("place flower", "bid 2", "flip 2"),
    *("place skull", "bid 1", "pass", "pick 1"),
    *("place skull", "bid 1", "discard flower"),
    *("place flower", "bid 1"),
]
# At worst the learner scores once and loses four discs, and a bot is fooled once and scores twice.
MOST_ROUNDS = 8
BOT_MS = 1200
SECONDS_A_WORD = 60 / 200


@pytest.fixture(autouse=True)
def _as_the_command_line_sets_it_up(monkeypatch):
    monkeypatch.setattr("tests.simulator.machine.Application", Learner)
    monkeypatch.setattr("tests.simulator.machine.make_bot", make_bot)


class Lesson:
    """One whole tutorial. `choose` is given the game, and the learner answers at once."""

    def __init__(self, seed, choose, bots=2, **settings):
        sim, self.view = Sim(seed), View()
        self.moves, self.tips, self.questions, self.notices = [], [], [], []
        machine = sim.add()
        machine.on_notice = self._hear
        sim.host(bots, machine, players=bots + 1, bot_level=TEACHER, bot_ms=BOT_MS, **settings)
        while sim.until(lambda: self.view.prompt or self.game.over) and not self.game.over:
            assert coach.tip(self.game).move in self.game.moves
            self.tips.append(coach.advice(self.game, hidden=False))
            self.questions.append(decision.question(self.game))
            self.moves.append(choose(self.game))
            machine.type(self.moves[-1])
        assert self.game.over and not machine.troubles
        self.tips.append(coach.advice(self.game, hidden=False))
        self.bots_seconds = sim.now

    @property
    def game(self):
        return self.view.game

    @property
    def events(self):
        return [notice for notice in self.notices if isinstance(notice, ev.Event)]

    def _hear(self, notice):
        self.notices.append(notice)
        self.view.take(notice, 0)


def obedient(game):
    return coach.tip(game).move


def wayward(seed, obedience=0.0):
    rng = Random(seed)
    return lambda game: obedient(game) if rng.random() < obedience else rng.choice(game.moves)


def straying_once(seed):
    rng, turns = Random(seed), count()
    stray_at = seed % len(SCRIPT)
    return lambda game: rng.choice(game.moves) if next(turns) == stray_at else obedient(game)


def reading(lines):
    return SECONDS_A_WORD * len(" ".join(lines).split())


def plain_lines(lesson):
    front = Plain()
    front._tutorial = True
    return front.take(*lesson.notices)


def suspense(notices):
    """The seconds for which the full screen holds things back, if nothing is skipped."""
    view = View()
    pacer, now = Pacer(view), 0.0
    for notice in notices:
        pacer.add(notice, now)
        while pacer.busy:
            now = max(now, pacer.until)
            for held in pacer.release(now):
                view.take(held.notice, now)
    return now


def seconds_on_screen(lesson):
    """The news is read while the bots think and the discs turn. All else is read at a standstill."""
    news = reading(line.text for line in lesson.view.history)
    watching = max(news, lesson.bots_seconds + suspense(lesson.notices))
    deciding = reading([*lesson.tips, *lesson.questions]) + 1.0 * len(lesson.moves)
    return reading(manual.PRIMER) + watching + deciding


def seconds_in_plain(lesson):
    return reading(plain_lines(lesson)) + 2.0 * len(lesson.moves)


def test_whoever_obeys_gets_the_same_game_and_lessons_under_a_fresh_id():
    lessons = [Lesson(seed, obedient) for seed in range(12)]
    first = lessons[0]
    assert list(map(str, first.moves)) == SCRIPT
    assert first.events[0] == ev.Round(1, 1)
    assert first.events[-1] == ev.Over(1, "challenges")
    assert [event.seat for event in first.events if isinstance(event, ev.Lost)] == [2, 1]
    assert all((each.events, each.tips) == (first.events, first.tips) for each in lessons)
    assert len({each.game.roster.game for each in lessons}) == len(lessons)


def test_it_takes_under_three_minutes_with_every_word_read():
    lesson = Lesson(0, obedient)
    assert seconds_on_screen(lesson) < 180
    assert seconds_in_plain(lesson) < 180


@pytest.mark.parametrize(
    "table", [{"bots": 5}, {"skull_owner_leads": 1}, {"bid_own_stack": 1}], ids=str
)
def test_the_script_holds_at_other_tables(table):
    assert list(map(str, Lesson(0, obedient, **table).moves)) == SCRIPT


@pytest.mark.slow
@pytest.mark.parametrize("obedience", [0, 0.7])
def test_it_ends_soon_whatever_the_learner_does_and_every_tip_is_legal(obedience):
    for seed in range(40):
        assert Lesson(seed, wayward(seed, obedience)).game.round <= MOST_ROUNDS


@pytest.mark.slow
def test_a_learner_who_strays_once_and_then_obeys_still_wins():
    for seed in range(3 * len(SCRIPT)):
        assert Lesson(seed, straying_once(seed)).game.over.winner == 1


@pytest.mark.slow
def test_whatever_was_played_the_coach_speaks_of_a_skull_on_the_mat_only_if_it_is_there():
    mentions = []

    def with_a_flower_in_lesson_2(game, otherwise):
        tip, stack = coach.tip(game), game.prompt.hand.stack
        if re.search("your (own )?skull", tip.text) and tip.move != Place(Face.SKULL):
            mentions.append(Face.SKULL in stack)
        return Place(Face.FLOWER) if game.round == 2 and not stack else otherwise(game)

    for seed in range(20):
        Lesson(seed, partial(with_a_flower_in_lesson_2, otherwise=wayward(seed, 0.6)))
    assert len(mentions) > 10 and all(mentions)


def test_with_the_discs_hidden_the_coach_says_the_same_whatever_they_are():
    said = set()
    for moves in ((Place(Face.FLOWER), Bid(1)), (Place(Face.SKULL), Bid(1)), (Bid(2), Pass())):
        for hand in (Hand(3, 1, (Face.SKULL,)), Hand(2, 0, (Face.FLOWER,))):
            *before, prompt = opening(*moves)
            front = Plain(*before, hidden=True)
            front._tutorial = True
            lines = front.take(replace(prompt, hand=hand))
            said.update(line for line in lines if line.startswith("Coach"))
    assert len(said) == 1


def test_plain_gives_the_rules_and_then_the_words_to_type():
    lesson = Lesson(0, obedient)
    lines = plain_lines(lesson)
    assert set(manual.PRIMER) <= set(lines)
    typed = [line.rpartition(" Type ")[2] for line in lines if line.startswith("Coach")]
    assert typed[:-1] == [f"{move}." for move in SCRIPT]


def play(player, moves):
    for move in moves:
        player.wait_for_prompt()
        player.answer(move)


@pytest.mark.slow
def test_two_in_one_folder_are_both_kept_and_fair_and_one_can_be_resumed_midway(room):
    for before in (SCRIPT, SCRIPT[:5]):
        ana = room.start("Ana", "practice", "--tutorial", "--bot-delay", 0)
        play(ana, before)
        if before != SCRIPT:
            ana.wait_for_prompt()
            ana.end_input()
            ana = room.start("Ana", "resume")
            play(ana, SCRIPT[len(before) :])
        assert ana.wait("over")["winner"] == 1
        ana.end_input()
    transcripts = list(ana.home.glob("games/*.skull"))
    assert len(transcripts) == 2
    assert json.loads(run(ana.home, "stats", "--json").stdout)["wins"] == 0
    assert all("Fair: " in run(ana.home, "audit", path).stdout for path in transcripts)


@pytest.mark.slow
def test_a_tutorial_that_was_saved_by_the_first_release_goes_on_with_the_coach(room):
    old = room.start("Ana", "practice", "--tutorial", "--bot-delay", 0, **release().options)
    old.autoplay(until_round=2).wait("round", round=2)
    old.end_input()
    assert "Coach:" in run(old.home, "resume", "--plain").stdout
    ana = room.start("Ana", "resume")
    ana.autoplay().wait("over")
    ana.end_input()
    assert "Fair: " in run(ana.home, "audit").stdout


def test_only_the_tutorial_has_its_toss_arranged(room):
    leaders = set()
    while len(leaders) < 2 and len(room.players) < 12:
        ana = room.start("Ana", "practice", "--bots", 11)
        leaders.add(ana.wait("started")["leader"])
        ana.kill()
    assert len(leaders) == 2


@pytest.mark.parametrize("seats", range(3, 9))
@pytest.mark.parametrize("me", ["Ana", "Ben"])
def test_a_first_lobby_of_the_usual_size_has_the_rules_beside_the_talk(me, seats):
    names = [player.name for player in roster(seats).players]
    notices = nt.Listening(7585, ("192.168.1.20",)), lobby(*names, me=me), said(2, "Ben", "hello")
    screen = Screen(*notices)
    screen.view.asks_about_hiding = True
    text = screen.text(80, 24)
    assert all(line in text for line in (*manual.PRIMER, *names, "hello", "q quit"))
