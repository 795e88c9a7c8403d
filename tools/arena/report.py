"""Print the arena's tables as Markdown: `python -m tools.arena.report [SECTION...]`."""

import argparse
import gc
import time
from functools import partial
from random import Random
from statistics import median, quantiles

from skull_p2p.bots.levels import make_bot
from skull_p2p.bots.neural_net import shipped
from tests.bots.game import AtRandom, Game
from tools.arena import options
from tools.arena.game import match
from tools.arena.habits import Lurker

hard = partial(make_bot, "hard")


def plain(games):
    """The shipped code on the real rules, as a check of the compiled copies."""
    games = max(games // 10, 1)
    yield "One", "Against three", "Wins"
    yield "`hard`", "random", match(hard, AtRandom, games)
    yield "lurker", "`hard`", match(Lurker, hard, games)


class Timed:
    """A bot that writes down the CPU time of each decision, in milliseconds."""

    def __init__(self, bot, times):
        self.bot, self.observe, self.times = bot, bot.observe, times

    def choose(self, sight):
        began = time.thread_time()
        move = self.bot.choose(sight)
        self.times.append(1000 * (time.thread_time() - began))
        return move


def speed(games):
    shipped.cache_clear()
    began = time.thread_time()
    shipped()
    loading = 1000 * (time.thread_time() - began)
    yield "Seats", "Decisions", "Median", "99.9th percentile", "Slowest"
    for seats in (4, 12):
        rng, times = Random(1), []
        while len(times) < games // 2 + 2:
            Game([Timed(hard(rng), times) for _ in range(seats)], rng).finish()
        figures = median(times), quantiles(times, n=1000, method="inclusive")[-1], max(times)
        yield seats, f"{len(times):,}", *(f"{figure:.2f} ms" for figure in figures)
    yield "reading the file", "", f"{loading:.0f} ms", "", ""


PLAIN = {"plain": plain, "speed": speed}
# These are in `figures.py`, and need the `train` extra.
COMPILED = (
    "release",
    "sizes",
    "levels",
    "yardstick",
    "habits",
    "variants",
    "evenings",
    "calibration",
)
SECTIONS = (*COMPILED, *PLAIN)


def section(name):
    if name in PLAIN:
        return PLAIN[name]
    from tools.arena import figures

    return getattr(figures, name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)}"
    )
    parser.add_argument("--games", type=options.positive, default=10_000, help="in each pairing")
    args = parser.parse_args()
    names = args.sections or SECTIONS
    if set(names) - set(SECTIONS):
        parser.error(f"the sections are {', '.join(SECTIONS)}")
    if set(names) & set(COMPILED):
        options.require_extra(parser)
    gc.set_threshold(100_000)  # a thousand games' bots are alive at once, and hold no cycles
    for name in names:
        rows = section(name)(args.games)
        heads = next(rows)
        print("\n|", " | ".join(heads), "|\n" + "|---" * len(heads) + "|")
        for row in rows:
            print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
