"""A peer's network: it listens, keeps the links up, announces, and follows a change of address."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.net.addresses import AddressBook, endpoints_of
from skull_p2p.net.beacon import Beacon
from skull_p2p.net.handshake import Call
from skull_p2p.net.switchboard import Switchboard
from skull_p2p.net.typed_address import parse_endpoint
from skull_p2p.peer.notices import Listening, Troubled
from skull_p2p.peer.peer import Peer
from skull_p2p.peer.troubles import Trouble
from skull_p2p.runtime.runner import Runner
from skull_p2p.store.files import GameFiles
from skull_p2p.store.games import Contacts
from skull_p2p.store.home import writing
from skull_p2p.wire.frames import Contact

_CHECK_EVERY = 0.5
_SOON = 0.03

log = logging.getLogger(__name__)


class Online:
    """The effect runner's network in the real program."""

    def __init__(
        self,
        peer: Peer,
        key: SigningKey,
        files: GameFiles,
        interface: str | None,
        show: Callable[[Listening | Troubled], None],
    ) -> None:
        self._peer = peer
        self._files = files
        self._interface = interface
        self._show = show
        self._loop = asyncio.get_running_loop()
        self.book = AddressBook()
        self._switchboard = Switchboard(key, peer.policy, self.book, interface, self.check_soon)
        self._beacon = Beacon(peer.key, self.book, interface, self._cannot_announce)
        self._runner: Runner | None = None  # set for as long as we listen
        self._timer: asyncio.TimerHandle | None = None
        self._listening: Listening | None = None

    async def listen(self, runner: Runner, folder: Path, port: int, or_any: bool = True) -> None:
        with writing(folder):
            await self._switchboard.listen(runner, port, or_any, folder)
        self._runner = runner
        self._publish_address(runner)
        self.show_address()
        self._note_contacts()
        self.check_soon()

    async def first_call(self, call: Call) -> None:
        await self._switchboard.first_call(call)

    def recall(self, contacts: Contacts) -> None:
        with suppress(ValueError, SkullError):
            self.book.typed = [*filter(None, map(parse_endpoint, contacts.typed))]
            for key, endpoints in contacts.known.items():
                self.book.learn(bytes.fromhex(key), filter(None, map(parse_endpoint, endpoints)))

    def send(self, key: bytes, data: bytes) -> None:
        self._switchboard.send(key, data)

    def hang_up(self, key: bytes) -> None:
        self._switchboard.hang_up(key)

    def learn(self, contact: Contact) -> None:
        self.book.learn(contact.key, endpoints_of(contact))
        self.check_soon()

    def show_address(self) -> None:
        """Tell a host where friends can find it, if that is news."""
        addresses = tuple(each.address for each in self._switchboard.local)
        listening = Listening(self._switchboard.port, addresses)
        if self._peer.succession.hosting and listening != self._listening:
            self._listening = listening
            self._show(listening)
            if not self._interface and all(each.startswith("127.") for each in addresses):
                self._show(Troubled(Trouble.NO_NETWORK))

    def check_soon(self) -> None:
        # Not at once: the first announcement has a slow import, and the screen should come first.
        if not self._timer or self._timer.when() > self._loop.time() + _SOON:
            self._check_in(_SOON)

    async def close(self) -> None:
        self._runner = None
        if self._timer:
            self._timer.cancel()
        await asyncio.gather(self._switchboard.close(), self._beacon.close())

    def _check_in(self, delay: float) -> None:
        if self._timer:
            self._timer.cancel()
        if self._runner:
            self._timer = self._loop.call_later(delay, self._check, self._runner)

    def _check(self, runner: Runner) -> None:
        self._check_in(_CHECK_EVERY)
        switchboard, policy = self._switchboard, self._peer.policy
        if switchboard.check_addresses():
            log.debug("our addresses are now %s", switchboard.local)
            self._publish_address(runner)
        self.show_address()
        dials = switchboard.keep_up()
        if policy.uses_discovery:
            now = self._loop.time()
            self._beacon.announce(switchboard.local, switchboard.port, policy.sign(), now)
            self._beacon.look_for(dials, now)
        self.book.keep_only(policy.cares_about())
        self._note_contacts()

    def _publish_address(self, runner: Runner) -> None:
        packed = tuple(each.interface.ip.packed for each in self._switchboard.local)
        runner.feed(self._peer.reachable_at, self._switchboard.port, packed)

    def _note_contacts(self) -> None:
        """For `resume`. A stranger's address is not worth a write."""
        book, knows = self.book, self._peer.policy.knows
        known = {key.hex(): [*map(str, each)] for key, each in book.known.items() if knows(key)}
        self._files.note_contacts(Contacts(self._switchboard.port, known, [*map(str, book.typed)]))

    def _cannot_announce(self) -> None:
        if self._peer.succession.hosting:
            self._show(Troubled(Trouble.NO_DISCOVERY))
