"""Finished games, for reading: an audit's report, a record taken apart, and a player's career."""
