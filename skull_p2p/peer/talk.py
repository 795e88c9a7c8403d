"""Table talk."""

from skull_p2p.peer.audience import Audience
from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.notices import Said
from skull_p2p.peer.part import Core, Part
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Chat
from skull_p2p.wire.names import CHAT_LENGTH, clean


class Talk(Part):
    """Says our lines, and shows those of the people at the table and of its onlookers."""

    def __init__(self, core: Core, guest: Guest, audience: Audience) -> None:
        super().__init__(core)
        self._guest = guest
        self._audience = audience
        self._onlookers_lines = limits.onlookers_allowance()

    def say(self, text: str) -> None:
        line = clean(text, 2 * CHAT_LENGTH)
        said = self._said_by(self._key, line)
        if not said:
            raise CommandRefused(Trouble.ONLY_PLAYERS_TALK)
        if not 0 < len(line) <= CHAT_LENGTH:
            raise CommandRefused(Trouble.BAD_TEXT)
        self._gossip.check_pace()
        self._gossip.say(line)
        self._outbox.show(said)

    def hear(self, link: Link, chat: Chat) -> None:
        said = self._said_by(chat.key, clean(chat.text))
        if not said or not (said.seat or self._onlookers_lines.take(self._outbox.now)):
            return
        if self._gossip.accept(chat, link):
            if said.text:
                self._outbox.show(said)
        elif not said.seat:
            self._onlookers_lines.give_back()

    def _said_by(self, key: bytes, text: str) -> Said | None:
        """The speaker's seat is that of the table on our screen, if they have one there."""
        evening, lobby = self._evening, self._guest.lobby
        tables = [evening.game.roster.players] if evening.game else []
        if lobby and evening.phase is Phase.LOBBY:
            tables.insert(0, lobby.players)
        elif lobby and not evening.running:
            tables.append(lobby.players)
        for players in tables:
            for seat, player in enumerate(players, 1):
                if player.key == key and player.runner == seat:
                    return Said(seat, player.name, text)
        onlooker = self._audience.speaker(key)
        return Said(0, onlooker.name, text) if onlooker else None
