"""A front end shows notices and carries out intents. `front.py` has what all three share.

`plain.py` and `stream.py` only ever append lines. The third, the full screen, is in `screen/`.
"""
