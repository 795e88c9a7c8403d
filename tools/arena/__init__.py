"""Makes and measures the bots."""
