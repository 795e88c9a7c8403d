"""Keeps one live, authenticated link to each key that the link policy wants or lets in.

`keep_up` runs a dialling task for each key that the policy misses, and each caller gets a task for its handshake. Both
ways end in `_adopt`. Ana and Ben may dial each other at once, and so finish two handshakes. Both ends then keep the
call that the lower key made. Otherwise a new link replaces the old one.
"""

import asyncio
import errno
import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.net import dial, handshake, tls
from skull_p2p.net.addresses import AddressBook, Local, local_addresses
from skull_p2p.net.connection import LINGER, Wire
from skull_p2p.peer.link_policy import Dial, LinkPolicy
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits

MAX_HANDSHAKES = 64
_CROSSED_CALLS = 1.0

log = logging.getLogger(__name__)


class Listener(Protocol):
    """Whoever is told what happens on the links."""

    def link_up(self, key: bytes, address: str, lock: bytes) -> None: ...
    def link_down(self, key: bytes) -> None: ...
    def frame(self, key: bytes, data: bytes) -> None: ...
    def turned_away(self, key: bytes, trouble: Trouble) -> None: ...


class _Link(NamedTuple):
    """A connection that has finished its handshake."""

    wire: Wire
    caller: bytes
    lock: bytes
    opened: float


@dataclass(eq=False, repr=False)
class Switchboard:
    """Accepts, dials and ends connections."""

    _key: SigningKey
    _policy: LinkPolicy
    _book: AddressBook
    _interface: str | None
    _on_loss: Callable[[], None]

    def __post_init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._links: dict[bytes, _Link] = {}
        self._dials: dict[bytes, Dial] = {}
        self._dialling: dict[bytes, asyncio.Task[None]] = {}
        self._handshakes: dict[Wire, asyncio.Task[None]] = {}  # of callers
        self._proving: dict[asyncio.Task[None], bytes] = {}  # our own, with whom
        self._gate = handshake.PasswordGate()
        self._server: asyncio.Server | None = None
        self.local: list[Local] = local_addresses(self._interface)
        self.port = 0

    async def listen(self, listener: Listener, port: int, or_any: bool, folder: Path) -> None:
        self._listener = listener
        context, self._certificate = tls.server_context(self._key, folder)
        for attempt in (port, 0) if or_any else (port,):
            try:
                self._server = await self._loop.create_server(
                    lambda: Wire(context, self._accepted),
                    self._interface or "0.0.0.0",
                    attempt,
                    backlog=128,
                )
            except OSError as error:
                in_use = error.errno == errno.EADDRINUSE
                reason = "it is in use" if in_use else "this computer does not allow it"
                continue
            self.port = self._server.sockets[0].getsockname()[1]
            return
        cure = "Choose another, or any free one with --port 0."
        raise SkullError(f"Can't listen on port {port} ({reason}). {cure}", "port")

    async def first_call(self, call: handshake.Call) -> None:
        """Go in at the table that the player chose. Raises `TroubleError`."""
        await self._start_proving(call)

    def send(self, key: bytes, data: bytes) -> None:
        link = self._links.get(key)
        if link:
            link.wire.send(data)

    def hang_up(self, key: bytes) -> None:
        link = self._links.pop(key, None)
        if link:
            link.wire.close()
            self._on_loss()

    def keep_up(self) -> dict[bytes, Dial]:
        """Dial whom the policy wants, and stop dialling anyone else. Gives the former."""
        self._dials = self._policy.dials()
        for key in self._dialling.keys() - self._dials.keys():
            self._dialling.pop(key).cancel()
        for key in self._dials.keys() - self._proving.values():
            if key not in self._dialling or self._dialling[key].done():
                self._dialling[key] = asyncio.create_task(self._dial(key))
        for key, link in self._links.items():
            link.wire.allowance.per_second, link.wire.allowance.burst = self._rate(key)
        return self._dials

    def check_addresses(self) -> bool:
        """Look for a change of network. Links from an address that has gone are cut."""
        local = local_addresses(self._interface)
        gone = {each.address for each in self.local} - {each.address for each in local}
        changed, self.local = local != self.local, local
        for link in self._links.values():
            if link.wire.local in gone:
                link.wire.abort()
        return changed

    async def close(self) -> None:
        if self._server:
            self._server.close()
        tasks = [*self._dialling.values(), *self._handshakes.values(), *self._proving]
        for task in tasks:
            task.cancel()
        wires = [link.wire for link in self._links.values()]
        for key in list(self._links):
            self.hang_up(key)
        waits = [*tasks, *(wire.closed for wire in wires)]
        if waits:
            await asyncio.wait(waits, timeout=LINGER)

    def _rate(self, key: bytes) -> tuple[float, float]:
        """Frames a second, and in a burst. A long frame counts as one for each kilobyte."""
        return (1000, 5000) if self._policy.expects_much_from(key) else (50, 200)

    def _accepted(self, wire: Wire) -> None:
        if len(self._handshakes) >= MAX_HANDSHAKES:
            # Room is limited, so idle connections could keep a friend out. The busiest address loses its oldest.
            addresses = [each.remote for each in self._handshakes]
            oldest = max(self._handshakes, key=lambda each: addresses.count(each.remote))
            self._handshakes.pop(oldest).cancel()
            oldest.abort()
        wire.own_certificate = self._certificate
        self._handshakes[wire] = asyncio.create_task(self._admit(wire))

    async def _admit(self, wire: Wire) -> None:
        try:
            async with asyncio.timeout(dial.HANDSHAKE_TIME):
                caller = await handshake.admit(wire, self._certificate, self._policy, self._gate)
        except (OSError, Malformed) as error:
            log.debug("a caller from %s went away: %r", wire.remote, error)
            if wire.is_browser:
                # It keeps its place among the handshakes until the page has had time to arrive.
                await asyncio.wait([wire.closed])
            wire.abort()
            return
        finally:
            self._handshakes.pop(wire, None)
        if caller:
            self._adopt(caller.key, _Link(wire, caller.key, caller.lock, self._loop.time()))
        else:
            wire.close()

    async def _dial(self, key: bytes) -> None:
        await asyncio.sleep(self._dials[key].wait)
        call, endpoint = await dial.keep_calling(
            lambda: self._book.dialable(key, self.local),
            lambda: self._dials[key].every,
            self._interface,
            key,
        )
        self._book.learn(key, [endpoint])
        try:
            # If their call gets in first, `keep_up` cancels this task. The handshake must still finish, so that both
            # ends see both calls and keep the same one.
            await asyncio.shield(self._start_proving(call))
        except (OSError, Malformed) as error:
            log.debug("a call to %s failed: %r", endpoint, error)
        except TroubleError as refusal:
            log.debug("%s refused our call: %s", key[:4].hex(), refusal.trouble)
            self._listener.turned_away(key, refusal.trouble)
            await asyncio.sleep(limits.AFTER_REFUSAL)

    def _start_proving(self, call: handshake.Call) -> asyncio.Task[None]:
        task = asyncio.create_task(self._prove(call))
        self._proving[task] = call.key
        task.add_done_callback(self._proving.pop)
        return task

    async def _prove(self, call: handshake.Call) -> None:
        try:
            async with asyncio.timeout(dial.HANDSHAKE_TIME):
                lock = await handshake.prove(call, self._key, self._policy, self._gate)
        except BaseException:
            call.wire.abort()
            raise
        self._adopt(call.key, _Link(call.wire, self._key.public, lock, self._loop.time()))

    def _adopt(self, key: bytes, link: _Link) -> None:
        old = self._links.get(key)
        if old and _is_crossed(old, link) and old.caller < link.caller:
            link.wire.close()
            return
        if old:
            # The other side would not have dialled if the old link worked.
            self.hang_up(key)
        log.debug("link up with %s at %s", key[:4].hex(), link.wire.remote)
        self._links[key] = link
        link.wire.allowance = limits.Allowance(*self._rate(key))
        link.wire.closed.add_done_callback(lambda _: self._lost(key, link))
        self._listener.link_up(key, link.wire.address, link.lock)
        link.wire.stream(partial(self._listener.frame, key))

    def _lost(self, key: bytes, link: _Link) -> None:
        if self._links.get(key) is link:
            log.debug("link down with %s", key[:4].hex())
            del self._links[key]
            self._listener.link_down(key)
            self._on_loss()


def _is_crossed(old: _Link, new: _Link) -> bool:
    """Whether two people called each other at once. Then both keep the lower key's call."""
    return new.wire.connected_at < old.opened + _CROSSED_CALLS
