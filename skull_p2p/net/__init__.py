"""Links and discovery. It moves bytes and proves who is at the other end; it never reads a game.

A link is one TLS connection (`connection.py`) whose ends have proved their keys (`handshake.py`). The peer's
`LinkPolicy` says whom to link to. Start at `switchboard.py`. When Ben's link breaks, it dials his known addresses
(`dial.py`) until one answers. After a second, `beacon.py` also asks mDNS, in case he has a new address.
"""
