"""What someone gets who opens a table's address in a browser. It is the same for every request."""

_TEXT = """\
This is a table of Skull, the bluffing game. It is played in a terminal, not in a browser.

To sit down, open a terminal and type:

    skull-p2p join

If that finds nothing, add the address that you typed here.

This page does not hand out the program. The host's computer can't cheat only because your own
copy checks it, so get skull-p2p from where it is published, or from someone who is not playing.
"""
_HEADERS = (
    "HTTP/1.1 200 OK",
    "Content-Type: text/plain; charset=utf-8",
    f"Content-Length: {len(_TEXT)}",
    "Connection: close",
)

PAGE = "\r\n".join([*_HEADERS, "", _TEXT]).encode("ascii")
REQUEST = b"GET "
