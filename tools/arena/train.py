"""Make the bots' table: `python -m tools.arena.train`."""

import argparse
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

from skull_p2p import bots
from skull_p2p.bots.levels import TEMPERS
from skull_p2p.bots.strategy import Strategy
from skull_p2p.bots.weights import FILE_NAME, Weights, encode
from skull_p2p.rules.table import HouseRules
from tools.arena.cfr import Coach
from tools.arena.styles import random_style

GAMES = 20_000  # in each run
RUNS = 2
TEMPER = TEMPERS["hard"]
SIZES = {
    3: 22,
    4: 52,
    5: 12,
    6: 11,
    8: 2,
    11: 1,
}  # seats, and the percentage of games that have as many
SNAPSHOTS = 40


def snapshots(games, seed):
    """Train, and give the table as it stands at even steps through the last two thirds of the games."""
    rng = Random(seed)
    learner = Strategy(Weights(), TEMPER)
    coach = Coach(learner, rng)
    moments = range(games - 1, games // 3 - 1, -max(2 * games // 3 // SNAPSHOTS, 1))
    for game in range(games):
        # It starts hot, so that every action is tried before the scores mean much.
        heat = 1 + 5 * max(1 - 3 * game / games, 0) ** 2
        learner.temper = TEMPER._replace(temperature=TEMPER.temperature * heat)
        coach.play(seat_players(learner, rng), HouseRules(rng.random() < 0.25, rng.random() < 0.25))
        if game in moments:
            yield learner.weights


def mean(tables):
    total, count = defaultdict(float), 0
    for table in tables:
        count += 1
        for key, weight in table.items():
            total[key] += weight
    return {key: weight / count for key, weight in total.items()}


def train(games, seed):
    return mean(snapshots(games, seed))


def seat_players(learner, rng):
    """Most games are pure self-play. The rest have one sparring partner, or a table full."""
    (size,) = rng.choices(list(SIZES), list(SIZES.values()))
    (partners,) = rng.choices((0, 1, size - 1), (60, 16, 24))
    styles = [random_style(rng) for _ in range(rng.choice((1, size)))]
    players = [rng.choice(styles) for _ in range(partners)] + [learner] * (size - partners)
    rng.shuffle(players)
    return players


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(bots.__file__).with_name(FILE_NAME))
    args = parser.parse_args()
    began = time.perf_counter()
    with ProcessPoolExecutor(RUNS) as pool:
        table = mean(
            pool.map(train, [args.games] * RUNS, [RUNS * args.seed + run for run in range(RUNS)])
        )
    size = args.out.write_bytes(encode(table))
    print(f"{args.out}: {len(table):,} keys, {size:,} bytes, {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    main()
