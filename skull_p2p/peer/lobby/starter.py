"""When the host's computer begins a game."""

from math import inf

from skull_p2p.peer.lobby.reading import Reading
from skull_p2p.peer.part import Core, Part
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Lobby

_MARGIN = 0.25  # for a lobby that took longer on its way than the roster will


class Starter(Part):
    """Waits for `start` or a full table, and then until every guest has had time to read the rules.

    A guest's own computer would wait too, but 1.0.0's would not.
    """

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._readings: dict[bytes, Reading] = {}
        self._full = Stopwatch()
        self._due: float | None = None  # for a `start` that has been typed
        self.is_waiting = False

    def ask(self) -> None:
        """The time is fixed now, so that people who keep arriving can't put it off."""
        self._due = self._due or self._all_read_at()

    def call_off(self) -> None:
        self._due = None
        self._full = Stopwatch()

    def is_time(self, lobby: Lobby, someone_lingers: bool) -> bool:
        """A latecomer must not fill the seat of someone who is about to ask."""
        now = self._outbox.now
        guests = {lobby.players[each.runner - 1].key for each in lobby.players} - {self._key}
        known = guests | {key for key in self._readings if key in self._company}
        self._readings = {key: self._readings.get(key) or Reading() for key in known}
        for key in guests:
            self._readings[key].show(lobby.settings, now)

        seats = len(lobby.players)
        if self._evening.phase is not Phase.LOBBY or seats < MIN_SEATS:
            self.call_off()
        is_full = (
            self._evening.phase is Phase.LOBBY and MIN_SEATS <= lobby.settings.players <= seats
        )
        has_waited = self._full.has_held(is_full, limits.STRAGGLERS, now)
        due = self._due
        if due is None and is_full and (has_waited or not someone_lingers):
            due = self._all_read_at()
        self.is_waiting = due is not None and now < due
        return due is not None and now >= due

    def _all_read_at(self) -> float:
        return max((each.done_at + _MARGIN for each in self._readings.values()), default=-inf)
