"""Makes the pictures in the README."""
