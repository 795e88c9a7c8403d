"""Tools for making and measuring the bots. Nothing here is shipped."""
