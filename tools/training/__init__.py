"""Trains the bots' network by self-play. It needs the `train` extra."""
