"""The order of the slides after a game. A player steps through them, and a TV plays them by itself."""

from skull_p2p.console import room
from skull_p2p.console.screen.draw.state import Act, Slide
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import View
from skull_p2p.console.words import recap

# In seconds, on a TV.
_SHOWN_FOR = {Act.ROOM: 8.0, Act.ROUND: 3.5, Act.GRID: 12.0, Act.PODIUM: 15.0}
_FOR_A_BLUFF = 2.0
_SHORT_GAME = 5  # rounds


def stepped(slide: Slide, step: int, game: GameView, now: float) -> Slide:
    """The rounds in order, then the grid, and then the room. A step from the room begins them."""
    rounds = [Slide(Act.ROUND, number) for number in recap.played_rounds(game)]
    order = [*rounds, Slide(Act.GRID), Slide(Act.ROOM)]
    if slide.act is Act.PODIUM:
        return Slide(Act.ROOM, since=now)
    place = -1 if slide.act is Act.ROOM else order.index(slide._replace(since=0.0))
    return order[max(0, place + step)]._replace(since=now)


class Programme:
    """A TV's. It plays the best rounds, and again whenever more discs are shown. Then it goes round the rest."""

    def __init__(self) -> None:
        self._played = b"", 0  # the game, and how many mats had been shown by then

    def due(self, slide: Slide, game: GameView) -> float:
        bluffs = len(recap.bluffers(game, slide.round)) if slide.act is Act.ROUND else 0
        return slide.since + _SHOWN_FOR[slide.act] + _FOR_A_BLUFF * bluffs

    def next(self, slide: Slide, view: View, game: GameView, now: float) -> Slide:
        shown = game.roster.game, len(game.shown_mats)
        if slide.act is Act.ROUND:
            return _next_highlight(slide, game, now)
        if shown != self._played:
            self._played = shown
            return _next_highlight(Slide(), game, now)
        after_the_grid = Act.PODIUM if room.champion(view) else Act.ROOM
        following = {Act.ROOM: Act.GRID, Act.GRID: after_the_grid, Act.PODIUM: Act.ROOM}
        return Slide(following[slide.act], since=now)


def _next_highlight(slide: Slide, game: GameView, now: float) -> Slide:
    """In a long game, nobody wants to sit through a round that had no bluff, unless it was the last."""
    rounds = recap.played_rounds(game)
    dull = [each for each in rounds[:-1] if not recap.bluffers(game, each)]
    slide = stepped(slide, 1, game, now)
    while len(rounds) > _SHORT_GAME and slide.act is Act.ROUND and slide.round in dull:
        slide = stepped(slide, 1, game, now)
    return slide
