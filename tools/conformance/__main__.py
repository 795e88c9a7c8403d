"""Seats your client at seven tables on this computer, and prints what passed.

    python -m tools.conformance -- ./my-client join {address}

The command is run once for each table, with the table's address in place of {address}. It should sit
down, make any legal move when it is asked, and agree to drop someone who is away.
`python -m tools.conformance.example {address}` does that with skull-p2p itself.
"""

import argparse
import sys

from tools.conformance.tables import TABLES, failure_at


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", choices=TABLES, action="append", help="just this table")
    parser.add_argument("command", nargs="+")
    args, failures = parser.parse_args(), 0
    if not any("{address}" in word for word in args.command):
        parser.error("the command needs {address} in it")
    for name in args.only or TABLES:
        failure = failure_at(name, args.command)
        print(f"{'FAILED' if failure else 'passed'}  {name}: {TABLES[name].__doc__}", flush=True)
        if failure:
            print(f"        {failure}", flush=True)
        failures += bool(failure)
    sys.exit(int(failures > 0))


if __name__ == "__main__":
    main()
