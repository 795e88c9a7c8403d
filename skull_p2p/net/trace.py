"""`--trace`: every frame as it goes into TLS or comes out of it, one JSON object a line. Format 1.

It goes through a logger of its own, so that a connection needs no handle on the file.
"""

import json
import logging
import time

from skull_p2p import __version__
from skull_p2p.wire.frames import FRAMES, Password

FORMAT = 1
MAX_BYTES = 256 * 1024 * 1024
# The one frame with a secret in it. Any other holds only what its receiver may pass on.
_NO_PASSWORD = FRAMES.encode(Password(""))
_PASSWORD_TAG = _NO_PASSWORD[1:-1]

_log = logging.getLogger("frames")
_log.propagate = False


class _File(logging.FileHandler):
    """It stops growing at `MAX_BYTES`, since a stranger decides how much there is to write."""

    def emit(self, record: logging.LogRecord) -> None:
        if self.stream and self.stream.tell() < MAX_BYTES:
            super().emit(record)

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk must not write across the game."""


def start(path: str) -> None:
    """Raises `OSError`."""
    _log.addHandler(_File(path, "w", encoding="ascii"))
    _log.setLevel(logging.INFO)
    _log.info(json.dumps({"skull-p2p trace": FORMAT, "version": __version__}))


def note(link: int, address: str, way: str, frame: bytes) -> None:
    if not _log.handlers:
        return
    line = {"time": round(time.time(), 4), "link": link, "address": address, "way": way}
    if frame[1:].startswith(_PASSWORD_TAG):
        frame, line["withheld"] = _NO_PASSWORD, True
    _log.info(json.dumps({**line, "frame": frame.hex()}))
