"""The table that a player was at when their terminal closed. Between games no seat is saved, so `join` leads back."""

import asyncio
from contextlib import suppress

from skull_p2p.cli.invocation import Invocation
from skull_p2p.net.finder import Finder, Found
from skull_p2p.store.games import Shelf
from skull_p2p.wire.names import folded

_LOOK_FOR = 1.5  # seconds


def is_ours(found: Found, shelf: Shelf) -> bool:
    """Whether this computer's latest game was at that table."""
    latest = shelf.latest()
    return bool(latest and found.sign and latest.note.table == found.sign.table.hex())


async def look_for(invocation: Invocation, title: str, own_key: bytes = b"") -> Found | None:
    """The table of our latest game, or else one with this title, if it is on this network."""
    finder, shelf = Finder(invocation.interface), Shelf(invocation.home)
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOOK_FOR):
                while True:
                    await finder.changed.wait()
                    finder.changed.clear()
                    for found in finder.tables:
                        is_alike = folded(found.title) == folded(title)
                        if found.key != own_key and (is_alike or is_ours(found, shelf)):
                            return found
        return None
    finally:
        await finder.close()
