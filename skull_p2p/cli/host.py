"""`host` and `practice`: open a table."""

from argparse import Namespace

from skull_p2p.cli.context import Context
from skull_p2p.cli.session import RANDOM, TEACHER, Session
from skull_p2p.cli.tutorial import Learner
from skull_p2p.console.naming import checked_title
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.errors import UsageError
from skull_p2p.net.addresses import DEFAULT_PORT
from skull_p2p.peer.lobby.application import Application
from skull_p2p.wire.names import clean_title
from skull_p2p.wire.settings import Door, Settings, Watchers


async def host(context: Context) -> int:
    args = context.args
    if args.players and args.bots >= args.players:
        raise UsageError(
            f"--players {args.players} counts you and the bots,"
            f" so use at most --bots {args.players - 1}."
        )
    settings = _settings(args, f"{context.name}'s table")._replace(
        watchers=_watchers(args),
        door=Door[args.door.upper()] if args.door else Door.OPEN_AT_FIRST,
        announce=int(not args.no_announce),
        direct=int(not args.no_direct),
    )
    us = Application(context.prepare(), SigningKey.generate(RANDOM), RANDOM)
    password = context.password()
    async with Session(context, us, online=True, password=password) as session:
        if args.port is None:
            await session.listen(DEFAULT_PORT)
        else:
            await session.listen(args.port, or_any=False)
        session.runner.feed(session.peer.open_table, settings, args.bots)
        return await session.play()


async def practice(context: Context) -> int:
    args, bots = context.args, _practice_bots(context.args)
    settings = _settings(args, _practice_title(args))
    settings = settings._replace(players=0 if args.lobby else bots + 1, announce=0)
    application = Application
    if args.tutorial:
        settings = settings._replace(bot_level=TEACHER)
        application = Learner
    us = application(context.prepare(), SigningKey.generate(RANDOM), RANDOM)
    async with Session(context, us, online=False, tutorial=args.tutorial) as session:
        session.runner.feed(session.peer.open_table, settings, bots)
        return await session.play()


def _watchers(args: Namespace) -> Watchers:
    if args.no_watchers:
        return Watchers.NO
    return Watchers.QUIET if args.quiet_watchers else Watchers.YES


def _practice_title(args: Namespace) -> str:
    if args.lobby:
        return "On this computer"
    return "Tutorial" if args.tutorial else "Practice"


def _practice_bots(args: Namespace) -> int:
    if args.lobby and (args.tutorial or args.players):
        raise UsageError(
            "--lobby waits for you to start, so it can't go with --tutorial or --players."
        )
    if args.lobby:
        return int(args.bots or 0)
    bots: int = 2 if args.tutorial else 3
    if args.bots is not None:
        bots = args.bots
    elif args.players:
        bots = args.players - 1
    if args.players not in (0, bots + 1):
        raise UsageError(
            f"You and {bots} bots are not --players {args.players}. Give just one of the two flags."
        )
    if bots < 2:
        raise UsageError("Skull needs three seats, so practice takes --bots 2 or more.")
    return bots


def _settings(args: Namespace, default_title: str) -> Settings:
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
    )
