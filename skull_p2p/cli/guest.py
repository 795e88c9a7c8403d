"""Going in at a table whose address is known."""

from skull_p2p.cli.context import Context
from skull_p2p.cli.online import Online
from skull_p2p.cli.resume import kept_seat, take_seat
from skull_p2p.cli.session import RANDOM, Session
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import SkullError
from skull_p2p.net import dial, trouble
from skull_p2p.net.addresses import Endpoint
from skull_p2p.net.handshake import OtherVersion
from skull_p2p.peer.entry import Entry


async def go_in(
    context: Context, name: str, password: str, endpoint: Endpoint, key: bytes | None
) -> int:
    """`key` is the one that mDNS gave, or None for an address that the player typed."""
    try:
        answered = await dial.patient_call(endpoint, context.interface, key)
        reached = Endpoint(answered.wire.remote, endpoint.port)
        sign, watching = next(iter(answered.greeting.sign), None), context.args.command == "watch"
        if (
            sign
            and sign.playing
            and not watching
            and (journal := kept_seat(context, sign.table, name))
        ):
            answered.wire.abort()
            return await take_seat(context, journal, (answered.key, reached))
        if sign and sign.locked and not password and (password := context.password(needed=True)):
            # The listener does not wait while a password is typed.
            answered.wire.abort()
            answered = await dial.patient_call(endpoint, context.interface, key)
        entry = Entry(name, SigningKey.generate(RANDOM), RANDOM, renames=context.args.name is None)
        session = Session(context, entry, answered.key, password)
        online = Online(session)
        online.switchboard.book.typed = [] if key else [reached]
        online.switchboard.book.learn(answered.key, [reached])
        await online.listen(0)
        session.run(session.peer.join(session.now, watching))
        await online.switchboard.first_call(answered)
    except dial.FAILURES as error:
        code = error.code if isinstance(error, OtherVersion) else "unreachable"
        raise SkullError(trouble.why_no_answer(endpoint, error), code) from error
    return await session.play()
