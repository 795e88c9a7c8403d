"""The show in the middle of the table: a disc that turns over, its face, and the disc that is lost.

It needs more rows than a small felt has, so for those moments the felt grows over the mats.
"""

from math import cos, pi, sin
from typing import NamedTuple

from skull_p2p.console.pacing import Beat
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal import art
from skull_p2p.console.screen.terminal.sheet import Box
from skull_p2p.console.screen.terminal.spans import (
    Row,
    Span,
    overlaid,
    pressing,
    side_by_side,
    width_of,
)
from skull_p2p.console.state.game_view import GameView
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face, Pick
from skull_p2p.rules.table import Phase

_FOR_A_DISC, _FOR_A_SKULL = 8, 13  # rows of felt
_ROUND_THE_PICTURE = 4  # rows: the rim above and below, the facts and the headline
_STEPS = 8  # the widths that a turning disc can have. Each is drawn once, and kept
_OPENING = 0.15  # the part of a face's moment in which it turns to the front
_TALLEST_DISC = 9  # rows. Only a skull is drawn larger


class Show(NamedTuple):
    """What takes the place of the bid, on a felt of this height and cloth."""

    picture: list[Row]
    height: int
    cloth: str = "felt"


def show(state: State, game: GameView, now: float, felt: Box, most: int) -> Show | None:
    """`felt` is where the felt is anyway, and `most` is the greatest height that it may take."""
    if state.is_skimming:
        return None
    pacer, progress = state.pacer, state.pacer.progress(now)
    is_skull = isinstance(pacer.lingering, ev.Flipped) and pacer.lingering.face is Face.SKULL
    height = min(most, max(felt.height, _FOR_A_SKULL if is_skull else _FOR_A_DISC))
    rows = height - _ROUND_THE_PICTURE
    if pacer.beat is Beat.TURNING:
        wide = _in_steps(_turning(progress, teases=game.could_end_now))
        return Show([*art.disc("back", min(rows, _TALLEST_DISC), "chalk", wide)], height)
    wide = _in_steps(min(1, 0.3 + progress / _OPENING))
    each = min(rows, _TALLEST_DISC, felt.width // 11)  # so that four fit side by side
    match pacer.lingering:
        case ev.Flipped(face=Face.SKULL):
            return Show([*art.disc("skull", rows, "bone", wide)], height, "blood")
        case ev.Flipped():
            return Show([*art.disc("flower", min(rows, _TALLEST_DISC), "flower", wide)], height)
        case ev.Lost(seat):
            return Show(_losing(game.seat(seat).discs + 1, state.picked, progress, each), height)
    is_picking = game.status is not None and game.status.table.phase is Phase.PICKING
    # A pick may take a while, so the felt does not grow over the seats for it.
    if is_picking and game.running and not pacer.busy and felt.height:
        is_low = felt.height < _FOR_A_DISC
        return Show(_to_pick_from(state, game, 0 if is_low else each), felt.height)
    return None


def _turning(progress: float, teases: bool) -> float:
    """The disc's width. One that teases is lifted and let down again, twice, before it goes over."""
    angle = progress
    if teases:
        angle = progress**4 + 0.75 * sin(2.5 * pi * progress) ** 2 * (1 - progress**4)
    return cos(angle * pi / 2)


def _in_steps(part: float) -> float:
    return round(part * _STEPS) / _STEPS


def _to_pick_from(state: State, game: GameView, rows: int) -> list[Row]:
    """Each has its number. With no `rows` that is all there is to it."""
    discs = []
    for number in range(1, game.seat(game.challenger).discs + 1):
        is_chosen = Pick(number) in game.moves and state.chosen == number - 1
        style = "gold" if is_chosen else "chalk"
        picture = [[Span(f"( {number} )", f"{style} turn")]]
        if rows:
            picture = [*art.disc("back", rows, style)]
            middle, label = len(picture) // 2, [Span(f" {number} ", f"{style} turn")]
            picture[middle] = overlaid(picture[middle], (width_of(picture[0]) - 3) // 2, label)
        if Pick(number) in game.moves:
            picture = [pressing(row, Pick(number)) for row in picture]
        discs.append(picture)
    return side_by_side(discs)


def _losing(count: int, picked: int, progress: float, rows: int) -> list[Row]:
    """The discs were shuffled, so for all but the one who picked it any of them will do as the lost."""
    left = _in_steps(max(0, 1 - 1.5 * progress))
    discs = [[*art.disc("back", rows, "chalk")] for _ in range(count)]
    discs[(picked - 1) % count] = [*art.disc("back", rows, "gold", left, left)]
    return side_by_side(discs)
