"""The tools that measure the bots, as far as they run without the `train` extra."""

from random import Random

import pytest

from skull_p2p.rules.table import HouseRules
from tools.arena import exploit, options, report, train
from tools.arena.game import Game, Score, match
from tools.arena.habits import HABITS, AtRandom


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
