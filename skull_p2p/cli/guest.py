"""Going in at a table whose address is known."""

from collections.abc import Iterator
from contextlib import contextmanager

from skull_p2p.cli.context import Context
from skull_p2p.cli.resume import Found, kept_seat, take_seat
from skull_p2p.cli.session import RANDOM, Session
from skull_p2p.console.troubles import as_error
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.net import dial, trouble
from skull_p2p.net.addresses import Endpoint
from skull_p2p.net.handshake import OtherVersion, TurnedAway
from skull_p2p.peer.evening import Wish
from skull_p2p.peer.lobby.application import Application


async def go_in(
    context: Context, name: str, password: str, endpoint: Endpoint, key: bytes | None
) -> int:
    """`key` is the one that mDNS gave, or None for an address that the player typed."""
    wish = Wish.WATCH if context.args.command == "watch" else Wish.SEAT
    with _explaining(endpoint):
        call = await dial.patient_call(endpoint, context.interface, key)
    reached = Endpoint(call.wire.remote, endpoint.port)

    journal = kept_seat(context, call.sign.table, name) if call.sign and wish is Wish.SEAT else None
    if journal:
        call.wire.abort()
        return await take_seat(context, journal, Found(call.key, reached))

    if call.sign and call.sign.locked and not password:
        password = context.password(needed=True)
        # The listener does not wait while a password is typed.
        call.wire.abort()
        with _explaining(endpoint):
            call = await dial.patient_call(endpoint, context.interface, key)

    may_number = context.args.name is None
    us = Application(name, SigningKey.generate(RANDOM), RANDOM, may_number)
    async with Session(context, us, call.key, online=True, password=password) as session:
        if not key:
            session.online.book.typed.append(reached)
        session.online.book.learn(call.key, [reached])
        await session.listen(0)
        session.runner.feed(session.peer.join, wish)
        with _explaining(endpoint):
            await session.online.first_call(call)
        return await session.play()


@contextmanager
def _explaining(endpoint: Endpoint) -> Iterator[None]:
    """Turn a failed call into what the player should do about it."""
    try:
        yield
    except TurnedAway as refusal:
        raise as_error(refusal.trouble) from refusal
    except dial.FAILURES as error:
        code = error.code if isinstance(error, OtherVersion) else "unreachable"
        raise SkullError(trouble.why_no_answer(endpoint, error), code) from error
