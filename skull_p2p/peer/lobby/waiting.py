"""What the player sees between games: the lobby, or else whom or what they wait for."""

from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.lobby.seating import Seating
from skull_p2p.peer.notices import Delay, InLobby, LobbyMoved, NoLobby, Tossing
from skull_p2p.peer.part import Core, Part
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Lobby


class Waiting(Part):
    """Shows each change of the lobby once, and gives up on a host who stays away."""

    def __init__(self, core: Core, guest: Guest, seating: Seating) -> None:
        super().__init__(core)
        self._guest = guest
        self._seating = seating
        self._shown: InLobby | NoLobby | Tossing | None = None
        self._shown_host = core.evening.host
        self._no_lobby = Stopwatch()
        self._no_host = Stopwatch()

    def settle(self) -> None:
        evening, lobby, now = self._evening, self._guest.lobby, self._outbox.now
        is_waiting = evening.phase in (Phase.JOINING, Phase.LOBBY)
        lacks_host = is_waiting and not evening.hosting and evening.host not in self._links
        lacks_lobby = self._no_lobby.has_held(is_waiting and not lobby, limits.NOTICEABLE, now)
        if self._no_host.has_held(lacks_host, limits.HOST_GONE, now):
            self._outbox.exit(Trouble.HOST_GONE)
        elif not is_waiting:
            self._show_game()
        elif lobby:
            self._show_lobby(lobby)
        elif lacks_lobby:
            if lacks_host and isinstance(self._shown, InLobby):
                self._outbox.warn(Trouble.HOST_AWAY)
            self._show(self._delay())

    def _show_game(self) -> None:
        game = self._evening.running
        if not game:
            return
        self._shown_host = game.roster.player(1).key
        if game.started or self._outbox.now < game.opened + limits.NOTICEABLE:
            self._shown = None
        elif game.sync.caught_up:
            missing = map(game.roster.player, game.referee.best.waiting)
            self._show(Tossing(tuple(player.name for player in missing)))
        elif self._outbox.now >= game.opened + limits.CATCH_UP:
            self._show(self._delay())

    def _show_lobby(self, lobby: Lobby) -> None:
        evening = self._evening
        seats = {player.key: seat for seat, player in enumerate(lobby.players, 1)}
        host = self._name_of(evening.host)
        if evening.host != self._shown_host:
            self._shown_host = evening.host
            self._outbox.show(LobbyMoved(host, evening.hosting))
        details, older = self._guest.details, self._guest.older
        notice = InLobby(
            lobby.settings,
            lobby.players,
            seat=seats.get(self._key, 0),
            hosting=evening.hosting,
            waiting_for="" if evening.host in seats else host,
            older=tuple(seat for key, seat in seats.items() if key in older),
            barred=self._seating.barred if evening.hosting else (),
            played_by=self._gossip.played_by(lobby.players),
            waiting=tuple(filter(None, map(self._company.name_of, details.waiting))),
            quiet=bool(details.quiet),
            locked=bool(details.locked),
            starting=bool(details.starting),
        )
        self._show(notice)

    def _delay(self) -> NoLobby:
        host = self._evening.host
        link = self._links.get(host)
        if not link:
            return NoLobby(Delay.CALLING, self._name_of(host))
        if link.news and link.news.playing and not self._evening.running:
            return NoLobby(Delay.GAME_ON, self._name_of(host))
        if link.news and link.news.host != host:
            return NoLobby(Delay.CALLING, self._name_of(link.news.host))
        return NoLobby(Delay.ASKING, self._name_of(host))

    def _name_of(self, key: bytes) -> str:
        lobby = self._guest.lobby
        seated = {player.key: player.name for player in lobby.players} if lobby else {}
        return seated.get(key) or self._company.name_of(key)

    def _show(self, notice: InLobby | NoLobby | Tossing) -> None:
        if notice != self._shown:
            self._shown = notice
            self._outbox.show(notice)
