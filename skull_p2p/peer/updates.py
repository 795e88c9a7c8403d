"""Keeping each link up to date with the evening: our news, and the notes that still stand."""

from skull_p2p.peer.links import Link
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.lobby.requests import Requests
from skull_p2p.peer.part import Core, Part
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.frames import AUTO, News, SeatPlayer


class Updates(Part):
    """Remembers what each link has been told, and sends what has changed."""

    def __init__(self, core: Core, application: Application, requests: Requests) -> None:
        super().__init__(core)
        self._application = application
        self._requests = requests
        self._news_sent: dict[Link, News | None] = {}
        self._notes_sent: dict[Link, object] = {}

    def tell_hands(self) -> None:
        game = self._evening.current
        played_by = {key: bot.level for key, bot in self._application.bots.items()}
        if game:
            played_by |= {game.roster.player(seat).key: AUTO for seat in game.on_auto}
        self._gossip.tell_hands(tuple(SeatPlayer(*each) for each in played_by.items()))

    def send_news(self) -> None:
        news = self._news()
        listeners = [link for link in self._links if link.hears(News)]
        if news:
            stale = [link for link in listeners if self._news_sent.get(link) != news]
            self._links.send(news, *stale)
        self._news_sent = dict.fromkeys(listeners, news)

    def send_notes(self) -> None:
        """A note is ignored until its author is known, so it follows whatever introduces people."""
        game, sent = self._evening.game, {}
        known = self._company.order, game and game.referee.game
        for link in self._links:
            sent[link] = link.role, known, self._requests.standing.get(link)
            if self._notes_sent.get(link) != sent[link]:
                self._gossip.send_standing(link)
        self._notes_sent = dict(sent)

    def _news(self) -> News | None:
        evening, company = self._evening, self._company
        if not company.latest:
            return None
        game = evening.running
        if game and game.roster != company.latest.roster:
            game = None
        newcomers = [link.key for link in self._requests.standing if link.key not in company]
        return News(
            company.latest.number,
            company.latest.roster,
            playing=int(game is not None),
            seated=int(game is not None and game.seated),
            host=evening.host,
            asking=int(evening.is_asking),
            company=company.others,
            applicants=() if evening.hosting else tuple(newcomers[:MAX_SEATS]),
        )
