"""`host` and `practice`: open a table."""

from argparse import Namespace

from skull_p2p.cli.context import Context
from skull_p2p.cli.session import RANDOM, TEACHER, Session
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import UsageError
from skull_p2p.net.addresses import DEFAULT_PORT
from skull_p2p.peer.entry import Entry
from skull_p2p.wire.frames import Settings
from skull_p2p.wire.names import TITLE_LENGTH, clean, clean_title


async def host(context: Context) -> int:
    from skull_p2p.cli.online import Online

    args = context.args
    if args.players and args.bots >= args.players:
        raise UsageError(
            f"--players {args.players} counts you and the bots, so use at most --bots {args.players - 1}."
        )
    settings = _settings(args, f"{context.name}'s table")._replace(
        watchers=int(not args.no_watchers),
        announce=int(not args.no_announce),
        direct=int(not args.no_direct),
    )
    entry = Entry(context.prepare(), SigningKey.generate(RANDOM), RANDOM)
    session = Session(context, entry, entry.key.public, context.password())
    await Online(session).listen(
        DEFAULT_PORT if args.port is None else args.port, or_any=args.port is None
    )
    session.run(session.peer.open_table(settings, args.bots, session.now))
    return await session.play()


async def practice(context: Context) -> int:
    args = context.args
    bots = (
        args.bots
        if args.bots is not None
        else args.players - 1
        if args.players
        else 2
        if args.tutorial
        else 3
    )
    if args.players not in (0, bots + 1):
        raise UsageError(
            f"You and {bots} bots are not --players {args.players}. Give just one of the two flags."
        )
    if bots < 2:
        raise UsageError("Skull needs three seats, so practice takes --bots 2 or more.")
    settings = _settings(args, "Tutorial" if args.tutorial else "Practice")._replace(
        players=bots + 1, announce=0
    )
    if args.tutorial:
        settings = settings._replace(bot_level=TEACHER)
    entry = Entry(context.prepare(), SigningKey.generate(RANDOM), RANDOM)
    session = Session(context, entry, entry.key.public, tutorial=args.tutorial)
    session.run(session.peer.open_table(settings, bots, session.now))
    return await session.play()


def _settings(args: Namespace, default_title: str) -> Settings:
    title = clean_title(default_title if args.table is None else args.table)
    if not title or (args.table and title != clean(args.table)):
        raise UsageError(
            f"--table takes a name of 1 to {TITLE_LENGTH} visible characters.", "bad-name"
        )
    return Settings(
        table=RANDOM.randbytes(16),
        title=title,
        skull_owner_leads=int(args.next_leader == "skull-owner"),
        bid_own_stack=int(args.min_bid == "own-stack"),
        players=args.players,
        turn_ms=round(args.turn_time * 1000),
        bot_ms=round(args.bot_delay * 1000),
        bot_level=args.bot_level,
    )
