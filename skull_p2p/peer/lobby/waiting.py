"""What the player is told of the table: the lobby or what is waited for, the host, and the links."""

import re
from dataclasses import dataclass

from skull_p2p import __version__
from skull_p2p.peer import notices
from skull_p2p.peer.link_policy import LinkPolicy
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.notices import Delay, InLobby, NoLobby, Tossing
from skull_p2p.peer.routing import EveningPhase
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.peer.table.part import Part
from skull_p2p.peer.troubles import Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import NO_GAME, TableNote


@dataclass
class Waiting(Part):
    """Shows each change once, and gives up on a host who stays away if nobody can take over."""

    _guest: Guest
    _policy: LinkPolicy

    def __post_init__(self) -> None:
        self._shown: InLobby | NoLobby | Tossing | None = None
        self._shown_host: bytes | None = None
        self._shown_lock: bytes | None = None
        self._announcements = limits.announcement_allowance()
        self._unlinked_since: dict[bytes, float] = {}
        self._no_lobby = Stopwatch()
        self._no_host = Stopwatch()

    def settle(self) -> None:
        evening, lobby, now = self._evening, self._guest.lobby, self._outbox.now
        succession = self._succession
        if self._members.includes_us:
            self._show_changes()
        is_waiting = evening.phase in (EveningPhase.JOINING, EveningPhase.LOBBY)
        lacks_host = is_waiting and not succession.hosting and succession.host not in self._links
        lacks_lobby = self._no_lobby.has_held(is_waiting and not lobby, limits.NOTICEABLE, now)
        is_closed = succession.has_quit and not any(self._links)
        patience = 2 * limits.HAND_OVER if is_closed else limits.HOST_GONE
        if self._no_host.has_held(lacks_host, patience, now):
            was_inside = is_closed and self._members.includes_us
            evening.end(Trouble.CLOSED if was_inside else Trouble.HOST_GONE)
        elif not is_waiting:
            self._show_game()
        elif lobby:
            self._show(self._in_lobby(lobby))
        elif lacks_lobby or self._guest.is_knocking:
            if lacks_host and not succession.has_quit and isinstance(self._shown, InLobby):
                self._outbox.warn(Trouble.HOST_AWAY)
            self._show(self._delay())
        self._show_missing_links()

    def _show_changes(self) -> None:
        host, lock = self._succession.host, self._members.settings.lock
        if self._shown_host is None:
            self._shown_host, self._shown_lock = host, lock
            if self._members.password.text and not self._members.password.lock:
                self._outbox.warn(Trouble.PASSWORD_UNTESTED)
        if host != self._shown_host and self._announcements.take(self._outbox.now):
            self._shown_host = host
            self._outbox.show(notices.LobbyMoved(self._members.name_of(host), host == self._key))
        if lock != self._shown_lock and self._announcements.take(self._outbox.now):
            self._shown_lock = lock
            self._outbox.show(notices.PasswordChanged(bool(lock)))

    def _show_game(self) -> None:
        game = self._evening.running
        if not game:
            return
        if game.started or self._outbox.now < game.opened + limits.NOTICEABLE:
            self._shown = None
        elif game.sync.caught_up:
            missing = map(game.roster.player, game.referee.best.waiting)
            self._show(Tossing(tuple(player.name for player in missing)))
        elif self._outbox.now >= game.opened + limits.CATCH_UP:
            self._show(self._delay())

    def _in_lobby(self, lobby: TableNote) -> InLobby:
        host, hosting = self._succession.host, self._succession.hosting
        seats = {player.key: seat for seat, player in enumerate(lobby.players, 1)}
        seated = [member for member in lobby.members if member.key in seats]
        older = [each for each in seated if _numbers(each.release) < _numbers(__version__)]
        # We go by our own links too, since a host need not own up to the others at their computer.
        sharing = self._links.at_one_address(seats)
        sharing.update(each.key for each in seated if each.shares_address)
        return InLobby(
            lobby.settings,
            lobby.players,
            seat=seats.get(self._key, 0),
            hosting=hosting,
            waiting_for="" if host in seats else self._members.name_of(host) or "Someone",
            older=tuple(sorted(seats[each.key] for each in older)),
            barred=tuple(dict.fromkeys(bar.name for bar in lobby.bars if bar.name and hosting)),
            played_by=self._gossip.played_by(lobby.players),
            waiting=tuple(each.name for each in lobby.members if each.is_awaited),
            same_address=tuple(sorted(seats[key] for key in sharing)),
            starting=lobby.starting,
        )

    def _delay(self) -> NoLobby:
        host, table = self._succession.host, self._members.table
        link, name = self._links.get(host), self._members.name_of(host)
        if self._guest.is_knocking:
            return NoLobby(Delay.KNOCKING, name)
        if not self._succession.hosting and not (link and (not link.me or link.me.host == host)):
            return NoLobby(Delay.CALLING, name)
        if table.key == host and table.game != NO_GAME and not self._evening.running:
            return NoLobby(Delay.GAME_ON, name)
        return NoLobby(Delay.ASKING, name)

    def _show_missing_links(self) -> None:
        """Name those to whom we lack a promised link, or a host could keep two guests apart unnoticed."""
        game, lobby, now = self._evening.running, self._guest.lobby, self._outbox.now
        if game and not game.started:
            return  # whoever is missing from a toss is simply waited for
        people = []
        if game and game.seated:
            people = [game.roster.player(s) for s in game.presence.expected - game.presence.away]
        elif lobby and lobby.roster.seat_of(self._key):
            people = [lobby.roster.player(seat) for seat in lobby.roster.people]
        promised = [each for each in people if self._policy.is_direct and each.key != self._key]
        unlinked = [each for each in promised if each.key not in self._links]
        since = self._unlinked_since
        self._unlinked_since = since = {each.key: since.get(each.key, now) for each in unlinked}
        names = sorted(each.name for each in unlinked if now >= since[each.key] + limits.INDIRECT)
        self._outbox.show_changed(notices.Indirect(tuple(names)), at_first=notices.Indirect(()))

    def _show(self, notice: InLobby | NoLobby | Tossing) -> None:
        if notice != self._shown:
            self._shown = notice
            self._outbox.show(notice)


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall("[0-9]+", release)[:3]]
