"""The evening's score. It binds nobody, so the host's word does for a game that we did not see."""

from collections import Counter
from collections.abc import Iterable

from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.game import Game
from skull_p2p.peer.links import Links
from skull_p2p.peer.notices import MatchWon, Wins
from skull_p2p.peer.table.members import Members, is_name
from skull_p2p.wire.frames import Win
from skull_p2p.wire.names import first_hand

_REMEMBERED = 1000


class Scorekeeper:
    """Keeps each game's winner by key, under the name that they go by now."""

    def __init__(self, outbox: Outbox, links: Links, members: Members) -> None:
        self._links = links
        self._outbox = outbox
        self._members = members
        self._seen: dict[bytes, Win] = {}
        self.wins: tuple[Win, ...] = ()

    def settle(self, game: Game | None, own_name: dict[bytes, str]) -> None:
        table = self._members.table
        final = game.referee.final if game and game.ended else None
        target = 0  # of the match, if one of its games has just ended
        if game and final and game.referee.game not in self._seen:
            target = game.settings.match
            seat = first_hand(game.roster.players, final.position.table.winner)
            winner = game.roster.player(seat)
            self._seen[game.referee.game] = Win(game.referee.game, winner.key, winner.name)
        if len(self._seen) > _REMEMBERED:
            del self._seen[next(iter(self._seen))]
        names = {member.key: member.name for member in table.members if member.name}
        # Names come from the host, who could give a winner someone else's. So each must fit what people say themselves.
        said = {link.key: link.me.name for link in self._links if link.me} | own_name
        agreed = {key: name for key, name in names.items() if _fits(key, name, said)}
        self._seen = {each: _renamed(win, agreed) for each, win in self._seen.items()}
        heard = {win.game: _renamed(win, names) for win in table.wins if is_name(win.name)}
        # A `table` lists only the latest games, so those that only we remember are the earliest.
        earlier = {each: win for each, win in self._seen.items() if each not in heard}
        latest = earlier.pop(game.referee.game, None) if game else None
        wins = [*earlier.values(), *(self._seen.get(each, win) for each, win in heard.items())]
        wins += [latest] if latest else []
        self.wins = tuple(wins)
        shown = Wins(tuple((win.game, win.name) for win in self.wins))
        self._outbox.show_changed(shown, at_first=Wins(()))
        if game and target:
            # Wherever the host lists it, this game was the last, and only its winner can take the match.
            *_, last = in_order = sorted(wins, key=lambda win: win.game == game.referee.game)
            score = latest_match((win.name for win in in_order), target)
            if score[last.name] == target:
                self._outbox.show(MatchWon(last.name, dict(score.most_common())))


def latest_match(winners: Iterable[str], target: int) -> Counter[str]:
    """The score of the match that the last game was in. Each match begins where the one before ended."""
    score: Counter[str] = Counter()
    for winner in winners:
        if target in score.values():
            score = Counter()
        score[winner] += 1
    return score


def _renamed(win: Win, names: dict[bytes, str]) -> Win:
    return win._replace(name=names.get(win.key, win.name))


def _fits(key: bytes, name: str, said: dict[bytes, str]) -> bool:
    return said[key] == name if key in said else name not in said.values()
