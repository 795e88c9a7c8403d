"""The saved seat, format 4. It holds `Settings` and `Bar` whole, so a new field in either needs a new format.

Format 3 lacks the last field, so its match counts from the evening's first game.
Formats 1 and 2 hold no list of members, so one is made from the roster's people.
Format 1 also lacks the last field of format 2, and none of its bots is a person.
"""

from pathlib import Path
from typing import Any

from skull_p2p.ledger.encoding import (
    BYTES16,
    BYTES32,
    FLAG,
    Malformed,
    Reader,
    array,
    binary,
    fields,
    integer,
    pack,
    text,
    unpack,
)
from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.seat import Membership, OwnBot, OwnSeat, Password
from skull_p2p.wire.frames import NO_GAME, Bar, Member, TableNote, Win
from skull_p2p.wire.limits import MAX_WINS
from skull_p2p.wire.score import Score
from skull_p2p.wire.settings import Door, Settings, Watchers

FORMAT = 4
_MAX_BYTES = 64 * 1024


def _settings(*items: Any) -> Settings:
    settings = Settings(*items)
    return settings._replace(watchers=Watchers(settings.watchers), door=Door(settings.door))


def _items(*readers: Reader[Any]) -> Reader[tuple[Any, ...]]:
    return fields(lambda *items: items, *readers)


_MS = integer(0, 3_600_000)
_NAME = text(96)
_BOTS = array(fields(OwnBot, _NAME, BYTES32, text(16)), 12)
_SECRETS = (BYTES32, BYTES32, BYTES32, _BOTS)  # the game, the key, the seed and the bots
_OF_A_GAME = (
    BYTES16,
    text(96, 1),
    FLAG,
    FLAG,
    _MS,
    FLAG,
    integer(0, 12),
    integer(0, 2),
    FLAG,
    _MS,
    text(16),
)
_OLD_SETTINGS = fields(_settings, *_OF_A_GAME)
_SETTINGS = fields(_settings, *_OF_A_GAME, integer(0, 2), binary(0, 16), integer(0, 20))
_MEMBERS = array(fields(Member, BYTES32, _NAME, FLAG, integer()))
_BARS = array(fields(Bar, BYTES32, _NAME, text(15), BYTES32))
_TABLE = _items(BYTES32, integer(), _SETTINGS, BYTES32, integer(), _MEMBERS, _BARS)
_WINS = array(fields(Win, BYTES32, BYTES32, _NAME))
_PASSWORD = fields(Password, text(256), binary(0, 16))
_FORMAT_1 = _items(*_SECRETS, _OLD_SETTINGS, text(256))
_FORMAT_4 = _items(*_SECRETS, _SETTINGS, _TABLE, _WINS, _PASSWORD, _NAME, BYTES32)


def encode_seat(own: OwnSeat) -> bytes:
    table, password, score = own.membership.table, own.membership.password, own.membership.score
    bots = [(bot.name, bot.secret, bot.level) for bot in own.bots]
    members = [(each.key, each.name, each.played, each.seen) for each in table.members]
    kept = [
        table.key,
        table.serial,
        table.settings,
        table.set_by,
        table.set_at,
        members,
        table.bars,
    ]
    secrets = [own.game, own.secret, own.seed, bots]
    membership = [kept, score.wins[-MAX_WINS:], (password.text, password.lock)]
    return pack(
        ["seat", FORMAT, *secrets, own.settings, *membership, own.first_name, score.match_after]
    )


def read_seat(path: Path, roster: Roster) -> OwnSeat:
    """`roster` is that of the seat's game. Raises `OSError` or `Malformed`."""
    with path.open("rb") as file:
        value = unpack(file.read(_MAX_BYTES))
    match value:
        case ("seat", 1, *items):
            return _from_before_members(_FORMAT_1(tuple(items)), roster, quiet=0)
        case ("seat", 2, *items, quiet):
            return _from_before_members(_FORMAT_1(tuple(items)), roster, FLAG(quiet))
        case ("seat", 3, *items):
            return _from_items(_FORMAT_4((*items, NO_GAME)))
        case ("seat", 4, *items):
            return _from_items(_FORMAT_4(tuple(items)))
    raise Malformed("it is not a saved seat that this version knows")


def _from_items(items: tuple[Any, ...]) -> OwnSeat:
    game, secret, seed, bots, settings, kept, wins, password, name, match_after = items
    membership = Membership(TableNote(*kept), password, Score(wins, match_after))
    return OwnSeat(game, secret, seed, bots, settings, membership, name)


def _from_before_members(items: tuple[Any, ...], roster: Roster, quiet: int) -> OwnSeat:
    game, secret, seed, bots, settings, password = items
    if quiet and settings.watchers:
        settings = settings._replace(watchers=Watchers.QUIET)
    # Every seat of the game must come to the same lock, and the table's id is at hand for all.
    settings = settings._replace(lock=settings.table if password else b"")
    people = [roster.player(seat) for seat in sorted(roster.people)]
    members = tuple(Member(person.key, person.name, played=1) for person in people)
    table = TableNote(members[0].key, 0, settings, members=members)
    membership = Membership(table, Password(password, settings.lock))
    return OwnSeat(game, secret, seed, bots, settings, membership)
