"""A peer's use of mDNS over an evening: announce while there is a table, and browse while someone is lost."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING

from skull_p2p.net.addresses import AddressBook
from skull_p2p.peer.link_policy import Dial
from skull_p2p.wire.greeting import Sign

if TYPE_CHECKING:
    from skull_p2p.net.discovery import Announcement, Browser, Sighting

_BROWSE_AFTER = 1.0
_ASK_AGAIN = 10  # in dials of whoever is dialled most often

log = logging.getLogger(__name__)


class Beacon:
    """Starts and stops an announcement and a browser, as the evening needs them."""

    def __init__(self, key: bytes, book: AddressBook, on_failure: Callable[[], None]) -> None:
        self._key = key
        self._book = book
        self._on_failure = on_failure
        self._announced: tuple[list[str], int, str, int] | None = None
        self._announcement: Announcement | None = None
        self._browser: Browser | None = None
        self._browsed_on: list[str] = []
        self._browsed_at = 0.0
        self._lost: list[bytes] = []
        self._lost_since = 0.0
        self._closing: set[asyncio.Task[None]] = set()

    def announce(self, addresses: list[str], port: int, sign: Sign | None) -> None:
        wanted = (addresses, port, sign.title, sign.hosting) if sign else None
        if wanted == self._announced:
            return
        self._announced = wanted
        if self._announcement:
            self._in_background(self._announcement.close())
            self._announcement = None
        if sign:
            from skull_p2p.net.discovery import (
                Announcement,  # slow to import; listening must not wait for it
            )

            try:
                self._announcement = Announcement(
                    addresses, port, self._key, sign.title, is_guest=not sign.hosting
                )
            except OSError as error:
                log.debug("can't announce: %r", error)
                self._on_failure()

    def look_for(self, dials: dict[bytes, Dial], addresses: list[str], now: float) -> None:
        keys = list(dials)
        ask_again = _ASK_AGAIN * min((dial.every for dial in dials.values()), default=0)
        if not self._lost:
            self._lost_since = now
        self._lost = keys
        # A browser's questions grow ever rarer, so a fresh one takes over now and then.
        if self._browser and (
            not keys or self._browsed_on != addresses or now > self._browsed_at + ask_again
        ):
            self._in_background(self._browser.close())
            self._browser = None
        if keys and not self._browser and now >= self._lost_since + _BROWSE_AFTER:
            from skull_p2p.net.discovery import Browser

            self._browser = Browser(addresses, self._sighted)
            self._browsed_on, self._browsed_at = addresses, now

    async def close(self) -> None:
        """Say goodbye once, but do not keep the player waiting for the repeats."""
        self.announce([], 0, None)
        self.look_for({}, [], 0)
        if self._closing:
            await asyncio.wait(self._closing, timeout=0.02)

    def _sighted(self, sighting: "Sighting") -> None:
        if sighting.key in self._lost:
            self._book.learn(sighting.key, sighting.endpoints)

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
