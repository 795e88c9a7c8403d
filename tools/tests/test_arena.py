"""The tools that measure the bots, as far as they run without the `train` extra."""

from functools import partial
from importlib.util import find_spec
from random import Random

import pytest

from skull_p2p.bots.levels import make_bot
from skull_p2p.rules.table import HouseRules
from tests.bots.game import AtRandom, Game
from tests.needs import unavailable
from tools.arena import exploit, options, report, train
from tools.arena.game import Score, match
from tools.arena.habits import HABITS, Raiser


@pytest.mark.parametrize("name", HABITS)
def test_every_habit_plays_legally(name):
    house = HouseRules(skull_owner_leads=True, bid_own_stack=True)
    for seed in range(5):
        rng = Random(seed)
        game = Game([HABITS[name](rng) for _ in range(3 + seed)], rng, house)
        assert game.finish() in game.table.living


def test_equal_players_get_a_fair_share():
    low, high = match(AtRandom, AtRandom, games=100).interval
    assert low < 0.25 < high


def test_the_interval_is_wilsons():
    assert str(Score(wins=50, games=100)) == "50.0% (40.4–59.6)"
    assert Score(wins=0, games=10).interval == pytest.approx((0, 0.2775), abs=1e-4)


@pytest.mark.parametrize("section", report.PLAIN.values())
def test_each_section_of_the_report_is_a_table(section):
    heads, *rows = section(games=1)
    assert {len(row) for row in rows} == {len(heads)}


@pytest.mark.parametrize(
    ("tool", "words", "advice"),
    [
        (train, ["--games", "2"], "replaced by --steps"),
        (exploit, ["hard", "--train", "2"], "replaced by --minutes"),
        (train, [], "pip install"),
        (report, ["levels"], "pip install"),
    ],
)
def test_a_command_that_cannot_run_says_what_to_do(monkeypatch, capsys, tool, words, advice):
    monkeypatch.setattr(options, "EXTRA", ["not_installed"])
    monkeypatch.setattr("sys.argv", ["tool", *words])
    with pytest.raises(SystemExit):
        tool.main()
    assert advice in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("field", [AtRandom, Raiser])
def test_hard_beats_simple_play(field):
    assert match(partial(make_bot, "hard"), field, games=30).interval[0] > 0.5


@pytest.mark.slow
def test_the_trainers_tests_have_what_they_need():
    """Without it they are skipped as they are collected, which `.ci/run` would not notice."""
    if missing := [name for name in options.EXTRA if not find_spec(name)]:
        unavailable(f"the train extra is not installed: no {', '.join(missing)}")
