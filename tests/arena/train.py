"""Forwards to `python -m tools.arena.train`."""

from tools.arena.train import main

if __name__ == "__main__":
    main()
