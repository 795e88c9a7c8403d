"""Going in at a table whose address is known."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from skull_p2p.cli.invocation import Invocation
from skull_p2p.cli.resume import Entrance, kept_seat, take_seat
from skull_p2p.cli.session import RANDOM, Session
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.net import diagnosis, dial
from skull_p2p.net.addresses import Endpoint
from skull_p2p.net.handshake import Call, OtherVersion
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire.frames import Wish

_PASSWORD_TRIES = 5  # as many as a table allows one address at once
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")


async def go_in(
    invocation: Invocation, name: str, password: str, endpoint: Endpoint, key: bytes | None
) -> int:
    """`key` is the one that mDNS gave, or None for an address that the player typed."""
    with _explaining(endpoint):
        call = await dial.patient_call(endpoint, invocation.interface, key)
    reached = Endpoint(call.wire.remote, endpoint.port)

    journal = None
    if call.sign and _wish(invocation) is Wish.SEAT:
        journal = kept_seat(invocation, call.sign.table, name)
    if journal:
        call.wire.abort()
        return await take_seat(invocation, journal, Entrance(call.key, reached))

    if call.sign and call.sign.lock and not password:
        password = invocation.password(needed=True)
        # The listener does not wait while a password is typed.
        call.wire.abort()
        with _explaining(endpoint):
            call = await dial.patient_call(endpoint, invocation.interface, key)

    for _ in range(_PASSWORD_TRIES - 1):
        try:
            return await _sit_down(invocation, name, password, call, reached, is_typed=not key)
        except TroubleError as error:
            password = _another_password(invocation, password, error)
            if not password:
                raise
        with _explaining(endpoint):
            call = await dial.patient_call(endpoint, invocation.interface, key)
    return await _sit_down(invocation, name, password, call, reached, is_typed=not key)


def _another_password(invocation: Invocation, wrong: str, error: TroubleError) -> str:
    """First the same one without what a keyboard or a paste adds unseen, and then the player's."""
    if error.trouble is Trouble.PASSWORD_NEEDED:
        # A guest has sent us on to the host, and only the host asks for it.
        return invocation.password(needed=True)
    if error.trouble is not Trouble.WRONG_PASSWORD:
        return ""
    plain = unicodedata.normalize("NFKC", wrong).translate(_STRAIGHT_QUOTES).strip()
    if plain and plain != unicodedata.normalize("NFC", wrong):
        return plain
    if invocation.can_ask_for_a_password and not invocation.args.json:
        return invocation.ask_for_password("That is not the table's password. Try again: ")
    return ""


async def _sit_down(
    invocation: Invocation, name: str, password: str, call: Call, reached: Endpoint, is_typed: bool
) -> int:
    may_number = invocation.args.name is None
    us = Application(name, SigningKey.generate(RANDOM), RANDOM, may_number)
    async with Session(invocation, us, online=True, password=password) as session:
        if is_typed:
            session.online.book.typed.append(reached)
        session.online.book.learn(call.key, [reached])
        await session.listen(0)
        session.runner.feed(session.peer.join, call.key, _wish(invocation))
        with _explaining(reached):
            await session.online.first_call(call)
        return await session.play()


def _wish(invocation: Invocation) -> Wish:
    return Wish.WATCH if invocation.args.command == "watch" else Wish.SEAT


@contextmanager
def _explaining(endpoint: Endpoint) -> Iterator[None]:
    """Turn a failed call into what the player should do about it."""
    try:
        yield
    except dial.FAILURES as error:
        code = error.code if isinstance(error, OtherVersion) else "unreachable"
        raise SkullError(diagnosis.why_no_answer(endpoint, error), code) from error
