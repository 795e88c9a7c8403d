"""Print the arena's tables as Markdown: `python -m tools.arena.report [SECTION...]`."""

import argparse
import time
from functools import partial
from itertools import pairwise
from random import Random
from statistics import median, quantiles

from skull_p2p.bots.bot import LEVELS
from skull_p2p.bots.levels import make_bot
from skull_p2p.bots.weights import shipped
from skull_p2p.rules.table import HouseRules
from tools.arena.game import Game, match
from tools.arena.habits import HABITS, HELD_OUT, AtRandom

easy, normal, hard = (partial(make_bot, level) for level in LEVELS)

VARIANTS = {
    "3 seats": {"seats": 3},
    "6 seats": {"seats": 6},
    "4 seats, `--next-leader skull-owner`": {"house": HouseRules(skull_owner_leads=True)},
    "4 seats, `--min-bid own-stack`": {"house": HouseRules(bid_own_stack=True)},
}


def any_habit(rng):
    return rng.choice(list(HABITS.values()))(rng)


def levels(games):
    yield "One", "Against three", "Wins"
    yield "`hard`", "random", match(hard, AtRandom, games)
    for weak, strong in pairwise(LEVELS):
        yield (
            f"`{strong}`",
            f"`{weak}`",
            match(partial(make_bot, strong), partial(make_bot, weak), games),
        )


def habits(games):
    yield "Habit", "One `hard` against three", "One against three `hard`"
    for name, habit in HABITS.items():
        yield (
            name + " (held out)" * (name in HELD_OUT),
            match(hard, habit, games),
            match(habit, hard, games),
        )


def variants(games):
    yield "Table", "Against random", "Against mixed habits"
    for name, table in VARIANTS.items():
        yield name, *(match(hard, field, games, **table) for field in (AtRandom, any_habit))


class Timed:
    def __init__(self, bot, times):
        self.bot, self.observe, self.times = bot, bot.observe, times

    def choose(self, sight):
        began = time.perf_counter()
        move = self.bot.choose(sight)
        self.times.append(1000 * (time.perf_counter() - began))
        return move


def speed(games):
    yield "Seats", "Decisions", "Median", "99.9th percentile", "Slowest"
    for seats in (4, 12):
        rng, times = Random(1), []
        for _ in range(max(games // 100, 1)):
            Game([Timed(hard(rng), times) for _ in range(seats)], rng).finish()
        figures = median(times), quantiles(times, n=1000)[-1], max(times)
        yield seats, f"{len(times):,}", *(f"{figure:.2f} ms" for figure in figures)


SECTIONS = {section.__name__: section for section in (levels, habits, variants, speed)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}"
    )
    parser.add_argument("--games", type=int, default=10_000, help="games in each pairing")
    args = parser.parse_args()
    if set(args.sections) - set(SECTIONS):
        parser.error(f"the sections are {', '.join(SECTIONS)}")
    began = time.perf_counter()
    print(f"Loaded {len(shipped()):,} keys in {1000 * (time.perf_counter() - began):.0f} ms.")
    for name in args.sections or SECTIONS:
        rows = SECTIONS[name](args.games)
        heads = next(rows)
        print("\n|", " | ".join(heads), "|\n" + "|---" * len(heads) + "|")
        for row in rows:
            print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
