"""What a host chooses for a table, as one value."""

from enum import IntEnum
from typing import NamedTuple

from skull_p2p.bots.bot import LEVELS
from skull_p2p.crypto.labels import VERSION
from skull_p2p.ledger.roster import Player, Roster
from skull_p2p.wire.limits import BOT_PAUSE


class Watchers(IntEnum):
    """Whether people with no seat may follow a game, and whether they may talk."""

    NO = 0
    YES = 1
    QUIET = 2


class Door(IntEnum):
    """Whether newcomers have to knock. A later value is a stricter one."""

    OPEN = 0
    OPEN_AT_FIRST = 1  # it turns to `ASK` when a game is on, if a person hosts
    ASK = 2


class Settings(NamedTuple):
    """A table's settings. The first six are signed in each roster."""

    table: bytes
    title: str
    skull_owner_leads: int = 0
    bid_own_stack: int = 0
    turn_ms: int = 0
    direct: int = 1
    players: int = 0  # start when this many seats are filled; 0 waits for `start`
    watchers: Watchers = Watchers.YES
    announce: int = 1
    bot_ms: int = 1200
    bot_level: str = "normal"
    door: Door = Door.OPEN_AT_FIRST
    lock: bytes = b""  # a random id, drawn for each new password; empty if there is none
    match: int = 0  # the wins that take a match; 0 for none

    @property
    def rules(self) -> tuple[int, ...]:
        """Those that a roster holds, and that change how a game goes."""
        return self.skull_owner_leads, self.bid_own_stack, self.turn_ms, self.direct

    @property
    def level(self) -> str:
        """That of a bot that was given none. The host's setting is free text, so it may be no level of ours."""
        return self.bot_level if self.bot_level in LEVELS else "normal"

    def roster(self, players: tuple[Player, ...]) -> Roster:
        return Roster(
            VERSION,
            self.table,
            self.title,
            self.skull_owner_leads,
            self.bid_own_stack,
            self.turn_ms,
            self.direct,
            players,
        )

    def bounded(self) -> "Settings":
        """Another host's settings, with the bots' pause capped. A long one would make us seem to stall the game."""
        return self._replace(bot_ms=min(self.bot_ms, round(1000 * BOT_PAUSE)))

    def as_strict_as(self, other: "Settings") -> "Settings":
        """These settings, changed so that they let in nobody whom `other` keeps out."""
        strictest_last = [Watchers.YES, Watchers.QUIET, Watchers.NO]
        return self._replace(
            watchers=max(self.watchers, other.watchers, key=strictest_last.index),
            door=max(self.door, other.door),
            lock=other.lock or self.lock,
        )


NO_SETTINGS = Settings(bytes(16), "")
STANDARD_RULES = NO_SETTINGS.rules
