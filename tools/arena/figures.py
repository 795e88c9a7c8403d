"""The report's sections that run on the compiled rules. Each gives its heads, and then its rows."""

from skull_p2p.rules.table import HouseRules
from tests.bots.game import AtRandom
from tools.arena.game import Score
from tools.arena.habits import HABITS
from tools.arena.release import old_level
from tools.training.calibration import Calibration
from tools.training.matches import series
from tools.training.shipped import level

VARIANTS = {
    "3 seats": {"seats": 3},
    "4 seats": {},
    "4 seats, `--next-leader skull-owner`": {"house": HouseRules(skull_owner_leads=True)},
    "4 seats, `--min-bid own-stack`": {"house": HouseRules(bid_own_stack=True)},
    "6 seats": {"seats": 6},
    "8 seats": {"seats": 8},
    "12 seats": {"seats": 12},
}
GAMES_IN_EVENING = 5
PLANS = "lurker", "counter", "honest", "bluffer"


def any_habit(rng):
    return rng.choice(list(HABITS.values()))(rng)


def score(one, field, games, **table):
    (wins,) = series(one, field, games, **table)
    return Score(wins, games)


def release(games, tables=(4,)):
    yield "Seats", "Fair share", "One `hard` against 1.0.0's"
    for seats in tables:
        yield seats, f"{1 / seats:.1%}", score(level("hard"), old_level("hard"), games, seats=seats)


def sizes(games):
    return release(games, (3, 5, 6))


def levels(games):
    yield "One", "Against three", "Wins"
    yield "`hard`", "random", score(level("hard"), AtRandom, games)
    yield "`hard`", "`normal`", score(level("hard"), level("normal"), games)
    yield "`normal`", "`easy`", score(level("normal"), level("easy"), games)


def yardstick(games):
    """How beatable the lower levels are, by players that never change."""
    yield "One", "Against three", "Wins"
    yield "1.0.0's `hard`", "`normal`", score(old_level("hard"), level("normal"), games)
    yield "1.0.0's `normal`", "`easy`", score(old_level("normal"), level("easy"), games)


def habits(games):
    yield "Habit", "One against three `hard`"
    for name, habit in HABITS.items():
        yield name, score(habit, level("hard"), games)


def variants(games):
    yield "Table", "Fair share", "One `hard` against mixed habits"
    for name, table in VARIANTS.items():
        fair = 1 / table.get("seats", 4)
        yield name, f"{fair:.1%}", score(level("hard"), any_habit, games, **table)


def evenings(games):
    """The first game of an evening is played with no memory, so it is the control."""
    yield "One against three `hard`", *(f"Game {n + 1}" for n in range(GAMES_IN_EVENING))
    for name in PLANS:
        wins = series(HABITS[name], level("hard"), games, GAMES_IN_EVENING)
        yield name, *(Score(won, games) for won in wins)


def calibration(games):
    fields = {"`hard`": level("hard"), "`normal`": level("normal"), "mixed habits": any_habit}
    columns = []
    for field in fields.values():
        tally = Calibration()
        series(level("hard"), field, games, watch=tally.add)
        columns.append(tally.cells())
    yield "Chance given", *(f"Against {name}" for name in fields)
    for label in columns[0]:
        yield label, *(column[label] for column in columns)
