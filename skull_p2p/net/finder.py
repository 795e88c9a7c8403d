"""The tables on this network. A killed host stays in mDNS for many minutes, so each is called before it is listed."""

import asyncio
from typing import NamedTuple

from skull_p2p.net.addresses import Endpoint, is_near, local_addresses
from skull_p2p.net.discovery import ASK_EVERY, Browser, Sighting
from skull_p2p.wire.greeting import Sign
from skull_p2p.wire.names import clashes, clean_title

MAX_SIGHTINGS = 64
_CALL_EVERY = 2.0
_HOSTS_FIRST = 1.0  # before a guest is called


class Found(NamedTuple):
    """An announced table, and what came of calling it."""

    title: str
    key: bytes
    endpoint: Endpoint
    sign: Sign | None = None
    failure: Exception | None = None


class Finder:
    """Browses, and keeps calling what it hears of."""

    def __init__(self, interface: str | None) -> None:
        self._interface = interface
        self._calling: dict[bytes, tuple[Sighting, asyncio.Task[None]]] = {}
        self._results: dict[bytes, Found] = {}
        self.changed = asyncio.Event()
        self.began = asyncio.get_running_loop().time()
        self.browser = Browser(interface, self._sighted)

    @property
    def tables(self) -> list[Found]:
        """One entry for each computer that claims to host, since anyone can copy an id or a title.

        A guest stands for its table only while no host of that table answers.
        """
        answering = [(found.sign, found) for found in self._results.values() if found.sign]
        hosts = [found for sign, found in answering if sign.hosting]
        hosted = {sign.table for sign, _ in answering if sign.hosting}
        guests = {sign.table: found for sign, found in answering if sign.table not in hosted}
        return sorted([*hosts, *guests.values()], key=lambda found: (found.title, found.endpoint))

    @property
    def has_twins(self) -> bool:
        """Whether two of the tables could be taken for one."""
        tables = self.tables
        ids = {found.sign.table for found in tables if found.sign}
        titles = [found.title for found in tables]
        are_alike = any(clashes(title, titles[:place]) for place, title in enumerate(titles))
        return are_alike or len(ids) < len(tables)

    @property
    def silent(self) -> list[Found]:
        """Tables that were heard of, but could not be reached."""
        return [found for found in self._results.values() if found.failure]

    @property
    def is_calling(self) -> bool:
        """Whether a table may yet turn up. A guest may be behind a firewall, so none is awaited once we have one."""
        silent = [each for key, (each, _) in self._calling.items() if key not in self._results]
        awaited = [each for each in silent if not each.is_guest] if self.tables else silent
        return self.browser.is_looking_up or bool(awaited)

    async def close(self) -> None:
        for _, task in self._calling.values():
            task.cancel()
        await self.browser.close()

    def _sighted(self, sighting: Sighting) -> None:
        known = self._calling.get(sighting.key)
        if known and set(sighting.endpoints) <= set(known[0].endpoints):
            return
        if known:
            known[1].cancel()
        elif len(self._calling) >= MAX_SIGHTINGS and self.silent:
            # Tables that have gone must not keep out one that comes after them.
            gone = self._results.pop(self.silent[0].key)
            self._calling.pop(gone.key)[1].cancel()
        if sighting.endpoints and (known or len(self._calling) < MAX_SIGHTINGS):
            task = asyncio.create_task(self._keep_calling(sighting))
            self._calling[sighting.key] = sighting, task

    async def _keep_calling(self, sighting: Sighting) -> None:
        if sighting.is_guest:
            await asyncio.sleep(_HOSTS_FIRST)
        while True:
            found = await self._call(sighting)
            self._results[sighting.key] = found
            # A new table announces itself, so with one in hand the questions can be rarer.
            self.browser.ask_every = 3 * ASK_EVERY if self.tables else ASK_EVERY
            self.changed.set()
            await asyncio.sleep(_CALL_EVERY)

    async def _call(self, sighting: Sighting) -> Found:
        # TLS is slow to import, and the first question need not wait for it.
        from skull_p2p.net import dial

        local = local_addresses(self._interface)
        near = [endpoint for endpoint in sighting.endpoints if is_near(endpoint.host, local)]
        title = clean_title(sighting.title)
        if not near:
            return Found(title, sighting.key, sighting.endpoints[0], failure=OtherNetwork())
        try:
            call, endpoint = await dial.first_answer(near, self._interface, sighting.key)
        except dial.FAILURES as error:
            return Found(title, sighting.key, near[0], failure=error)
        call.wire.abort()
        sign = call.sign
        return Found(clean_title(sign.title if sign else ""), sighting.key, endpoint, sign)


class OtherNetwork(Exception):
    """None of a table's addresses is on a subnet of ours."""
