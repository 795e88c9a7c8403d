"""The command line: one file a command, named after it.

`main.py` reads `skull-p2p join` into `Arguments`, and `dispatch.py` imports `join.py` and runs it. A command that
plays builds a `Session`, which joins a peer to the clock, the disk, the network and a front end. Imports are
inside functions wherever they are slow, so that each command loads only what it needs.
"""
