"""Forwards to `python -m tools.pictures`."""

from tools.pictures.__main__ import main

if __name__ == "__main__":
    main()
