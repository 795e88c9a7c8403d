"""Skull itself: immutable state, legal moves and events. It knows nothing of keys or networks."""
