"""From a `State`, a size and the time, to rows. Start at `panels.draw_screen`.

For a game it calls `tabletop.draw`. That asks `plan.py` for the boxes, and fills them: `mats.py` for each seat,
`felt.py` for the middle, and `foot.py` for the player's own hand and keys.

Between games, `room.py` lays the same table. After a game, `reveal.py`, `grid.py` and `podium.py` draw the slides.
"""
