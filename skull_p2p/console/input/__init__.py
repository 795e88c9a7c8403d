"""From what a player types or presses to an `Intent`. Nothing here draws, prints or sends.

`parser.parse("kick ben", view)` finds the verb in `verbs.VERBS`, whose reader in `readers.py` turns "ben" into a seat
with `operands.py`, and gives `Kick(key)`. On the full screen the verb's key opens a menu, whose items are intents too.
"""
