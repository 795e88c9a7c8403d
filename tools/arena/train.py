"""Make the bots' network: `python -m tools.arena.train`."""

import argparse
from pathlib import Path

from tools.arena import options

STEPS = 1100
HARDENING = 900


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=options.positive, default=STEPS, help="of self-play")
    parser.add_argument("--hardening", type=options.positive, default=HARDENING, metavar="STEPS")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--out",
        type=Path,
        help="the file for the network, with its critic beside it (default: the shipped ones)",
    )
    parser.add_argument("--checkpoints", type=Path, default=Path(".train_cache"), metavar="FOLDER")
    parser.add_argument(
        "--resume",
        type=Path,
        metavar="FILE",
        help="a checkpoint of a run with the same options, or its self-play.bin",
    )
    options.add_precision(parser)
    options.add_replaced(parser, "--games", "--steps")
    args = parser.parse_args()
    options.require_extra(parser)
    _train(args)


def _train(args):
    import torch

    from tools.training import files, shipped
    from tools.training.run import Run

    dtype = getattr(torch, args.precision)
    run = Run(args.steps, args.hardening, args.seed, dtype, args.checkpoints)
    actor, critic = shipped.ACTOR, shipped.CRITIC
    if args.out:
        actor, critic = args.out, files.critic_beside(args.out)
    for network, path in zip(run.train(args.resume), (actor, critic), strict=True):
        files.write(network, path)
    print(f"Wrote {actor} and {critic}.")


if __name__ == "__main__":
    main()
