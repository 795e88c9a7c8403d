"""Searches the Spin model in `protocol/model/`: `python -m tools.model`. It needs spin and gcc."""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "protocol" / "model"


@dataclass(frozen=True)
class Case:
    """One exhaustive search. With a rule taken out, it must find a counter-example."""

    file: str
    bounds: dict
    variant: str = ""
    is_quick: bool = False

    def __str__(self):
        return " ".join([self.file, *(flag[2:] for flag in self.flags)])

    @property
    def flags(self):
        bounds = [f"-D{name}={value}" for name, value in self.bounds.items()]
        return [*bounds, f"-D{self.variant}"] if self.variant else bounds

    @property
    def is_weakened(self):
        # WEAKENED alone is the control: the laxer check that those cases use, with every rule in.
        return self.variant not in ("", "WEAKENED")


def safety(people, ballots, plays, leavers, **options):
    bounds = {"PEOPLE": people, "BALLOTS": ballots, "PLAYS": plays, "LEAVERS": leavers}
    return Case("safety.pml", bounds, **options)


def progress(people, leaver, lies, for_a_thaw, for_the_drop, **options):
    bounds = {"PEOPLE": people, "LEAVER": leaver, "LIES": lies}
    budgets = {"FOR_A_THAW": for_a_thaw, "FOR_THE_DROP": for_the_drop}
    return Case("progress.pml", bounds | budgets, **options)


def table(members, changes, breaks, liar=None, idle=False, **options):
    bounds = {"MEMBERS": members, "CHANGES": changes, "BREAKS": breaks}
    bounds |= {"IDLE": 1} if idle else {}
    return Case("table.pml", bounds | ({"LIAR": liar} if liar else {}), **options)


_OF_THE_DOOR = ("NO_QUESTION", "NO_WAITING", "OLD_PASSWORD", "ANY_DOOR", "DOOR_MEANWHILE")
_OF_THE_ORDER = ("LAST_CLAIM", "REORDER", "BELIEVING")
_OF_WILLINGNESS = ("ANYONE_WAITS", "TAKES_ANY_TABLE")
_RULES = ("WEAKENED", "NO_NUMBERS", "NO_FREEZE", "NO_CONFIRM", "FORGETFUL")
CASES = (
    safety(2, 3, 2, 2),
    safety(3, 2, 1, 1, is_quick=True),
    safety(3, 2, 2, 2),
    safety(3, 3, 1, 0),
    safety(4, 2, 1, 1),
    *(safety(3, 2, 1, 0, variant=rule, is_quick=True) for rule in _RULES),
    progress(3, 0, 2, 2, 3, is_quick=True),
    progress(3, 0, 3, 2, 3),
    progress(4, 1, 2, 2, 3),
    progress(3, 0, 3, 2, 3, variant="NO_BUDGET"),
    progress(4, 1, 3, 2, 3, variant="NO_BUDGET"),
    progress(3, 0, 3, 2, 3, variant="OWN_BUDGET"),
    progress(3, 0, 2, 2, 3, variant="BEST_AS_BASE", is_quick=True),
    table(3, 2, 4, is_quick=True),
    table(3, 2, 4, liar=1, is_quick=True),
    table(4, 2, 3),
    table(4, 1, 3, liar=1),
    table(4, 1, 3, liar=2),
    table(3, 1, 2, liar=1, idle=True, is_quick=True),
    table(3, 2, 3, idle=True),
    table(4, 1, 1, liar=3, idle=True),
    *(table(3, 1, 2, liar=1, idle=True, variant=rule, is_quick=True) for rule in _OF_WILLINGNESS),
    *(table(3, 2, 4, variant=rule, is_quick=True) for rule in _OF_THE_DOOR),
    *(table(3, 2, 4, liar=1, variant=rule, is_quick=True) for rule in _OF_THE_ORDER),
)


class Found(NamedTuple):
    """What a search came to."""

    is_violated: bool
    states: int


def search(case, folder):
    """A counter-example is left in `folder`, for `spin -t`."""
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    speed = "-O1" if case.is_quick else "-O2"
    for command in (
        ["spin", *case.flags, "-a", case.file],
        ["gcc", "-w", speed, "-DSAFETY", "-DNOREDUCE", "-DCOLLAPSE", "-o", "pan", "pan.c"],
        [folder / "pan", "-m100000", "-w20" if case.is_quick else "-w26"],
    ):
        said = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, check=True
        ).stdout
    is_violated = "assertion violated" in said
    if not is_violated and re.search("too small|not completed|out of memory|errors: [1-9]", said):
        raise RuntimeError(f"the search did not finish:\n{said}")
    return Found(is_violated, int(float(re.search(r"(\S+) states, stored", said)[1])))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the cases that take seconds")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the counter-examples")
    args, surprises = parser.parse_args(), 0
    with tempfile.TemporaryDirectory() as scratch:
        for number, case in enumerate(CASES, 1):
            if args.quick and not case.is_quick:
                continue
            began = time.monotonic()
            found = search(case, (args.keep or Path(scratch)).absolute() / str(number))
            outcome = "counter-example" if found.is_violated else "holds"
            took = time.monotonic() - began
            print(f"{number}. {case}: {outcome}, {found.states:,} states, {took:.0f} s", flush=True)
            surprises += found.is_violated != case.is_weakened
    sys.exit(f"{surprises} of them should have gone the other way." if surprises else 0)


if __name__ == "__main__":
    main()
