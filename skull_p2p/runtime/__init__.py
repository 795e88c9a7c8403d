"""Carries out a peer's effects on a disk, a network and a clock. The simulator runs `runner` too.

Start at `runner.py`. The real program plugs into it `loop.py` for timers and a disk thread, `store/files.py` for the
disk, and `online.py` or `offline.py` for the network. A frame that comes goes to `Runner.frame`, which hands it to the
peer with the time from `clock.py`, and then carries out the effects that the peer gives back.
"""
