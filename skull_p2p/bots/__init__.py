"""Strategies. A bot is told public events and shown its own hand, and nothing else reaches it.

Start at `bot.py`, the interface, and then `player.py`. To choose a bid, `features.py` turns the `Sight` and what
`memory.py` has seen of each seat into numbers. `neural_net.py` scores the moves, `temper.py` bends the scores to the
bot's level, and one move is drawn at random by its score.
"""
