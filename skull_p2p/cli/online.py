"""A session's network side: it listens, keeps the links up, announces, and follows a change of address."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from skull_p2p.cli.session import Session
from skull_p2p.errors import SkullError
from skull_p2p.net.addresses import Endpoint, parse_endpoint
from skull_p2p.net.beacon import Beacon
from skull_p2p.net.switchboard import Switchboard
from skull_p2p.peer.doorman import Doorman
from skull_p2p.peer.notices import Listening, Problem
from skull_p2p.store.games import Contacts
from skull_p2p.store.home import writing

_CHECK_EVERY = 0.5
_SOON = 0.03

log = logging.getLogger(__name__)


class Online:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._peer = peer = session.peer
        self._doorman = Doorman(peer)
        self._loop = asyncio.get_running_loop()
        self.switchboard = Switchboard(
            peer.evening.entry.key, self._doorman, self, session.context.interface
        )
        self._beacon = Beacon(peer.key, self.switchboard.book, self._cannot_announce)
        self._timer: asyncio.TimerHandle | None = None
        self._listening: Listening | None = None
        self._closed = False
        session.online = self

    async def listen(self, port: int, or_any: bool = True) -> None:
        folder = self._session.context.home
        with writing(folder):
            await self.switchboard.listen(port, or_any, folder)
        self._publish_address()
        self._show_address()
        self.check_soon()

    def contacts(self) -> Contacts:
        book, game = self.switchboard.book, self._peer.evening.game
        known = {
            key.hex(): [*map(str, each)]
            for key, each in book.known.items()
            if game and key in game.sync.people
        }
        return Contacts(self.switchboard.port, known, [*map(str, book.typed)])

    def recall(self, contacts: Contacts) -> None:
        with suppress(ValueError, SkullError):
            self.switchboard.book.typed = [*filter(None, map(parse_endpoint, contacts.typed))]
            for key, endpoints in contacts.known.items():
                self.switchboard.book.learn(
                    bytes.fromhex(key), filter(None, map(parse_endpoint, endpoints))
                )

    def learn(self, key: bytes, endpoints: Iterable[Endpoint]) -> None:
        self.switchboard.book.learn(key, endpoints)
        self.check_soon()

    def check_soon(self) -> None:
        # Not at once: the first announcement has a slow import, and the screen should be drawn before it.
        if not self._timer or self._timer.when() > self._loop.time() + _SOON:
            self._check_in(_SOON)

    async def close(self) -> None:
        self._closed = True
        if self._timer:
            self._timer.cancel()
        await asyncio.gather(self.switchboard.close(), self._beacon.close())

    def link_up(self, key: bytes, address: str) -> None:
        self._session.run(self._peer.link_up(key, address, self._session.now))

    def link_down(self, key: bytes) -> None:
        self._session.run(self._peer.link_down(key, self._session.now))
        self.check_soon()

    def frame(self, key: bytes, data: bytes) -> None:
        self._session.run(self._peer.receive(key, data, self._session.now))

    def refused(self, key: bytes, error: SkullError) -> None:
        log.debug("%s refused our call: %s", key[:4].hex(), error.code)
        evening = self._peer.evening
        if key == evening.host and not evening.game:
            self._session.stop(error)

    def _check_in(self, delay: float) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._closed:
            self._timer = self._loop.call_later(delay, self._check)

    def _check(self) -> None:
        self._check_in(_CHECK_EVERY)
        switchboard, evening = self.switchboard, self._peer.evening
        if switchboard.check_addresses():
            log.debug("our addresses are now %s", switchboard.local)
            self._publish_address()
        self._show_address()
        addresses, settings = [each.address for each in switchboard.local], evening.settings
        self._beacon.announce(
            addresses,
            switchboard.port,
            settings.title if settings and self._doorman.announces() else None,
        )
        wanted = switchboard.keep_up()
        browses = settings and settings.announce and (evening.running or not evening.game)
        self._beacon.look_for(wanted if browses else [], addresses, self._session.now)
        switchboard.book.keep_only(
            lambda key: self._doorman.knows(key) or self._peer.is_at_table(key)
        )
        journal = self._session.journal
        if (
            journal
            and evening.running
            and journal.stored.note.contacts != (contacts := self.contacts())
        ):
            journal.stored.note.contacts = contacts
            journal.save_note()

    def _publish_address(self) -> None:
        packed = tuple(each.interface.ip.packed for each in self.switchboard.local)
        self._session.run(self._peer.reachable_at(self.switchboard.port, packed, self._session.now))

    def _show_address(self) -> None:
        listening = Listening(
            self.switchboard.port, tuple(each.address for each in self.switchboard.local)
        )
        if self._peer.evening.hosting and listening != self._listening:
            self._listening = listening
            self._session.front.notify(listening)

    def _cannot_announce(self) -> None:
        if self._peer.evening.hosting:
            message = "The table can't be announced on this computer, so friends must join by its address."
            self._session.front.notify(Problem("no-discovery", message))
