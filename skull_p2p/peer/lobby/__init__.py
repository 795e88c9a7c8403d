"""Between games: our own request for a place, and the host's answer to everyone's."""
