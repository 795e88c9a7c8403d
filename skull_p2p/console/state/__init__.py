"""One lobby or one game as plain data, built from notices alone. `view.py` says which is on screen."""
