"""Who the host is. Nobody is elected: everyone applies one rule to what they know and can reach."""

from skull_p2p.peer.company import Company
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.game import Game
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.wire import limits
from skull_p2p.wire.frames import BLANK_BEAT, News


class Succession:
    """Keeps the host: seat 1 in a game of ours, and otherwise the first of the company in reach."""

    def __init__(self, outbox: Outbox, links: Links, company: Company, key: bytes) -> None:
        self._outbox = outbox
        self._links = links
        self._company = company
        self._key = key
        self._hand_over = Stopwatch()
        self._gone_on = Stopwatch()
        self.host = company.first_host

    def settle(self, game: Game | None) -> None:
        has_seat = game is not None and game.seated and not game.ended
        for link in self._links:
            if link.news and self._company.is_believed(link.key):
                self._company.hear(link.news, may_move=not has_seat)
        if game and has_seat:
            self.host = game.roster.player(1).key
        else:
            self.host = self._older_player_ahead(game) or self._first_in_reach(game)

    def _older_player_ahead(self, game: Game | None) -> bytes | None:
        """1.0.0 sends no news. Only its heartbeat shows that it has gone on to another game."""
        latest = self._company.latest
        ours = game.referee.game if game else None
        ahead = [
            link.key
            for link in map(self._links.get, latest.people if latest else ())
            if link and link.beat and not link.hears(News)
            if link.beat.game not in (ours, BLANK_BEAT.game)
            if not self._company.is_known_game(link.beat.game)
        ]
        # Until then it may be a toss that has just broken off, or one that news will tell of.
        has_waited = self._gone_on.has_held(bool(ahead), limits.LEFT_BEHIND, self._outbox.now)
        return ahead[0] if has_waited else None

    def _first_in_reach(self, game: Game | None) -> bytes:
        in_reach = [key for key in self._company.order if self._is_in_reach(key)]
        if any(map(self._plays_latest_game, self._links)):
            # Someone who has gone on from a game that is still played can't show it to anyone.
            in_reach = [key for key in in_reach if self._holds_latest_game(key, game)]
        if not in_reach:
            return self.host
        # When the host goes, whoever is next in line may be a moment from being linked.
        passed_over = self._company.ahead_of(in_reach[0])
        is_hasty = self.host in passed_over[:-1] and self.host not in self._links
        has_waited = self._hand_over.has_held(is_hasty, limits.HAND_OVER, self._outbox.now)
        if is_hasty and not has_waited:
            return self.host
        return in_reach[0]

    def _is_in_reach(self, key: bytes) -> bool:
        if key == self._key:
            return self._company.includes_us
        return key in self._links and self._company.is_believed(key)

    def _plays_latest_game(self, link: Link) -> bool:
        news, latest = link.news, self._company.latest
        if not news or not latest or not self._company.is_believed(link.key):
            return False
        return bool(news.seated) and news.roster == latest.roster

    def _holds_latest_game(self, key: bytes, ours: Game | None) -> bool:
        latest, link = self._company.latest, self._links.get(key)
        assert latest
        if link:
            return not link.beat or link.is_in(latest.game)
        return ours is not None and ours.referee.game == latest.game
