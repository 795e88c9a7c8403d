"""What a player keeps on disk: transcripts, the secrets of an unfinished seat, and their name."""
