"""Announcing and finding tables by mDNS. Whatever is heard is only a hint: a call confirms it.

zeroconf binds its sockets once, and asks only in its first 14 seconds. But the Wi-Fi may come up later, or the
player may take a minute over the firewall's question. So a `Browser` keeps asking, and opens its sockets again
whenever the addresses change or one could not be opened. `beacon.py` does the same for an `Announcement`.
"""

import asyncio
import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from zeroconf import DNSQuestionType, IPVersion, ServiceStateChange, Zeroconf, current_time_millis

from zeroconf import DNSOutgoing, DNSQuestion  # type: ignore[attr-defined]  # isort: skip
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from skull_p2p.net.addresses import MAX_DIALLED, Endpoint, Local, local_addresses
from skull_p2p.wire.limits import PROTOCOL

SERVICE = "_skull-p2p._tcp.local."
_MAX_LOOKUPS = 64
_MAX_RETRIES = 4
_LOOKUP_MS = 3000
_CHECK_EVERY = 0.5  # seconds, for a change of address
ASK_EVERY = 2.0
_TYPE_PTR, _CLASS_IN = 12, 1


class Sighting(NamedTuple):
    key: bytes
    title: str  # as it was sent: clean it before it is shown
    endpoints: tuple[Endpoint, ...]
    is_guest: bool = False  # it announces itself only so that the other members can find it


def usable(local: list[Local]) -> list[Local]:
    """An address is listed a moment before it can be bound, and zeroconf would skip it in silence."""
    bound = []
    for each in local:
        with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.bind((each.address, 0))
            bound.append(each)
    return bound


def _open_zeroconf(local: list[Local], unicast: bool = False) -> AsyncZeroconf:
    """Raises `OSError` if port 5353 is held, or there is no interface to use."""
    addresses = [each.address for each in local]
    if not addresses:
        raise OSError("this computer has no network address")
    try:
        return AsyncZeroconf(interfaces=addresses, unicast=unicast, ip_version=IPVersion.V4Only)
    except RuntimeError as error:
        raise OSError(str(error)) from error


class Announcement:
    """One table on one set of addresses. Making it raises `OSError` if there is no way to announce."""

    def __init__(
        self,
        local: list[Local],
        port: int,
        key: bytes,
        title: str,
        service: str = SERVICE,
        is_guest: bool = False,
    ) -> None:
        # Names like "a..b" register and are never found, so the table's own name goes in the TXT record.
        name = f"skull-{secrets.token_hex(6)}"
        txt = {"v": str(PROTOCOL), "key": key.hex(), "title": title, "guest": str(int(is_guest))}
        self._info = AsyncServiceInfo(
            service,
            f"{name}.{service}",
            port=port,
            properties=txt,
            server=f"{name}.local.",
            parsed_addresses=[each.address for each in local[:MAX_DIALLED]],
        )
        self._zeroconf = _open_zeroconf(local)
        self.has_failed = False
        self._task = asyncio.create_task(self._register())

    async def _register(self) -> None:
        # A random name has no rival, so the second of probing for one is skipped.
        try:
            register = self._zeroconf.async_register_service
            await (await register(self._info, cooperating_responders=True))
        except (ZeroconfError, OSError):
            self.has_failed = True

    async def close(self) -> None:
        self._task.cancel()
        await self._zeroconf.async_close()


class Browser:
    """Reports each announcement that it hears, until it is closed."""

    def __init__(
        self, interface: str | None, on_sighting: Callable[[Sighting], None], service: str = SERVICE
    ) -> None:
        self._interface = interface
        self._service = service
        self._on_sighting = on_sighting
        self._local: list[Local] = []
        self._browsers: dict[bool, tuple[AsyncZeroconf, AsyncServiceBrowser]] = {}  # by `unicast`
        self._lookups: dict[tuple[Zeroconf, str], asyncio.Task[None]] = {}
        self._unanswered: set[tuple[Zeroconf, str]] = set()  # lookups to try again
        self.failure: OSError | None = None  # why port 5353 can't be used just now
        self.ask_every = ASK_EVERY
        self._open(usable(local_addresses(interface)))
        self._task = asyncio.create_task(self._keep_going())

    @property
    def is_looking_up(self) -> bool:
        return bool(self._lookups.keys() - self._unanswered)

    async def ask(self, unicast: bool = True) -> None:
        """A browser waits up to 120 ms before its first question. A player who has typed `join` should not."""
        if not self._browsers:
            return
        each, _ = self._browsers.get(unicast) or self._browsers[not unicast]
        with suppress(ZeroconfError):
            await each.zeroconf.async_wait_for_start()
            # With an id of its own, it is not taken for a repeat of the last guest's question.
            question = DNSOutgoing(0, multicast=False, id_=secrets.randbits(16))
            question.add_question(DNSQuestion(self._service, _TYPE_PTR, _CLASS_IN))
            # Those whom we have heard of need not answer again (RFC 6762, section 7.1).
            now, cache = current_time_millis(), each.zeroconf.cache
            for known in cache.get_all_by_details(self._service, _TYPE_PTR, _CLASS_IN):
                if not known.is_stale(now):
                    question.add_answer_at_time(known, now)
            each.zeroconf.async_send(question)

    def _open(self, local: list[Local]) -> None:
        """Open whichever of the two is not open yet.

        A question from port 5353 gets a multicast answer, which passes firewalls but is held back for a
        second if someone has just asked. A question from another port is answered at once.
        """
        self._local, self.failure = local, None
        for unicast in sorted({False, True} - self._browsers.keys()):
            try:
                each = _open_zeroconf(local, unicast)
            except OSError as error:
                self.failure = error
                continue
            browser = AsyncServiceBrowser(
                each.zeroconf, self._service, [self._changed], question_type=DNSQuestionType.QM
            )
            self._browsers[unicast] = each, browser

    async def _keep_going(self) -> None:
        loop = asyncio.get_running_loop()
        asked_at, unicast = loop.time(), False
        while True:
            await asyncio.sleep(_CHECK_EVERY)
            local = usable(local_addresses(self._interface))
            if local != self._local:
                await self._close_sockets()
                self._open(local)
            if loop.time() >= asked_at + self.ask_every:
                self._open(local)
                asked_at, unicast = loop.time(), not unicast
                await self.ask(unicast)
                for zeroconf, name in list(self._unanswered):
                    self._changed(zeroconf, self._service, name, ServiceStateChange.Updated)

    def _changed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        slot = zeroconf, name
        if state_change is ServiceStateChange.Removed:
            self._unanswered.discard(slot)
        elif slot not in self._lookups and len(self._lookups) < _MAX_LOOKUPS:
            self._lookups[slot] = asyncio.create_task(self._look_up(zeroconf, name))
            self._lookups[slot].add_done_callback(lambda _: self._lookups.pop(slot))

    async def _look_up(self, zeroconf: Zeroconf, name: str) -> None:
        try:
            info = AsyncServiceInfo(self._service, name)
            await info.async_request(zeroconf, _LOOKUP_MS, DNSQuestionType.QM)
            self._unanswered.discard((zeroconf, name))
            if not (info.port and info.addresses and info.properties):
                if len(self._unanswered) < _MAX_RETRIES:
                    self._unanswered.add((zeroconf, name))
                return
            key = bytes.fromhex((info.properties.get(b"key") or b"").decode())
        except (ZeroconfError, ValueError):
            return
        title = (info.properties.get(b"title") or b"").decode(errors="replace")
        hosts = info.parsed_addresses(IPVersion.V4Only)[:MAX_DIALLED]
        endpoints = tuple(Endpoint(host, info.port) for host in hosts)
        self._on_sighting(Sighting(key, title, endpoints, info.properties.get(b"guest") == b"1"))

    async def close(self) -> None:
        self._task.cancel()
        await self._close_sockets()

    async def _close_sockets(self) -> None:
        browsers, self._browsers, self._unanswered = self._browsers.values(), {}, set()
        for lookup in list(self._lookups.values()):
            lookup.cancel()
        for _, browser in browsers:
            await browser.async_cancel()
        await asyncio.gather(*(each.async_close() for each, _ in browsers))
