"""Forwards to `python -m tools.arena.report`."""

from tools.arena.report import main

if __name__ == "__main__":
    main()
