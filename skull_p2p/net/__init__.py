"""Links and discovery. It moves bytes and proves who is at the other end; it never reads a game."""
