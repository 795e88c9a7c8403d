"""Forwards to `python -m tools.vectors.make`."""

from tools.vectors.make import FOLDER, main

__all__ = ["FOLDER"]

if __name__ == "__main__":
    main()
