"""The full screen, in three layers, of which only the last knows prompt_toolkit.

A key goes to `controls.py`, which changes a `State` or sends a command. `draw/` then turns the whole state into
rows of styled text, with no memory of the last frame. `terminal/` shows the rows. So a test can press keys and
read the screen with no terminal.
"""
