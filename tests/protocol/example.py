"""Forwards to `python -m tools.vectors.example`."""

from tools.vectors.example import main

if __name__ == "__main__":
    main()
