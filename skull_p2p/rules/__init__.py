"""Skull itself: immutable state, legal moves and events. It knows nothing of keys or networks.

A `Table` is the public state, so no face-down disc has a face in it. `legal.py` lists the moves open to a seat. Start
at `play.py`: `play(table, 2, Bid(3))` checks the bid against that list, and gives a new table with the event
`BidMade(2, 3)`. If nobody can outbid it, `Challenger(2, 3)` follows.
"""
