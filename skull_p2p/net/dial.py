"""Reaching one listener that may have several addresses, some of them dead."""

import asyncio
import socket
from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from ipaddress import IPv4Address

from skull_p2p.ledger.encoding import Malformed
from skull_p2p.net import tls
from skull_p2p.net.addresses import Endpoint, Local, is_near
from skull_p2p.net.connection import Wire
from skull_p2p.net.handshake import Call, OtherVersion, hear_greeting

# Both leave room for a round trip of two seconds.
CONNECT_TIME = 3.5
HANDSHAKE_TIME = 10.0
_MAX_CALLS = 24  # at once, for one listener

# How a call can fail. A time-out is an OSError.
FAILURES = (OSError, Malformed, OtherVersion)


async def call(endpoint: Endpoint, interface: str | None, key: bytes | None = None) -> Call:
    """Connect, and hear the greeting. With `key`, the listener's certificate must hold that key."""
    async with asyncio.timeout(CONNECT_TIME):
        _, wire = await asyncio.get_running_loop().create_connection(
            lambda: Wire(tls.client_context()),
            *endpoint,
            # `localhost` would be tried as `::1` first, where no table listens.
            family=socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET,
            local_addr=(interface, 0) if interface else None,
        )
    try:
        async with asyncio.timeout(HANDSHAKE_TIME):
            answered = await hear_greeting(wire)
        if key not in (None, answered.key):
            raise Malformed("someone else answers at that address")
    except BaseException:
        wire.abort()
        raise
    return answered


async def look_up(computer: Endpoint, local: list[Local]) -> Endpoint | None:
    """Resolve a computer's name. The player may have meant a table's name, so only a near address will do."""
    loop = asyncio.get_running_loop()
    with suppress(OSError):
        async with asyncio.timeout(CONNECT_TIME):
            for *_, (host, *_) in await loop.getaddrinfo(*computer, family=socket.AF_INET):
                if is_near(str(host), local) or IPv4Address(host).is_loopback:
                    return Endpoint(str(host), computer.port)
    return None


async def patient_call(endpoint: Endpoint, interface: str | None, key: bytes | None) -> Call:
    """A first call, which gets two tries: on poor Wi-Fi one lost packet must not read as "no answer"."""
    with suppress(TimeoutError):
        return await call(endpoint, interface, key)
    return await call(endpoint, interface, key)


async def first_answer(
    endpoints: Sequence[Endpoint], interface: str | None, key: bytes | None
) -> tuple[Call, Endpoint]:
    """Call every address at once, since some may be a VPN's. If none answers, raise the first one's failure."""
    calls = {
        asyncio.create_task(call(endpoint, interface, key)): endpoint for endpoint in endpoints
    }
    try:
        winner = await _any_answered(calls) or next(iter(calls))
        return winner.result(), calls.pop(winner)
    finally:
        _hang_up(calls)


async def keep_calling(
    endpoints: Callable[[], Sequence[Endpoint]],
    every: Callable[[], float],
    interface: str | None,
    key: bytes,
) -> tuple[Call, Endpoint]:
    """Call every address, again and again, until one answers.

    New calls start once `every` so many seconds however the last are doing, because TCP's own retries back off, and a
    network that has just come back should not wait for them.
    """
    calls: dict[asyncio.Task[Call], Endpoint] = {}
    winner = None
    try:
        while not winner:
            calls = {task: endpoint for task, endpoint in calls.items() if not task.done()}
            for endpoint in endpoints()[: _MAX_CALLS - len(calls)]:
                calls[asyncio.create_task(call(endpoint, interface, key))] = endpoint
            with suppress(TimeoutError):
                async with asyncio.timeout(every()):
                    while not await _any_answered(calls):
                        await asyncio.sleep(every())
            winner = _answered(calls)
        return winner.result(), calls.pop(winner)
    finally:
        _hang_up(calls)


def _answered(calls: Iterable[asyncio.Task[Call]]) -> asyncio.Task[Call] | None:
    return next(iter([task for task in calls if task.done() and not task.exception()]), None)


async def _any_answered(calls: Collection[asyncio.Task[Call]]) -> asyncio.Task[Call] | None:
    """Wait until a call is answered, or all have failed."""
    while not _answered(calls) and (waiting := [task for task in calls if not task.done()]):
        await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
    return _answered(calls)


def _hang_up(calls: Iterable[asyncio.Task[Call]]) -> None:
    for task in calls:
        if not task.cancel() and not task.exception():
            task.result().wire.abort()
