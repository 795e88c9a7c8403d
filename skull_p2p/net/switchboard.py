"""Keeps one live, authenticated link to each key that the peer wants or lets in."""

import asyncio
import errno
import logging
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.ledger.encoding import Malformed
from skull_p2p.net import dial, handshake, tls
from skull_p2p.net.addresses import AddressBook, Local, local_addresses
from skull_p2p.net.wire import LINGER, Wire
from skull_p2p.peer.doorman import Doorman
from skull_p2p.wire.limits import Allowance

MAX_HANDSHAKES = 64
_SECOND_DIALLER_WAITS = 0.4
_AFTER_REFUSAL = 5.0
_CROSSED_CALLS = 1.0

log = logging.getLogger(__name__)


class Listener(Protocol):
    def link_up(self, key: bytes, address: str) -> None: ...
    def link_down(self, key: bytes) -> None: ...
    def frame(self, key: bytes, data: bytes) -> None: ...
    def refused(self, key: bytes, error: SkullError) -> None: ...


class _Link(NamedTuple):
    wire: Wire
    caller: bytes
    opened: float


class Switchboard:
    def __init__(
        self, key: SigningKey, doorman: Doorman, listener: Listener, interface: str | None
    ) -> None:
        self._key = key
        self._doorman = doorman
        self._listener = listener
        self._interface = interface
        self._loop = asyncio.get_running_loop()
        self._links: dict[bytes, _Link] = {}
        self._dialling: dict[bytes, asyncio.Task[None]] = {}
        self._handshakes: dict[Wire, asyncio.Task[None]] = {}
        self._gate = handshake.PasswordGate()
        self._first_call = False
        self._server: asyncio.Server | None = None
        self.book = AddressBook()
        self.local: list[Local] = local_addresses(interface)
        self.port = 0

    async def listen(self, port: int, or_any: bool, folder: Path) -> None:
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
                reason = (
                    "it is in use"
                    if error.errno == errno.EADDRINUSE
                    else "this computer does not allow it"
                )
                continue
            self.port = self._server.sockets[0].getsockname()[1]
            return
        raise SkullError(
            f"Can't listen on port {port} ({reason}). Choose another, or any free one with --port 0.",
            "port",
        )

    async def first_call(self, call: handshake.Call) -> None:
        """Go in at the table that the player chose. Raises its refusal."""
        self._first_call = True
        try:
            await self._introduce(call, is_first_visit=True)
        finally:
            self._first_call = False

    def send(self, key: bytes, data: bytes) -> None:
        if link := self._links.get(key):
            link.wire.send(data)

    def hang_up(self, key: bytes) -> None:
        if link := self._links.pop(key, None):
            link.wire.close()

    def keep_up(self) -> list[bytes]:
        """Dial whom the peer wants and lacks, and stop dialling anyone else. Gives the former."""
        wanted = [] if self._first_call else self._doorman.wanted()
        for key in self._dialling.keys() - {*wanted}:
            self._dialling.pop(key).cancel()
        for key in wanted:
            if key not in self._dialling or self._dialling[key].done():
                self._dialling[key] = asyncio.create_task(self._dial(key))
        for key, link in self._links.items():
            link.wire.allowance.per_second, link.wire.allowance.burst = self._rate(key)
        return wanted

    def check_addresses(self) -> bool:
        """Look for a change of network. Links from an address that has gone are cut, and so dialled again."""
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
        for task in [*self._dialling.values(), *self._handshakes.values()]:
            task.cancel()
        wires = [link.wire for link in self._links.values()]
        for key in list(self._links):
            self.hang_up(key)
        if wires:
            await asyncio.wait([wire.closed for wire in wires], timeout=LINGER)

    def _rate(self, key: bytes) -> tuple[float, float]:
        """Frames a second, and in a burst."""
        return (1000, 5000) if self._doorman.knows(key) else (50, 200)

    def _accepted(self, wire: Wire) -> None:
        if len(self._handshakes) >= MAX_HANDSHAKES:
            # The busiest address loses its oldest, so idle connections can't keep a friend out.
            addresses = [each.remote for each in self._handshakes]
            oldest = max(self._handshakes, key=lambda each: addresses.count(each.remote))
            self._handshakes.pop(oldest).cancel()
            oldest.abort()
        self._handshakes[wire] = asyncio.create_task(self._admit(wire))

    async def _admit(self, wire: Wire) -> None:
        key = None
        try:
            async with asyncio.timeout(dial.HANDSHAKE_TIME):
                key = await handshake.admit(
                    wire, self._certificate, self._doorman, self._address(wire), self._gate
                )
            if not key:
                wire.close()
        except (OSError, Malformed) as error:
            log.debug("a caller from %s went away: %r", wire.remote, error)
            wire.abort()
        finally:
            self._handshakes.pop(wire, None)
        if key:
            self._adopt(key, _Link(wire, key, self._loop.time()))

    async def _dial(self, key: bytes) -> None:
        if not self._doorman.goes_first(key):
            await asyncio.sleep(_SECOND_DIALLER_WAITS)
        while True:
            call, endpoint = await dial.keep_calling(
                lambda: self.book.dialable(key, self.local), self._interface, key
            )
            self.book.learn(key, [endpoint])
            try:
                # If their call gets in first, this one still runs on, so that both ends see both.
                return await asyncio.shield(self._introduce(call, is_first_visit=False))
            except (OSError, Malformed) as error:
                log.debug("a call to %s failed: %r", endpoint, error)
                await asyncio.sleep(dial.REDIAL_EVERY)
            except SkullError as error:
                self._listener.refused(key, error)
                await asyncio.sleep(_AFTER_REFUSAL)

    async def _introduce(self, call: handshake.Call, is_first_visit: bool) -> None:
        try:
            async with asyncio.timeout(dial.HANDSHAKE_TIME):
                await handshake.prove(call, self._key, self._doorman.password, is_first_visit)
        except BaseException:
            call.wire.abort()
            raise
        self._adopt(call.key, _Link(call.wire, self._key.public, self._loop.time()))

    def _adopt(self, key: bytes, link: _Link) -> None:
        if old := self._links.get(key):
            # When two call each other at once, both keep the call from the lower key. Otherwise the new link
            # wins: the other side would not have dialled if the old one worked.
            if link.opened - old.opened < _CROSSED_CALLS and old.caller < link.caller:
                link.wire.close()
                return
            self.hang_up(key)
            self._listener.link_down(key)
        log.debug("link up with %s at %s", key[:4].hex(), link.wire.remote)
        self._links[key] = link
        link.wire.allowance = Allowance(*self._rate(key))
        link.wire.closed.add_done_callback(lambda _: self._lost(key, link))
        self._listener.link_up(key, self._address(link.wire))
        link.wire.stream(partial(self._listener.frame, key))

    def _lost(self, key: bytes, link: _Link) -> None:
        if self._links.get(key) is link:
            log.debug("link down with %s", key[:4].hex())
            del self._links[key]
            self._listener.link_down(key)

    def _address(self, wire: Wire) -> str:
        """Empty for this machine, which several players may share."""
        return "" if wire.remote == wire.local else wire.remote
