"""Who is here besides the players, who has gone on to the next lobby, and what everyone says."""

from collections import deque
from dataclasses import dataclass

from skull_p2p.peer.game.game import Game
from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.notices import Arrived, GoneOn, Said, Unseated, Visitor
from skull_p2p.peer.routing import EveningPhase
from skull_p2p.peer.table.part import Part
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Chat, TableNote, Wish
from skull_p2p.wire.names import CHAT_LENGTH, clean, is_name
from skull_p2p.wire.settings import Watchers

_REMEMBERED = 256


@dataclass
class Talk(Part):
    """Says our lines, shows those of the players and the watchers, and announces the watchers."""

    _guest: Guest

    def __post_init__(self) -> None:
        self._watchers_lines = limits.watching_allowance()
        self._arrivals = limits.watching_allowance()
        self._announced: deque[tuple[bytes, object]] = deque(maxlen=_REMEMBERED)

    def say(self, text: str) -> None:
        line = clean(text, 2 * CHAT_LENGTH)
        said = self._said_by(self._key, line)
        if not said:
            raise TroubleError(Trouble.ONLY_PLAYERS_TALK)
        if not 0 < len(line) <= CHAT_LENGTH:
            raise TroubleError(Trouble.BAD_TEXT)
        self._gossip.check_pace()
        self._gossip.publish(Chat(self._key, 0, line))
        self._outbox.show(said)

    def hear(self, link: Link, chat: Chat) -> None:
        said = self._said_by(chat.key, clean(chat.text))
        if not said or not (said.seat or self._watchers_lines.take(self._outbox.now)):
            return
        if self._gossip.accept(chat, link):
            if said.text:
                self._outbox.show(said)
        elif not said.seat:
            self._watchers_lines.give_back()

    def settle(self) -> None:
        game, phase, lobby = self._evening.current, self._evening.phase, self._guest.lobby
        visitors = [each for each in self._visitors() if each.key != self._key]
        if phase is EveningPhase.LOBBY:
            watchers = tuple(each for each in visitors if not each.for_a_seat)
            self._announce(watchers, b"")
            unseated = self._unseated(lobby, watchers) if lobby else Unseated(watchers)
            self._outbox.show_changed(unseated, at_first=Unseated())
        elif game and game.is_on_screen:
            if phase is EveningPhase.WATCHING and self._evening.wish is Wish.SEAT:
                us = Arrived(self._guest.name, for_a_seat=True, is_us=True)
                self._tell_once(self._key, game.referee.game, us)
            watchers = tuple(each for each in visitors if each.key not in game.sync.people)
            self._announce(watchers, game.referee.game)
            self._outbox.show_changed(Unseated(watchers), at_first=Unseated())
            self._tell_who_has_gone_on(game)

    def _visitors(self) -> list[Visitor]:
        """The members who ask the host for a place."""
        return [
            Visitor(member.key, member.name, member.wish is Wish.SEAT)
            for member in self._members.table.members
            if member.name and member.wish in (Wish.SEAT, Wish.WATCH)
        ]

    def _unseated(self, lobby: TableNote, watchers: tuple[Visitor, ...]) -> Unseated:
        """Whoever is linked to us hears the table, so each of them is on the screen somewhere."""
        seated = [lobby.roster.player(seat) for seat in lobby.roster.people]
        placed = {self._key, *(each.key for each in seated), *(each.key for each in watchers)}
        listening, others = [], []
        for member in lobby.members:
            visitor = Visitor(member.key, member.name or "Someone", for_a_seat=False)
            if member.key in placed:
                continue
            if member.key in self._links and not member.is_awaited:
                listening.append(visitor)
            else:
                others.append(visitor)
        return Unseated(watchers, tuple(listening), tuple(others))

    def _said_by(self, key: bytes, text: str) -> Said | None:
        """The speaker's seat is that of the table on our screen, if they have one there."""
        evening = self._evening
        tables = [evening.game.roster.players] if evening.game else []
        if evening.phase is EveningPhase.LOBBY:
            tables.insert(0, self._members.table.players)
        if not evening.running and key not in self._members:
            return None
        for players in tables:
            for seat, player in enumerate(players, 1):
                if player.key == key and player.runner == seat and is_name(player.name):
                    return Said(seat, player.name, text, key)
        watcher = next((each for each in self._visitors() if each.key == key), None)
        if watcher and evening.settings.watchers is Watchers.YES:
            return Said(0, watcher.name, text, key)
        return None

    def _announce(self, watchers: tuple[Visitor, ...], game: bytes) -> None:
        for each in watchers:
            # A watcher is announced once in the evening, and a latecomer once for each game.
            occasion = game if each.for_a_seat else b""
            is_new = (each.key, occasion) not in self._announced
            if is_new and self._arrivals.take(self._outbox.now):
                self._tell_once(each.key, occasion, Arrived(each.name, each.for_a_seat))

    def _tell_who_has_gone_on(self, game: Game) -> None:
        for key, seat in game.sync.people.items():
            # Their own word counts before the host's.
            link = self._links.get(key)
            said = link.me if link else self._members.table.member(key)
            is_free = game.ended or seat not in game.log.position.voters
            if key != self._key and is_free and said and said.wish in (Wish.SEAT, Wish.GONE):
                gone_on = GoneOn(seat, game.roster.player(seat).name, said.wish is Wish.GONE)
                self._tell_once(key, (game.referee.game, said.wish), gone_on)

    def _tell_once(self, key: bytes, occasion: object, notice: Arrived | GoneOn) -> None:
        if (key, occasion) not in self._announced:
            self._announced.append((key, occasion))
            self._outbox.show(notice)
