"""The signed log: its records, their one encoding, and the referee that judges them.

A game is a chain of steps, and each signed record names the hash of the step that it builds on. Start at `referee.py`.
A bid comes as a `Message`: the referee checks its signature, its turn and its legality, and the log grows by a step. A
bid on a step that we lack is only early. A signed bid out of turn is evidence of cheating, and stops the game.
"""
