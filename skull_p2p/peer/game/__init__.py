"""One participant in one game: its secrets, turns, records, polls and votes."""
