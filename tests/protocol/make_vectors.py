"""Forwards to `python -m tools.vectors.make`."""

from tools.vectors.make import main

if __name__ == "__main__":
    main()
