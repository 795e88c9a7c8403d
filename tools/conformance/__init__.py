"""Seats another client at a series of tables, and says what it got right."""
