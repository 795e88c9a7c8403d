"""A lobby, as a player sees it. Its seat numbers mean nothing in any game."""

from dataclasses import dataclass

from skull_p2p.bots.bot import LEVELS
from skull_p2p.peer.notices import InLobby
from skull_p2p.wire.frames import AUTO, PERSON


@dataclass(frozen=True)
class LobbySeat:
    """A person or a bot in the lobby."""

    number: int
    name: str
    key: bytes
    run_by: str  # empty for a person
    is_host: bool
    older: bool  # runs an older version
    same_address: bool  # as another person of the lobby
    is_shared: bool  # a person plays it, on its runner's computer
    level: str  # a bot's, if its runner has said


class LobbyView:
    """Who is seated for the next game, and by which rules."""

    def __init__(self, lobby: InLobby) -> None:
        self.settings = lobby.settings
        self.me = lobby.seat  # 0 for a watcher
        self.hosting = lobby.hosting
        self.absent_host = lobby.waiting_for
        self.barred = lobby.barred
        self.waiting = lobby.waiting
        self.starting = lobby.starting
        self.seats = [_seat(lobby, number) for number in range(1, len(lobby.players) + 1)]

    @property
    def host(self) -> str:
        return self.absent_host or self.seats[0].name

    @property
    def run_by_me(self) -> list[LobbySeat]:
        name = self.seats[self.me - 1].name if self.me else None
        return [seat for seat in self.seats if seat.run_by == name]


def _seat(lobby: InLobby, number: int) -> LobbySeat:
    player = lobby.players[number - 1]
    run_by = ""
    if player.runner != number:
        run_by = lobby.players[player.runner - 1].name
    is_host = number == 1 and not lobby.waiting_for
    played_by = lobby.played_by[number - 1] if lobby.played_by else ""
    return LobbySeat(
        number,
        player.name,
        player.key,
        run_by,
        is_host,
        older=number in lobby.older,
        same_address=number in lobby.same_address,
        is_shared=bool(run_by) and played_by in (PERSON, AUTO),
        level=played_by if played_by in LEVELS else "",
    )
