"""`--trace`: every frame as it goes into TLS or comes out of it, one JSON object a line. Format 2.

It goes through a logger of its own, so that a connection needs no handle on the file.
"""

import json
import logging
import time

from skull_p2p import __version__
from skull_p2p.ledger.records import RECORDS
from skull_p2p.ledger.roster import Roster

FORMAT = 2
MAX_BYTES = 256 * 1024 * 1024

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


def is_on() -> bool:
    return bool(_log.handlers)


def record(link: int, address: str, way: str, frame: bytes, certificate: bytes = b"") -> None:
    line = {"time": round(time.time(), 4), "link": link, "address": address, "way": way}
    if certificate:
        line["certificate"] = certificate.hex()
    _log.info(json.dumps({**line, "frame": frame.hex()}))


def record_roster(roster: Roster) -> None:
    """No link brings a resumed game's roster, and its records can't be judged without it."""
    record(0, "", "in", RECORDS.encode(roster))
