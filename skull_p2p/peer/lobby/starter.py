"""When the host's computer begins a game."""

from math import inf

from skull_p2p.ledger.roster import Roster
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.lobby.reading import Reading
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Starting, TableNote

_MARGIN = 0.25  # for a lobby that took longer on its way than the roster will


class Starter:
    """Waits for `start` or a full table, and then until every guest has had time to read the rules.

    Starting a game is the host's yes to everyone in it. So where a person hosts, no game starts with
    a seat that they have had no time to see.
    """

    def __init__(self, key: bytes, outbox: Outbox, attended: bool) -> None:
        self._key = key
        self._outbox = outbox
        self._attended = attended
        self._readings: dict[bytes, Reading] = {}
        self._shown_since: dict[bytes, float] = {}  # for each seat that is new to the host's player
        self._full = Stopwatch()
        self._asked_at: float | None = None  # when `start` was typed
        self._due = inf
        self.starting = Starting.NO

    def ask(self) -> None:
        """The time is fixed now, so that people who keep arriving can't put it off."""
        if self._asked_at is None:
            self._asked_at, self._due = self._outbox.now, self._all_read_at()

    def call_off(self) -> None:
        self._asked_at, self._due = None, inf
        self._full = Stopwatch()

    def is_time(self, lobby: TableNote, last_game: Roster | None, someone_lingers: bool) -> bool:
        """Whether to start now. A new seat that the host's player had not seen when typing `start` calls that off."""
        now, seats, planned = self._outbox.now, len(lobby.players), lobby.settings.players
        self._note_what_is_shown(lobby, last_game)
        newest = max(self._shown_since.values(), default=-inf)
        if seats < MIN_SEATS or (self._asked_at is not None and newest > self._asked_at):
            self.call_off()
        is_full = MIN_SEATS <= planned <= seats
        is_odd = seats > planned or any(member.shares_address for member in lobby.members)
        needs_enter = is_full and is_odd and self._attended
        # A latecomer must not fill the seat of someone who is about to ask.
        has_waited = self._full.has_held(is_full, limits.STRAGGLERS, now)
        due = self._due
        if is_full and not needs_enter and (has_waited or not someone_lingers):
            due = min(due, max(self._all_read_at(), newest + limits.READING))
        self.starting = Starting.ON_ENTER if needs_enter else Starting.NO
        if now < due < inf:
            self.starting = Starting.SOON
        return now >= due

    def _note_what_is_shown(self, lobby: TableNote, last_game: Roster | None) -> None:
        now, players = self._outbox.now, lobby.players
        theirs = [each for each in players if players[each.runner - 1].key != self._key]
        guests = {players[each.runner - 1].key for each in theirs}
        known = guests | {each.key for each in lobby.members if each.key in self._readings}
        self._readings = {key: self._readings.get(key) or Reading() for key in known}
        for key in guests:
            self._readings[key].show(lobby.settings, now)
        if self._attended:
            new = [each.key for each in theirs if not (last_game and last_game.seat_of(each.key))]
            self._shown_since = {key: self._shown_since.get(key, now) for key in new}

    def _all_read_at(self) -> float:
        return max((each.done_at + _MARGIN for each in self._readings.values()), default=-inf)
