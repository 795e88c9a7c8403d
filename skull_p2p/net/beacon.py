"""A peer's use of mDNS over an evening: announce while there is a table, and browse while someone is lost."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING

from skull_p2p.net.addresses import AddressBook, Local
from skull_p2p.peer.link_policy import Dial
from skull_p2p.wire.greeting import Sign

if TYPE_CHECKING:
    from skull_p2p.net.discovery import Announcement, Browser, Sighting

_BROWSE_AFTER = 1.0
_TRY_AGAIN = 1.0
_ASK_AGAIN = 4  # in dials of whoever is dialled most often

log = logging.getLogger(__name__)


class Beacon:
    """Starts and stops an announcement and a browser, as the evening needs them."""

    def __init__(
        self, key: bytes, book: AddressBook, interface: str | None, on_failure: Callable[[], None]
    ) -> None:
        self._key = key
        self._book = book
        self._interface = interface
        self._on_failure = on_failure
        self._wanted: object = None  # what the announcement is of, or would be if it could be made
        self._tried_at = 0.0
        self._announcement: Announcement | None = None
        self._browser: Browser | None = None
        self._lost: set[bytes] = set()
        self._lost_since = 0.0
        self._closing: set[asyncio.Task[None]] = set()

    def announce(self, local: list[Local], port: int, sign: Sign | None, now: float) -> None:
        if not sign:
            self._stop_announcing()
            self._wanted = None
            return
        from skull_p2p.net import discovery  # slow to import; listening must not wait for it

        local = discovery.usable(local)
        wanted = local, port, sign.title, sign.hosting
        is_new = wanted != self._wanted
        has_failed = not self._announcement or self._announcement.has_failed
        if not is_new and not (has_failed and now >= self._tried_at + _TRY_AGAIN):
            return
        self._stop_announcing()
        self._wanted, self._tried_at = wanted, now
        try:
            self._announcement = discovery.Announcement(
                local, port, self._key, sign.title, is_guest=not sign.hosting
            )
        except OSError as error:
            if is_new:
                log.debug("can't announce: %r", error)
                self._on_failure()

    def look_for(self, dials: dict[bytes, Dial], now: float) -> None:
        if not self._lost:
            self._lost_since = now
        # A browser reports each announcement once, so one who is lost only now needs a fresh one.
        if self._browser and (not dials or dials.keys() - self._lost):
            self._in_background(self._browser.close())
            self._browser = None
        self._lost = set(dials)
        if dials and not self._browser and now >= self._lost_since + _BROWSE_AFTER:
            from skull_p2p.net.discovery import Browser

            self._browser = Browser(self._interface, self._sighted)
        if self._browser:
            self._browser.ask_every = _ASK_AGAIN * min(dial.every for dial in dials.values())

    async def close(self) -> None:
        """Say goodbye once, but do not keep the player waiting for the repeats."""
        self._stop_announcing()
        self.look_for({}, 0)
        if self._closing:
            await asyncio.wait(self._closing, timeout=0.02)

    def _stop_announcing(self) -> None:
        if self._announcement:
            self._in_background(self._announcement.close())
            self._announcement = None

    def _sighted(self, sighting: "Sighting") -> None:
        if sighting.key in self._lost:
            self._book.learn(sighting.key, sighting.endpoints)

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
