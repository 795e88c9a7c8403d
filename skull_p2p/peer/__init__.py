"""One participant, with no I/O: frames, commands and the time go in, and effects come out."""
