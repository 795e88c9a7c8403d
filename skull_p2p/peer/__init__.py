"""One participant, with no I/O: frames, commands and the time go in, and effects come out.

`table/` decides who belongs, who hosts and which game is ours, `lobby/` seats the next game, and `game/` plays one.
Read `table/__init__.py`, then `routing.py`, then `peer.py`. When Ben's bid comes, `Peer.receive` asks
`routing.py` whether it counts from that link now, and hands it to the game. The effects that come back append it to the
transcript, pass it to anyone who has no link to Ben, and tell our player.
"""
