"""One participant in one game: its secrets, turns, records, polls and votes.

Start at `game.py`, which joins the parts. When our player bids, `turns.py` checks the move against the prompt,
`secrets.py` makes it an action, `recorder.py` has it judged, signed and saved, `sync.py` sends it, and `narrator.py`
tells the player. When someone vanishes, `presence.py` notices, `polls.py` collects the players' proposals to drop them,
and `votes.py` makes that binding.
"""
