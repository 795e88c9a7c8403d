"""Whether anyone is still in an unfinished game, going by what the links say of themselves."""

from skull_p2p.peer.company import Company
from skull_p2p.peer.game.game import Game
from skull_p2p.peer.links import Link, Links


def has_someone_in(game: Game, links: Links, host: bytes) -> bool:
    # A spectator goes by the host alone, or two who differ would send it to and fro.
    witnesses = game.sync.people if game.seated else [host]
    return any(link.key in witnesses and link.is_in(game.referee.game) for link in links)


def is_deserted(game: Game, links: Links, company: Company, host: bytes, hosting: bool) -> bool:
    """Nobody in reach is in the game, and that is not just for want of links."""
    if has_someone_in(game, links, host):
        return False
    if game.seated:
        return any(_has_gone_on(link, game, company) for link in links)
    link = links.get(host)
    if link:
        return link.beat is not None
    # With no host, a spectator waits for one. A host waits only for the players.
    return hosting and not game.presence.expected & game.sync.links_to_people().keys()


def _has_gone_on(link: Link, game: Game, company: Company) -> bool:
    if link.key in game.sync.people or link.key == company.first_host:
        return link.beat is not None
    news = link.news if company.is_believed(link.key) else None
    return news is not None and company.is_later(news)
