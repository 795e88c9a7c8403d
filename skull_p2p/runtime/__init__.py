"""Carries out a peer's effects on a disk, a network and a clock. The simulator runs `runner` too."""
