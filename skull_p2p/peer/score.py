"""The evening's score. It binds nobody, so the host's word does for a game that we did not see."""

from skull_p2p.ledger.roster import Player
from skull_p2p.peer.links import Link
from skull_p2p.peer.notices import Wins
from skull_p2p.peer.part import Core, Part
from skull_p2p.wire import limits
from skull_p2p.wire.frames import Score, Win
from skull_p2p.wire.names import name_problem

_REMEMBERED = 1000


class Scorekeeper(Part):
    """Keeps each game's winner, under the name that they go by now."""

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._seen: dict[bytes, Win] = {}
        self._heard: dict[bytes, Win] = {}
        self._shown = Wins(())

    @property
    def frame(self) -> Score:
        return Score(tuple((self._heard | self._seen).values())[-limits.MAX_WINS :])

    def hear(self, _: Link, score: Score) -> None:
        for win in score.wins:
            if not name_problem(win.name):
                _remember(self._heard, win)
        self._show()

    def follow_names(self, players: tuple[Player, ...]) -> None:
        names = {player.key: player.name for player in players}
        for wins in (self._seen, self._heard):
            for game, win in wins.items():
                wins[game] = win._replace(name=names.get(win.key, win.name))
        self._show()

    def settle(self) -> None:
        game = self._evening.game
        final = game.referee.final if game and game.ended else None
        if game and final and game.referee.game not in self._seen:
            winner = game.roster.player(final.position.table.winner)
            _remember(self._seen, Win(game.referee.game, winner.key, winner.name))
            self._show()

    def _show(self) -> None:
        wins = Wins(tuple((game, win.name) for game, win in (self._heard | self._seen).items()))
        if wins != self._shown:
            self._shown = wins
            self._outbox.show(wins)


def _remember(wins: dict[bytes, Win], win: Win) -> None:
    wins[win.game] = win
    if len(wins) > _REMEMBERED:
        del wins[next(iter(wins))]
