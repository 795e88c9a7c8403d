"""Table talk."""

from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.evening import Evening
from skull_p2p.peer.gossip import Gossip
from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.guest import Guest
from skull_p2p.peer.notices import Said
from skull_p2p.peer.routing import Phase
from skull_p2p.peer.troubles import CommandRefused, Trouble
from skull_p2p.wire.frames import Chat
from skull_p2p.wire.names import CHAT_LENGTH, clean


class Talk:
    """Says our lines and shows those of the people at the table."""

    def __init__(
        self, outbox: Outbox, gossip: Gossip, evening: Evening, guest: Guest, key: bytes
    ) -> None:
        self._outbox = outbox
        self._gossip = gossip
        self._evening = evening
        self._guest = guest
        self._key = key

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
        if said and self._gossip.accept(chat, link) and said.text:
            self._outbox.show(said)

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
        return None
