"""Make the bots' network: `python -m tools.arena.train`."""

import argparse
from pathlib import Path

from tools.arena import options

STEPS = 1100


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=options.positive, default=STEPS, help="of 65,536 decisions")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--out",
        type=Path,
        help="the file for the network, with its critic beside it (default: the shipped ones)",
    )
    parser.add_argument("--checkpoints", type=Path, default=Path(".train_cache"), metavar="FOLDER")
    parser.add_argument("--resume", type=Path, metavar="CHECKPOINT", help="with the same options")
    options.add_precision(parser)
    options.add_replaced(parser, "--games", "--steps")
    args = parser.parse_args()
    options.require_extra(parser)
    _train(args)


def _train(args):
    import torch

    from tools.training import files, selfplay, shipped

    dtype = getattr(torch, args.precision)
    learner = selfplay.train(args.steps, args.seed, dtype, args.checkpoints, args.resume)
    actor, critic = shipped.ACTOR, shipped.CRITIC
    if args.out:
        actor, critic = args.out, args.out.with_suffix(".critic.bin")
    files.write(learner.average, actor)
    files.write(learner.exact[1], critic)
    print(f"Wrote {actor} and {critic}.")


if __name__ == "__main__":
    main()
