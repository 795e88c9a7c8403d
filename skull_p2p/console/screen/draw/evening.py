"""Looking back: what everyone had in a game, and who leads the evening."""

from skull_p2p.console import situation
from skull_p2p.console.screen.terminal import art, spans, theme
from skull_p2p.console.screen.terminal.spans import Row, Span, filled, fit
from skull_p2p.console.state.game_view import Ending, GameSeat, GameView
from skull_p2p.console.view import View
from skull_p2p.console.words import recap
from skull_p2p.console.words.grammar import plural
from skull_p2p.rules.table import DISCS

_MARGIN = 6
_WIDEST_COLUMN = 12
_WITH_BIDS = DISCS + 5  # a column needs this width for the bid too
_WIDEST_STEP = 20


def grid(game: GameView, width: int) -> list[Row]:
    """Rounds by players. It has only what everyone has been shown, so it is safe beside a neighbour."""
    column = max(DISCS + 1, min(_WIDEST_COLUMN, (width - _MARGIN) // len(game.seats)))
    heading = [Span(" " * _MARGIN)]
    for seat in game.seats:
        name = spans.shortened(seat.name, column - 1)
        heading += fit([Span(name, f"{seat.colour} bold")], column)
    rows = [heading]
    for number in range(1, game.round + 1):
        mats = [fit(_cell(game, seat, number, column), column) for seat in game.seats]
        rows.append([Span(f"{number:>4}  ", "dim"), *(span for mat in mats for span in mat)])
    legend = [Span(" Mats from the top, then bids. ● unseen  ★ scored  ", "dim")]
    legend.append(Span("! bluff", "alarm"))
    rows += [[], legend, *spans.paragraph(recap.turning_point(game), width, "bold")]
    return [*rows, *spans.paragraphs(recap.awards([game]), width)]


def _cell(game: GameView, seat: GameSeat, number: int, width: int) -> Row:
    mat = game.mat(seat.number, number)
    row = [Span("●", "dim") if face is None else theme.MARKS[face] for face in mat]
    bid = game.bids.get((seat.number, number))
    if bid and width >= _WITH_BIDS:
        row.append(Span(f" {bid}"))
    scored = [(each.seat, each.round) for each in game.challenges if each.ending is Ending.SCORED]
    if (seat.number, number) in scored:
        row.append(Span("★", "win"))
    if game.was_bluff(seat.number, number):
        return [span._replace(style="alarm") for span in [*row, Span("!")]]
    return row


def podium(view: View, width: int) -> list[Row]:
    """The three who have won most, on steps as high as their wins, and then the evening's awards."""
    leaders = situation.wins(view)[:3]
    step = min(_WIDEST_STEP, width // 3)
    colours = {seat.name: seat.colour for seat in view.seats}
    columns = []
    for name, wins in leaders:
        colour = colours.get(name, "dim")
        ahead = len({count for _, count in leaders if count > wins})
        star = [*art.lettering("★", "win")] if not ahead else []
        block = filled([[], [Span(plural(wins, "win"), f"{colour} turn")]], 6 - ahead - bool(ahead))
        lines = [*star, [Span(spans.shortened(name, step - 2), f"{colour} bold")]]
        lines += [fit(line, step - 2, "centre", f"{colour} turn") for line in block]
        columns.append([*filled([], 11 - len(lines)), *lines])
    columns[:2] = columns[:2][::-1]  # the winner stands in the middle
    rows: list[Row] = []
    for lines in map(list, zip(*columns, strict=True)):
        row = [span for line in lines for span in fit(line, step, "centre")]
        rows.append(fit(row, width, "centre"))
    standings = situation.standings(view) or ["No game has been won yet."]
    return [*rows, [], *spans.paragraphs(standings, width)]
