"""A lobby, as a player sees it. Its seat numbers mean nothing in any game."""

from collections.abc import Sequence
from dataclasses import dataclass

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console.state.seat_view import SeatView
from skull_p2p.peer.notices import InLobby
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire.frames import AUTO, PERSON
from skull_p2p.wire.names import first_hand


@dataclass(kw_only=True)
class LobbySeat(SeatView):
    """A person or a bot in the lobby."""

    is_host: bool
    older: bool  # runs an older version
    same_address: bool  # as another person of the lobby
    level: str  # a bot's, if its runner has said


class LobbyView:
    """Who is seated for the next game, and by which rules."""

    def __init__(self, lobby: InLobby, colours: Sequence[str]) -> None:
        self.settings = lobby.settings
        self.me = lobby.seat  # 0 for a watcher
        self.hosting = lobby.hosting
        self.absent_host = lobby.waiting_for
        self.barred = lobby.barred
        self.waiting = lobby.waiting
        self.starting = lobby.starting
        self.seats = [_seat(lobby, *each) for each in enumerate(colours, 1)]

    @property
    def host(self) -> str:
        return self.absent_host or self.seats[0].name

    @property
    def left_out(self) -> tuple[str, ...]:
        """Who would miss the game if we started it now. Nobody would if we can't start it."""
        return self.waiting if self.hosting and len(self.seats) >= MIN_SEATS else ()

    @property
    def run_by_me(self) -> list[LobbySeat]:
        name = self.seats[self.me - 1].name if self.me else None
        return [seat for seat in self.seats if seat.run_by == name]

    @property
    def one_handed(self) -> list[LobbySeat]:
        """The people who could take a second hand."""
        owners = [seat.owner for seat in self.seats]
        people = [seat for seat in self.seats if not seat.run_by or seat.is_shared]
        return [seat for seat in people if owners.count(seat.owner) == 1]

    @property
    def one_handed_here(self) -> list[LobbySeat]:
        return [s for s in self.one_handed if s.number == self.me or s in self.run_by_me]

    @property
    def suits_second_hands(self) -> bool:
        """Whether just two people sit here, and one of them has only one hand."""
        is_pair = len({seat.owner for seat in self.seats}) == 2
        has_bots = any(seat.is_bot for seat in self.seats)
        return is_pair and not has_bots and not self.waiting and bool(self.one_handed)


def _seat(lobby: InLobby, number: int, colour: str) -> LobbySeat:
    player = lobby.players[number - 1]
    run_by = ""
    if player.runner != number:
        run_by = lobby.players[player.runner - 1].name
    played_by = lobby.played_by[number - 1] if lobby.played_by else ""
    return LobbySeat(
        number,
        player.name,
        player.key,
        run_by,
        first_hand(lobby.players, number),
        colour,
        is_host=number == 1 and not lobby.waiting_for,
        older=number in lobby.older,
        same_address=number in lobby.same_address,
        is_shared=bool(run_by) and played_by in (PERSON, AUTO),
        level=played_by if played_by in LEVELS else "",
    )
