"""The roster: who plays, with which keys and by which rules. Its hash is the game's id."""

from typing import NamedTuple

from skull_p2p.crypto.keys import is_key
from skull_p2p.crypto.labels import VERSION, Label, digest
from skull_p2p.ledger.checks import Check, require
from skull_p2p.ledger.encoding import BYTES16, BYTES32, FLAG, array, fields, integer, shape, text
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS, HouseRules

NAME_BYTES = 96


class Player(NamedTuple):
    name: str
    key: bytes
    runner: int  # its own seat for a person; for a bot, the seat of the person who runs it
    ticket: bytes  # fresh from its owner for each roster, so that no host can use a game id twice


class Roster(NamedTuple):
    version: int
    table: bytes
    title: str
    skull_owner_leads: int
    bid_own_stack: int
    # No check reads these two. They are signed so that a host can't give one rival a short clock or no links.
    turn_ms: int
    direct: int
    players: tuple[Player, ...]

    @property
    def game(self) -> bytes:
        return digest(Label.GAME, *self)

    @property
    def house(self) -> HouseRules:
        return HouseRules(bool(self.skull_owner_leads), bool(self.bid_own_stack))

    @property
    def seats(self) -> range:
        return range(1, len(self.players) + 1)

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat for seat in self.seats if self.player(seat).runner == seat)

    def player(self, seat: int) -> Player:
        return self.players[seat - 1]

    def seat_of(self, key: bytes) -> int:
        """The seat with this key, or 0."""
        return next((seat for seat in self.seats if self.player(seat).key == key), 0)

    def run_by(self, people: frozenset[int]) -> frozenset[int]:
        """The seats of `people`, with their bots."""
        return frozenset(seat for seat in self.seats if self.player(seat).runner in people)


SEAT = integer(1, MAX_SEATS)
NAME = text(NAME_BYTES, 1)
MILLISECONDS = integer(0, 3_600_000)
PLAYERS = array(fields(Player, NAME, BYTES32, SEAT, BYTES16), MAX_SEATS)
ROSTER = shape(Roster, integer(VERSION, VERSION), BYTES16, NAME, FLAG, FLAG, MILLISECONDS, FLAG, PLAYERS)


def check_roster(roster: Roster) -> None:
    players = roster.players
    require(Check.ROSTER, len(players) >= MIN_SEATS, f"it has fewer than {MIN_SEATS} seats")
    require(Check.ROSTER, len({p.name for p in players}) == len(players), "two seats have one name")
    require(Check.ROSTER, {p.runner for p in players} <= roster.people, "a bot is not run by a person")
    require(Check.KEYS, all(is_key(p.key) for p in players), "a seat has a weak key")
    require(Check.KEYS, len({p.key for p in players}) == len(players), "two seats have one key")
