"""Announcing and finding tables by mDNS. Whatever is heard is only a hint: a call confirms it."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from zeroconf import DNSQuestionType, IPVersion, ServiceStateChange, Zeroconf

from zeroconf import DNSOutgoing, DNSQuestion  # type: ignore[attr-defined]  # isort: skip
from zeroconf import Error as ZeroconfError
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from skull_p2p.net.addresses import MAX_DIALLED, Endpoint
from skull_p2p.wire.limits import PROTOCOL

SERVICE = "_skull-p2p._tcp.local."
_MAX_LOOKUPS = 64
_LOOKUP_MS = 3000
_TYPE_PTR, _CLASS_IN = 12, 1

log = logging.getLogger(__name__)


class Sighting(NamedTuple):
    key: bytes
    title: str  # as it was sent: clean it before it is shown
    endpoints: tuple[Endpoint, ...]
    is_guest: bool = False  # it announces itself only so that the other members can find it


def open_zeroconf(addresses: list[str], unicast: bool = False) -> AsyncZeroconf:
    """Raises `OSError` if port 5353 is held, or there is no interface to use."""
    if not addresses:
        raise OSError("this computer has no network address")
    try:
        return AsyncZeroconf(interfaces=addresses, unicast=unicast, ip_version=IPVersion.V4Only)
    except RuntimeError as error:
        raise OSError(str(error)) from error


class Announcement:
    def __init__(
        self,
        addresses: list[str],
        port: int,
        key: bytes,
        title: str,
        service: str = SERVICE,
        is_guest: bool = False,
    ) -> None:
        # Names like "a..b" register and are never found, so the table's own name goes in the TXT record.
        name = f"skull-{secrets.token_hex(6)}"
        self._info = AsyncServiceInfo(
            service,
            f"{name}.{service}",
            port=port,
            properties={
                "v": str(PROTOCOL),
                "key": key.hex(),
                "title": title,
                "guest": str(int(is_guest)),
            },
            server=f"{name}.local.",
            parsed_addresses=addresses[:MAX_DIALLED],
        )
        self._zeroconf = open_zeroconf(addresses)
        self._task = asyncio.create_task(self._register())

    async def _register(self) -> None:
        # A random name has no rival, so the second of probing for one is skipped.
        with suppress(ZeroconfError):
            await (
                await self._zeroconf.async_register_service(self._info, cooperating_responders=True)
            )

    async def close(self) -> None:
        self._task.cancel()
        await self._zeroconf.async_close()


class Browser:
    def __init__(
        self, addresses: list[str], on_sighting: Callable[[Sighting], None], service: str = SERVICE
    ) -> None:
        self._service = service
        self._on_sighting = on_sighting
        self._lookups: dict[tuple[Zeroconf, str], asyncio.Task[None]] = {}
        self._zeroconfs: list[AsyncZeroconf] = []
        self.failure: OSError | None = None  # why port 5353 can't be used
        # A question from port 5353 gets a multicast answer, which passes firewalls but is held back for a second
        # if someone has just asked. A question from another port is answered at once. So ask both ways.
        for unicast in (False, True):
            try:
                self._zeroconfs.append(open_zeroconf(addresses, unicast))
            except OSError as error:
                log.debug("no discovery: %r", error)
                self.failure = error
        self._browsers = [
            AsyncServiceBrowser(
                each.zeroconf, service, handlers=[self._changed], question_type=DNSQuestionType.QM
            )
            for each in self._zeroconfs
        ]

    @property
    def is_looking_up(self) -> bool:
        return bool(self._lookups)

    async def ask_now(self) -> None:
        """A browser waits up to 120 ms before its first question. A player who has typed `join` should not."""
        for each in self._zeroconfs[-1:]:
            with suppress(ZeroconfError):
                await each.zeroconf.async_wait_for_start()
                # With an id of its own, it is not taken for a repeat of the last guest's question.
                question = DNSOutgoing(0, multicast=False, id_=secrets.randbits(16))
                question.add_question(DNSQuestion(self._service, _TYPE_PTR, _CLASS_IN))
                each.zeroconf.async_send(question)

    def _changed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        slot = zeroconf, name
        if (
            state_change is ServiceStateChange.Removed
            or slot in self._lookups
            or len(self._lookups) >= _MAX_LOOKUPS
        ):
            return
        self._lookups[slot] = asyncio.create_task(self._look_up(zeroconf, name))
        self._lookups[slot].add_done_callback(lambda _: self._lookups.pop(slot))

    async def _look_up(self, zeroconf: Zeroconf, name: str) -> None:
        try:
            info = AsyncServiceInfo(self._service, name)
            if (
                not await info.async_request(zeroconf, _LOOKUP_MS, DNSQuestionType.QM)
                or not info.port
            ):
                return
            key = bytes.fromhex((info.properties.get(b"key") or b"").decode())
        except (ZeroconfError, ValueError):
            return
        title = (info.properties.get(b"title") or b"").decode(errors="replace")
        hosts = info.parsed_addresses(IPVersion.V4Only)[:MAX_DIALLED]
        endpoints = tuple(Endpoint(host, info.port) for host in hosts)
        self._on_sighting(Sighting(key, title, endpoints, info.properties.get(b"guest") == b"1"))

    async def close(self) -> None:
        for lookup in list(self._lookups.values()):
            lookup.cancel()
        for browser in self._browsers:
            await browser.async_cancel()
        await asyncio.gather(*(each.async_close() for each in self._zeroconfs))
