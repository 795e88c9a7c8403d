"""Make the bots' table: `python -m tests.arena.train`."""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from skull_p2p import bots
from skull_p2p.bots.strategy import Strategy, Temper
from skull_p2p.bots.weights import FILE_NAME, Weights, encode
from skull_p2p.rules.table import HouseRules
from tests.arena.cfr import Coach
from tests.arena.styles import random_style

GAMES = 15_000
TEMPER = Temper(temperature=0.02, hunch=0.2)
SIZES = {3: 22, 4: 52, 5: 12, 6: 11, 8: 2, 11: 1}  # seats, and the percentage of games that have as many
SNAPSHOTS = 40


def train(games, seed):
    """Give the mean of the tables of the last third of the games."""
    rng = Random(seed)
    learner = Strategy(Weights(), TEMPER)
    coach = Coach(learner, rng)
    snapshots = range(games - 1, games * 2 // 3 - 1, -max(games // 3 // SNAPSHOTS, 1))
    mean = defaultdict(float)
    for game in range(games):
        # It starts hot, so that every action is tried before the scores mean much.
        heat = 1 + 5 * max(1 - 2 * game / games, 0) ** 2
        learner.temper = TEMPER._replace(temperature=TEMPER.temperature * heat)
        coach.play(seat_players(learner, rng), HouseRules(rng.random() < 0.25, rng.random() < 0.25))
        if game in snapshots:
            for key, weight in learner.weights.items():
                mean[key] += weight / len(snapshots)
    return mean


def seat_players(learner, rng):
    """Half the games are pure self-play. The rest have one sparring partner, or a table full."""
    (size,) = rng.choices(list(SIZES), list(SIZES.values()))
    (partners,) = rng.choices((0, 1, size - 1), (50, 20, 30))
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
    table = train(args.games, args.seed)
    size = args.out.write_bytes(encode(table))
    print(f"{args.out}: {len(table):,} keys, {size:,} bytes, {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    main()
