"""The finale: everyone on a step as high as their wins, and the evening's awards. Those who tie share a step."""

from functools import lru_cache
from itertools import groupby
from random import Random
from typing import NamedTuple

from skull_p2p.console import room
from skull_p2p.console.screen.terminal import letters, spans
from skull_p2p.console.screen.terminal.sheet import Box, Sheet
from skull_p2p.console.screen.terminal.spans import Row, Size, Span, fit
from skull_p2p.console.view import View
from skull_p2p.console.words.awards import Award, awards
from skull_p2p.console.words.grammar import plural
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.wire.names import folded

_NARROWEST_CARD = 26
_TALL_STAGE = 30
_LETTER_ROWS = ((3, 6), (5, 8))  # for the others and the winners, on a low stage and a tall one
_CELLS_A_PETAL = 28  # of the air above the steps
_MOST_PLACED = 2 * MAX_SEATS
_PLACES = {1: "1st", 2: "2nd", 3: "3rd"}


class _Step(NamedTuple):
    place: int
    wins: int
    names: list[Span]


def draw(view: View, size: Size, ascii_only: bool) -> list[Row]:
    steps = _steps(view)
    if not steps or not steps[0].wins:
        return spans.filled(spans.paragraph("No game has been won yet.", size.width), size.height)
    banner = _banner(view, steps[0], size, ascii_only)
    cards = _cards(awards(view.finished, view.seats), size, ascii_only)
    stage = Size(size.width, max(3, size.height - len(banner) - len(cards)))
    return [*banner, *_stage(steps, stage, ascii_only), *cards][: size.height]


def _steps(view: View) -> list[_Step]:
    """The best first. Whoever has won a game is placed, even if they have gone home."""
    score = room.standings(view)
    seats = [*(view.latest_game.seats if view.latest_game else ()), *view.seats]
    latest = {seat.key: seat for seat in seats if not seat.is_second_hand}
    people = {folded(name): Span(name, "dim") for name in score}
    people |= {folded(seat.name): Span(seat.name, seat.colour) for seat in latest.values()}
    ranked = sorted(people.values(), key=lambda name: -room.wins_of(name.text, score))
    del ranked[_MOST_PLACED:]
    steps: list[_Step] = []
    for wins, tied in groupby(ranked, lambda name: room.wins_of(name.text, score)):
        steps.append(_Step(1 + sum(len(step.names) for step in steps), wins, list(tied)))
    return steps


def _banner(view: View, best: _Step, size: Size, ascii_only: bool) -> list[Row]:
    leader = best.names[0].text
    text = f"{leader} leads" if len(best.names) == 1 else "All square"
    if room.champion(view):
        text = f"{leader} takes the match!"
    plain = [fit([Span(f" {text} ", "cheer")], size.width, "centre")]
    large, rows = (Span(text, "star"),), size.height // 6
    if ascii_only or not letters.fits(large, size.width, rows):
        return plain
    return [
        *(fit(row, size.width, "centre") for row in letters.large(large, size.width, rows)),
        *plain,
    ]


def _stage(steps: list[_Step], size: Size, ascii_only: bool) -> list[Row]:
    """The winner's step is in the middle, with the others to its left and right in turn."""
    order = [*steps[1::2][::-1], *steps[::2]]
    shares = [2 + (step is steps[0]) + len(step.names) // 3 for step in order]
    others, winners = _LETTER_ROWS[size.height >= _TALL_STAGE]
    sheet, x = Sheet(size.height), 1
    for step, share in zip(order, shares, strict=True):
        width = (size.width - 2) * share // sum(shares)
        height = 1 + round((size.height * 11 // 20 - 1) * (step.wins + 0.4) / (steps[0].wins + 0.4))
        tallest = winners if step is steps[0] else others
        names = _names(step, Size(width, size.height - height), 0 if ascii_only else tallest)
        rows = [*names, *_block(step, Size(width - 1, height), ascii_only)][-size.height :]
        air = _confetti(Size(width, size.height - len(rows) - 1), x)
        column = [*spans.filled(air, size.height - len(rows)), *rows]
        sheet.put(Box(x, 0, width, size.height), column)
        x += width
    return sheet.rows()


def _names(step: _Step, size: Size, tallest: int) -> list[Row]:
    """One above another, in letters of up to `tallest` rows if all of them fit so."""
    rows = min(tallest, size.height // len(step.names) - 1)
    pictures = letters.alike(step.names, size.width - 1, rows)
    if pictures:
        return [fit(row, size.width, "centre") for each in pictures for row in (*each, [])]
    bold = [[name._replace(style=f"{name.style} bold")] for name in step.names]
    lines = bold if len(bold) <= size.height // 2 else spans.flow(bold, size.width - 4)
    return [fit(line, size.width, "centre") for line in lines]


def _block(step: _Step, size: Size, ascii_only: bool) -> list[Row]:
    style = "cheer" if step.place == 1 else "felt"
    place = _PLACES.get(step.place, f"{step.place}th")
    lines: list[Row] = [[Span(f"{place} · {plural(step.wins, 'win')}", style)]]
    figure = (Span(place, style),)
    if not ascii_only and letters.fits(figure, size.width, size.height - 2):
        lines = [*letters.large(figure, size.width, size.height - 2), *lines]
    lines = spans.filled([*[[]] * ((size.height - len(lines)) // 2), *lines], size.height)
    return [fit(line, size.width, "centre", style) for line in lines]


@lru_cache(maxsize=2 * _MOST_PLACED)
def _confetti(size: Size, seed: int) -> list[Row]:
    """It lies still, and falls the same way at every redraw."""
    rng, rows = Random(seed), []
    for _ in range(size.height):
        row = [Span(" " * size.width)]
        petals = round(rng.random() * 2 * size.width / _CELLS_A_PETAL)
        for x in rng.sample(range(size.width), petals):
            row = spans.overlaid(row, x, [Span(rng.choice("✿✿★●"), f"seat{rng.randint(1, 7)}")])
        rows.append(row)
    return rows


def _cards(given: list[Award], size: Size, ascii_only: bool) -> list[Row]:
    """Side by side if there is room, and otherwise a line each."""
    width = size.width // max(len(given), 1)
    if not given or width < _NARROWEST_CARD or size.height < 26:
        return [fit([Span(f" {award}")], size.width) for award in given]
    cards = []
    for award in given:
        name = (Span(award.name, "bold"),)
        who = letters.large(name, width - 2, 1 if ascii_only or size.height < 45 else 3)
        deed = [[Span(line)] for line in spans.wrap(award.deed, width - 2)]
        cards.append([[], [Span(f" {award.title} ", "banner")], *who, *deed])
    sheet = Sheet(max(map(len, cards)))
    for index, card in enumerate(cards):
        centred = [fit(row, width, "centre") for row in card]
        sheet.put(Box(index * width, 0, width, len(card)), centred)
    return sheet.rows()
