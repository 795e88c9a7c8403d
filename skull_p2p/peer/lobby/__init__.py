"""Between games: our own request for a place, and the host's answer to everyone's.

Everyone runs `guest.py`, so start there. The host also runs `host.py`. Ben's `me` frame asks for a seat, as his
`application.py` describes it. The host's `seating.py` grants one, and her next `table` lists him. Once `starter.py`
says that it is time, she sends `begin`. Ben signs that roster only if it is the lobby that he was shown.
"""
