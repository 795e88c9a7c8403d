"""What the arena's commands share. Their `--help` works without the `train` extra."""

import argparse
from importlib.util import find_spec

EXTRA = ("numba", "torch", "tqdm")


def require_extra(parser):
    missing = [name for name in EXTRA if not find_spec(name)]
    if missing:
        parser.error(f"this needs {', '.join(missing)}: run `pip install -e '.[train]'`")


def positive(text):
    number = int(text)
    if number < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return number


def add_precision(parser):
    parser.add_argument(
        "--precision",
        choices=("bfloat16", "float32"),
        default="bfloat16",
        help="float32 is faster on a processor with no bfloat16 instructions",
    )


def add_replaced(parser, option, replacement):
    """An option of release 1.0.0 that has no meaning for a network."""

    def refuse(_):
        raise argparse.ArgumentTypeError(f"has been replaced by {replacement}")

    parser.add_argument(option, type=refuse, help=argparse.SUPPRESS)
