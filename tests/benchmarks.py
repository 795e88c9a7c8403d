"""Forwards to `python -m tools.benchmarks`."""

from tools.benchmarks.__main__ import main

if __name__ == "__main__":
    main()
