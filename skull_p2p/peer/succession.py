"""Who the host is. Nobody is elected: everyone applies one rule to what they know and can reach."""

from skull_p2p.peer.company import Company
from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.game import Game
from skull_p2p.peer.links import Link, Links
from skull_p2p.peer.stopwatch import Stopwatch
from skull_p2p.wire import limits


class Succession:
    """Keeps the host: seat 1 in a game of ours, and otherwise the first of the company in reach."""

    def __init__(self, outbox: Outbox, links: Links, company: Company, key: bytes) -> None:
        self._outbox = outbox
        self._links = links
        self._company = company
        self._key = key
        self._hand_over = Stopwatch()
        self.host = company.first_host

    def settle(self, game: Game | None) -> None:
        has_seat = game is not None and game.seated and not game.ended
        for link in self._links:
            if link.news and link.key in self._company:
                self._company.hear(link.news, may_move=not has_seat)
        if game and has_seat:
            self.host = game.roster.player(1).key
        else:
            self.host = self._first_in_reach(game)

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
        return self._company.includes_us if key == self._key else key in self._links

    def _plays_latest_game(self, link: Link) -> bool:
        news, latest = link.news, self._company.latest
        if not news or not latest or link.key not in self._company:
            return False
        return bool(news.seated) and news.roster == latest.roster

    def _holds_latest_game(self, key: bytes, ours: Game | None) -> bool:
        latest, link = self._company.latest, self._links.get(key)
        assert latest
        if link:
            return not link.beat or link.is_in(latest.game)
        return ours is not None and ours.referee.game == latest.game
