"""`practice`: a table with no network, against bots or for friends at one computer."""

from dataclasses import replace

from skull_p2p.bots.teacher import LEARNER
from skull_p2p.cli.arguments import Arguments
from skull_p2p.cli.host import settings_from
from skull_p2p.cli.invocation import Invocation
from skull_p2p.cli.session import RANDOM, TEACHER, Session
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.crypto.seed import Seed
from skull_p2p.crypto.toss import first_leader
from skull_p2p.errors import UsageError
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.seat import Membership, OwnSeat
from skull_p2p.store.games import TUTORIAL
from skull_p2p.wire.settings import Settings


async def practice(invocation: Invocation) -> int:
    args, bots = invocation.args, _practice_bots(invocation.args)
    settings = settings_from(args, _practice_title(args))
    settings = settings._replace(players=0 if args.lobby else bots + 1, announce=0)
    application = Application
    if args.tutorial:
        settings = settings._replace(bot_level=TEACHER)
        application = Learner
    us = application(invocation.prepare(), SigningKey.generate(RANDOM), RANDOM)
    async with Session(invocation, us, online=False, tutorial=args.tutorial) as session:
        session.runner.feed(session.peer.open_table, settings, bots)
        return await session.play()


def _practice_title(args: Arguments) -> str:
    if args.lobby:
        return "Game night"
    return TUTORIAL if args.tutorial else "Practice"


def _practice_bots(args: Arguments) -> int:
    if args.lobby and (args.tutorial or args.players):
        message = "--lobby waits for you to start, so it can't go with --tutorial or --players."
        raise UsageError(message)
    if args.lobby:
        return args.bots or 0
    bots = 2 if args.tutorial else 3
    if args.bots is not None:
        bots = args.bots
    elif args.players:
        bots = args.players - 1
    if args.players not in (0, bots + 1):
        advice = "Give just one of the two flags."
        raise UsageError(f"You and {bots} bots are not --players {args.players}. {advice}")
    if bots < 2:
        raise UsageError("Skull needs three seats, so practice takes --bots 2 or more.")
    return bots


class Learner(Application):
    """Draws seeds until the learner wins the tutorial's toss.

    That works only because this computer plays every seat."""

    def take_seat(self, roster: Roster, settings: Settings, membership: Membership) -> OwnSeat:
        own = super().take_seat(roster, settings, membership)
        while _leader(roster, Seed(own.seed)) != LEARNER:
            own = replace(own, seed=self._rng.randbytes(len(own.seed)))
        return own


def _leader(roster: Roster, seed: Seed) -> int:
    game = roster.game
    return first_leader(game, [seed.toss_value(game, seat) for seat in roster.seats])
