"""The slides after a game: the reveal round by round, the grid, and a match's podium.

A player steps through them with keys. A TV plays the best rounds by itself, and again whenever more discs are shown,
and then goes round the rest. Only this module changes `State.slide`.
"""

from skull_p2p.console import room
from skull_p2p.console.input import verbs
from skull_p2p.console.screen.draw.state import Act, Slide, State
from skull_p2p.console.screen.terminal.rhythm import Stroke
from skull_p2p.console.screen.terminal.spans import Press
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.words import recap
from skull_p2p.peer import notices as nt
from skull_p2p.rules.events import Over

# In seconds, on a TV.
_SHOWN_FOR = {Act.ROOM: 8.0, Act.ROUND: 3.5, Act.GRID: 12.0, Act.PODIUM: 15.0}
_FOR_A_BLUFF = 2.0
_SHORT_GAME = 5  # rounds
_TO_NOTICE = 1.0  # a key this soon after a slide has opened was meant for what came before
_STEPS: dict[Press, int] = {"right": 1, " ": 1, "enter": 1, "click": 1, "left": -1}
_KEYS_BESIDE_A_SLIDE = (*"wrtjq?", verbs.DOOR_KEY, verbs.COMMAND_KEY)


class SlideShow:
    """Turns the slides, for a notice, a key or a TV's clock."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._view = state.view
        self._played = b"", 0  # the game that a TV last played, and how many mats it had to show
        self._surprised_at = -_TO_NOTICE  # when a slide last opened unasked

    @property
    def is_on(self) -> bool:
        return self._state.slide.act is not Act.ROOM

    @property
    def next_turn(self) -> float | None:
        """When a TV goes on by itself."""
        game, slide = self._view.result, self._state.slide
        if not game or not self._state.is_a_tv or self._state.pacer.busy:
            return None
        bluffs = len(recap.bluffers(game, slide.round)) if slide.act is Act.ROUND else 0
        return slide.since + _SHOWN_FOR[slide.act] + _FOR_A_BLUFF * bluffs

    def advance(self, now: float) -> None:
        game, due = self._view.result, self.next_turn
        if game and due is not None and now >= due:
            self._turn_to(self._next_on_a_tv(game, now))

    def follow(self, notice: nt.Notice, now: float) -> None:
        """For a notice that the view has just taken."""
        game = self._view.result
        match notice:
            case nt.Started() | Over():
                self.close(now)
            case nt.Revealed(seat) if game and seat in game.people_here:
                if self._state.slide.act in (Act.ROOM, Act.PODIUM):
                    self.open_the_reveal(now)
                    self._surprised_at = now
            case nt.MatchWon():
                self._turn_to(Slide(Act.PODIUM, since=now))
                self._surprised_at = now

    def open_the_reveal(self, now: float) -> None:
        assert self._view.result
        self._turn_to(_stepped(Slide(), 1, self._view.result, now))

    def close(self, now: float) -> None:
        if self.is_on:
            self._state.scroll = 0
        self._state.slide = Slide(since=now)

    def swallows_a_key(self, now: float) -> bool:
        """Whether a key comes too soon after a slide has opened unasked."""
        is_too_soon = now < self._surprised_at + _TO_NOTICE
        if is_too_soon and self._state.slide.act is Act.PODIUM:
            self._surprised_at = now  # whoever drummed through the last flip may still be at it
        return is_too_soon

    def takes(self, key: Press) -> bool:
        return self.is_on and self._view.result is not None and key not in _KEYS_BESIDE_A_SLIDE

    def press(self, key: Press, stroke: Stroke, now: float) -> None:
        """A stray key closes nothing, and a held one does not run on past the grid."""
        game, slide = self._view.result, self._state.slide
        assert game
        if key in ("escape", "end") and not stroke.is_a_repeat:
            self._turn_to(Slide(Act.GRID if slide.act is Act.ROUND else Act.ROOM, since=now))
        elif key == verbs.KEYS["recap"].name and stroke is Stroke.LONE:
            self.open_the_reveal(now)
        elif key in _STEPS:
            is_leaving = slide.act is not Act.ROUND and _STEPS[key] > 0
            if is_leaving and now < slide.since + _TO_NOTICE:
                self._turn_to(slide._replace(since=now))
            else:
                self._turn_to(_stepped(slide, _STEPS[key], game, now))

    def _turn_to(self, slide: Slide) -> None:
        self._state.slide, self._state.scroll = slide, 0

    def _next_on_a_tv(self, game: GameView, now: float) -> Slide:
        slide, shown = self._state.slide, (game.roster.game, len(game.shown_mats))
        if slide.act is Act.ROUND:
            return _next_highlight(slide, game, now)
        if shown != self._played:
            self._played = shown
            return _next_highlight(Slide(), game, now)
        after_the_grid = Act.PODIUM if room.champion(self._view) else Act.ROOM
        following = {Act.ROOM: Act.GRID, Act.GRID: after_the_grid, Act.PODIUM: Act.ROOM}
        return Slide(following[slide.act], since=now)


def _stepped(slide: Slide, step: int, game: GameView, now: float) -> Slide:
    """The rounds in order, then the grid, and then the room. A step from the room begins them."""
    rounds = [Slide(Act.ROUND, number) for number in recap.played_rounds(game)]
    order = [*rounds, Slide(Act.GRID), Slide(Act.ROOM)]
    if slide.act is Act.PODIUM:
        return Slide(Act.ROOM, since=now)
    place = -1 if slide.act is Act.ROOM else order.index(slide._replace(since=0.0))
    return order[max(0, place + step)]._replace(since=now)


def _next_highlight(slide: Slide, game: GameView, now: float) -> Slide:
    """In a long game, nobody wants to sit through a round that had no bluff, unless it was the last."""
    rounds = recap.played_rounds(game)
    dull = [each for each in rounds[:-1] if not recap.bluffers(game, each)]
    slide = _stepped(slide, 1, game, now)
    while len(rounds) > _SHORT_GAME and slide.act is Act.ROUND and slide.round in dull:
        slide = _stepped(slide, 1, game, now)
    return slide
