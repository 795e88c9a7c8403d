"""Strategies. A bot is told public events and shown its own hand, and nothing else reaches it."""
