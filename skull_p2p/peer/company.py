"""Who has sat at this table tonight, and which game was the latest.

Everyone who knows the same latest game and the same company puts them in the same order, and the
next lobby is with the first who can be reached. So agreeing on these two is what keeps one lobby.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from skull_p2p.ledger.checks import Refusal
from skull_p2p.ledger.encoding import MAX_INT
from skull_p2p.ledger.roster import Roster, check_roster
from skull_p2p.wire import limits
from skull_p2p.wire.frames import News
from skull_p2p.wire.names import name_problem

_REMEMBERED_GAMES = 64


@dataclass(frozen=True)
class Numbered:
    """A game that got past its toss, with its place in the evening."""

    number: int
    roster: Roster

    @cached_property
    def game(self) -> bytes:
        return self.roster.game

    @property
    def rank(self) -> tuple[int, bytes]:
        """The halves of a split table may each play a game with one number. The id decides."""
        return self.number, self.game

    @cached_property
    def people(self) -> list[bytes]:
        return [self.roster.player(seat).key for seat in sorted(self.roster.people)]


class Company:
    """The people of the evening, in the order in which they would host."""

    def __init__(self, key: bytes, first_host: bytes) -> None:
        """`first_host` is the key at which we came in: our own, if we opened the table."""
        self._key = key
        self.first_host = first_host
        self.includes_us = key == first_host  # we opened the table, or have played at it
        self._names: dict[bytes, str] = {}  # everyone, oldest first; a name is empty if unknown
        self._hearsay: dict[bytes, None] = {}  # those of them in no roster that we have held
        self._numbers: dict[bytes, int] = {}  # of the last few games that we know of
        self._shunned: set[bytes] = set()  # those of them whom a host has kicked
        self.latest: Numbered | None = None
        self.order = [first_host]

    def __contains__(self, key: bytes) -> bool:
        return self.has_sat(key) or key == self.first_host

    @property
    def others(self) -> tuple[bytes, ...]:
        """Those who were not in the latest game."""
        latest = self.latest.people if self.latest else []
        return tuple(sorted(self._names.keys() - latest))

    def has_sat(self, key: bytes) -> bool:
        return key in self._names

    def is_believed(self, key: bytes) -> bool:
        return key in self and key not in self._shunned

    def shun(self, key: bytes) -> None:
        self._shunned = {each for each in (*self._shunned, key) if self.has_sat(each)}

    def welcome_back(self, keys: Iterable[bytes]) -> None:
        self._shunned.difference_update(keys)

    def is_known_game(self, game: bytes) -> bool:
        return game in self._numbers

    def name_of(self, key: bytes) -> str:
        return self._names.get(key, "")

    def hand_to(self, key: bytes) -> None:
        """The first lobby has a new host, and it is as if they had opened the table."""
        self.first_host = key
        self.includes_us = key == self._key
        self.order = [key]

    def ahead_of(self, key: bytes) -> list[bytes]:
        if key not in self.order:
            return self.order
        return self.order[: self.order.index(key)]

    def add_game(self, roster: Roster) -> None:
        """We play or watch this game, and its toss is done."""
        following = min(self.latest.number + 1, MAX_INT) if self.latest else 1
        game = Numbered(self._numbers.get(roster.game, following), roster)
        self._note_number(game)
        self.includes_us |= self._key in game.people
        for key in game.people:
            self._hearsay.pop(key, None)
            self._names[key] = self._names.pop(key, "")
        # It may be an earlier game, or the other half's, that someone is still playing.
        self._adopt(self.latest if self.latest and self.latest.rank > game.rank else game)

    def hear(self, news: News, may_move: bool) -> None:
        """Believe what one of the company says. A later game counts only if we `may_move`."""
        if self.latest and news.roster.table != self.latest.roster.table:
            return
        theirs = Numbered(news.number, news.roster)
        self._meet([*theirs.people, *news.company])
        if may_move and self.latest and theirs.rank < self.latest.rank:
            self._note_number(theirs)
        if self.is_later(news) and may_move and _is_sound(news.roster):
            self._adopt(theirs)
        elif self.latest and self.latest.roster == news.roster and self._is_ahead(theirs):
            # Someone who came late, or has restarted, counted too few games.
            self._adopt(theirs)

    def is_later(self, news: News) -> bool:
        """Whether `news` tells of another game than our latest, and a later one."""
        if self.latest and self.latest.roster == news.roster:
            return False
        return self._is_ahead(Numbered(news.number, news.roster))

    def _is_ahead(self, game: Numbered) -> bool:
        rank = self.latest.rank if self.latest else (0, b"")
        ours, _ = rank
        # The limit keeps a liar from using up the numbers. A newcomer has no count to go by.
        is_in_range = game.number <= ours + limits.MAX_SKIPPED_GAMES or not self.includes_us
        return game.rank > rank and is_in_range

    def _note_number(self, game: Numbered) -> None:
        self._numbers[game.game] = game.number
        if len(self._numbers) > _REMEMBERED_GAMES:
            del self._numbers[next(iter(self._numbers))]

    def _meet(self, keys: list[bytes]) -> None:
        room = limits.MAX_COMPANY - len(self.others)
        unknown = [key for key in dict.fromkeys(keys) if key not in self._names]
        for key in unknown[:room]:
            self._names[key] = ""
            self._hearsay[key] = None
        if unknown:
            self._put_in_order()

    def _adopt(self, game: Numbered) -> None:
        if not self.latest or self.latest.roster != game.roster:
            self.welcome_back(game.people)
        self.latest = game
        self.includes_us |= self._key in game.people
        self._note_number(game)
        for seat in game.roster.people:
            player = game.roster.player(seat)
            if player.key not in self._names:
                self._hearsay[player.key] = None
            self._names[player.key] = player.name
        # Made-up keys can push out only each other.
        forgettable = [key for key in (*self._hearsay, *self._names) if key not in game.people]
        while len(self.others) > limits.MAX_COMPANY:
            key = forgettable.pop(0)
            self._names.pop(key, None)
            self._hearsay.pop(key, None)
        self._put_in_order()

    def _put_in_order(self) -> None:
        if self.latest:
            self.order = list(dict.fromkeys([*self.latest.people, *self.others, self.first_host]))


def _is_sound(roster: Roster) -> bool:
    try:
        check_roster(roster)
    except Refusal:
        return False
    return not any(name_problem(player.name) for player in roster.players)
