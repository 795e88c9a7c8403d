"""All that a player reads and types.

Notices travel up: `view.View.take` folds each into a lobby view or a game view, and the history.
Actions travel down: a line or a key is looked up in `commands.COMMANDS`, or is a move.
The three front ends, `screen.game`, `plain` and `stream`, differ only in how they show the view.
"""
