"""What a player keeps on disk: transcripts, the secrets of an unfinished seat, and their name.

`games.py` describes one game's files, and `journal.py` writes them. Start at `files.py`, which is the disk as the
runner sees it. Our bid is appended to the transcript and flushed before it is sent. After a crash, `resume` rebuilds
the seat from that transcript and the saved seat (`saved_seat.py`), so it never signs a second, different bid.
"""
