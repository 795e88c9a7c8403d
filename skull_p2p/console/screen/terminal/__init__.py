"""Rows, pictures, colours and keys. Nothing here knows how a game stands."""
