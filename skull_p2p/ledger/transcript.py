"""The transcript format: a magic line, then the roster and every record, each in a checksummed entry.

The checksums are no defence against a forger; the signatures are. They tell a damaged file from a cut
one: a changed length would otherwise look like a file that ends early.
"""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from skull_p2p.crypto.labels import VERSION
from skull_p2p.errors import SkullError
from skull_p2p.ledger.encoding import Malformed, unpack
from skull_p2p.ledger.records import RECORDS, Record
from skull_p2p.ledger.roster import Roster

MAGIC = b"skull-p2p transcript\n"
MAX_ENTRY_BYTES = 4096
MAX_ENTRIES = 100_000
_PADDING = b"\0\t\n\r\x1a "
_HEADER = struct.Struct(">HHI")  # length, length with every bit flipped, CRC-32 of the content


class NotATranscript(SkullError):
    code = "not-a-transcript"
    exit_code = 2


class Cut(SkullError):
    """The file ends in the middle of an entry."""


class Padding(Cut):
    """After its last entry the file has only what an editor, a mail program or a power cut adds."""

    def __init__(self, length: int) -> None:
        super().__init__("the file is cut short")
        self.length = length


def entry(item: Roster | Record) -> bytes:
    return framed(RECORDS.encode(item))


def framed(content: bytes) -> bytes:
    return _HEADER.pack(len(content), len(content) ^ 0xFFFF, zlib.crc32(content)) + content


def read(file: BinaryIO) -> tuple[Roster, Iterator[Record]]:
    """Read the roster now and the records as they are asked for. Either may raise `Cut` or `Malformed`."""
    magic = file.read(len(MAGIC))
    if not magic:
        raise NotATranscript("it is not a Skull transcript: it is empty. Ask another player for their copy.")
    if len(magic) < len(MAGIC) or sum(a != b for a, b in zip(magic, MAGIC, strict=True)) > 1:
        raise NotATranscript(
            "it is not a Skull transcript. If it is a zip or the like, unpack it and name the .skull file inside."
            " `skull-p2p games` shows where yours are."
        )
    if magic != MAGIC:
        raise Malformed("its first line was changed")
    first = _read_entry(file)
    if first is None:
        raise Cut("the file is cut short")
    match unpack(first):
        case ("roster", int(version), *_) if version > VERSION:
            raise NotATranscript(f"it is in format {version}. Update skull-p2p to read it.")
    roster = RECORDS.decode(first)
    if not isinstance(roster, Roster):
        raise Malformed("it does not start with a roster")
    return roster, _records(file)


def salvage(file: BinaryIO) -> tuple[Roster, list[Record], int]:
    """What comes before a torn or damaged entry, and how many bytes that is."""
    roster, records = read(file)
    sound, length = [], file.tell()
    with suppress(Cut, Malformed):
        for record in records:
            sound.append(record)
            length = file.tell()
    return roster, sound, length


def _records(file: BinaryIO) -> Iterator[Record]:
    entries = 1
    while (content := _read_entry(file)) is not None:
        entries += 1
        if entries > MAX_ENTRIES:
            raise Malformed("it has more records than any game")
        record = RECORDS.decode(content)
        if isinstance(record, Roster):
            raise Malformed("it has a second roster")
        yield record


def _read_entry(file: BinaryIO) -> bytes | None:
    header = file.read(_HEADER.size)
    if not header:
        return None
    if not header.strip(_PADDING):
        rest = file.read(MAX_ENTRY_BYTES)
        if not rest.strip(_PADDING) and not file.read(1):
            raise Padding(len(header) + len(rest))
    if len(header) < _HEADER.size:
        raise Cut("the file is cut short")
    length, flipped, checksum = _HEADER.unpack(header)
    if length ^ flipped != 0xFFFF or length > MAX_ENTRY_BYTES:
        raise Malformed("a record's length was changed")
    content = file.read(length)
    if len(content) < length:
        raise Cut("the file is cut short")
    if zlib.crc32(content) != checksum:
        raise Malformed("a record's bytes were changed")
    return content
