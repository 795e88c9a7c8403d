"""The game's sentences, with no layout, so that the full screen and `--plain` say the same things.

What has just happened is in `news.py`, and what the player must decide is in `decision.py`. How things stand
needs the whole view, so it is one level up, in `situation.py`.
"""
