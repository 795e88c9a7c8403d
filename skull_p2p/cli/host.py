"""`host`: open a table."""

import asyncio

from skull_p2p.cli.arguments import Arguments
from skull_p2p.cli.invocation import Invocation
from skull_p2p.cli.session import RANDOM, Session
from skull_p2p.console.words.naming import checked_title
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import UsageError
from skull_p2p.net.addresses import DEFAULT_PORT
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.notices import Troubled
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire.names import clean_title
from skull_p2p.wire.settings import Door, Settings, Watchers

_AFTER_THE_SCREEN = 0.3  # seconds: mDNS is slow to import, and the lobby should come first


async def host(invocation: Invocation) -> int:
    args, bots = invocation.args, invocation.args.bots or 0
    if args.players and bots >= args.players:
        advice = f"use at most --bots {args.players - 1}"
        raise UsageError(f"--players {args.players} counts you and the bots, so {advice}.")
    settings = settings_from(args, f"{invocation.name}'s table")._replace(
        watchers=_watchers(args),
        door=Door[args.door.upper()] if args.door else Door.OPEN_AT_FIRST,
        announce=int(not args.no_announce),
        direct=int(not args.no_direct),
    )
    us = Application(invocation.prepare(), SigningKey.generate(RANDOM), RANDOM)
    password = invocation.password()
    async with Session(invocation, us, online=True, password=password) as session:
        if args.port is None:
            await session.listen(DEFAULT_PORT)
        else:
            await session.listen(args.port, or_any=False)
        session.runner.feed(session.peer.open_table, settings, bots)
        session.online.show_address()
        looking = asyncio.create_task(_point_to_a_table_that_is_on(invocation, session, settings))
        try:
            return await session.play()
        finally:
            looking.cancel()
            await asyncio.wait([looking])


async def _point_to_a_table_that_is_on(
    invocation: Invocation, session: Session, settings: Settings
) -> None:
    """Someone whose terminal has closed may well type `host` again."""
    if not settings.announce:
        return
    await asyncio.sleep(_AFTER_THE_SCREEN)
    from skull_p2p.cli.still_on import look_for

    found = await look_for(invocation, settings.title, session.peer.key)
    if found:
        session.show(Troubled(Trouble.ANOTHER_TABLE, str(found.endpoint)))


def _watchers(args: Arguments) -> Watchers:
    if args.no_watchers:
        return Watchers.NO
    return Watchers.QUIET if args.quiet_watchers else Watchers.YES


def settings_from(args: Arguments, default_title: str) -> Settings:
    title = clean_title(default_title)
    if args.table is not None:
        title = checked_title(args.table, "--table")
    return Settings(
        table=RANDOM.randbytes(16),
        title=title,
        skull_owner_leads=int(args.next_leader == "skull-owner"),
        bid_own_stack=int(args.min_bid == "own-stack"),
        players=args.players,
        turn_ms=round(args.turn_time * 1000),
        bot_ms=round(args.bot_delay * 1000),
        bot_level=args.bot_level,
        match=args.match,
    )
