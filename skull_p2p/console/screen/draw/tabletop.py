"""The table screen: the seats round the felt, or in a list where mats don't fit, with the history beside them."""

from collections import Counter
from dataclasses import replace

from skull_p2p.console.screen.draw import felt, foot, mats, parts, seats
from skull_p2p.console.screen.draw.plan import Plan, plan_for
from skull_p2p.console.screen.draw.seats import Scene
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.sheet import Box, Sheet
from skull_p2p.console.screen.terminal.spans import (
    Drawing,
    Row,
    Size,
    Span,
    filled,
    fit,
    paragraph,
    rule,
    spread,
    width_of,
    wrap,
)
from skull_p2p.console.state.game_view import GameSeat, GameView
from skull_p2p.console.words.history import Tone

# The list is sized for the usual foot, so that it doesn't change shape as remarks come and go.
_ROWS_BESIDE_LIST = 9


def draw(
    state: State, game: GameView, width: int, height: int, now: float, menu: parts.RowsFor | None
) -> Drawing:
    """`menu` takes the place of the hand and the keys."""
    scene = Scene(game, now, state.ascii_only, state.pacer.turning, _acting(state, game))
    plan = plan_for(width, height, len(game.seats))
    if plan:
        return _seated(state, scene, plan, Size(width, height), menu)
    return _listed(state, scene, Size(width, height), menu)


def _acting(state: State, game: GameView) -> tuple[int, ...]:
    if not game.status or not game.running or state.pacer.busy or state.view.left_behind:
        return ()
    return game.status.waiting


def _checked(game: GameView) -> str:
    """Nothing for someone who plays alone: there is nobody to compare the words with."""
    people = [seat for seat in game.seats if not seat.run_by]
    if len(people) == 1:
        return ""
    if not game.status:
        return game.words
    return f"{game.words} · {game.status.checked} checked"


def _seated(
    state: State, scene: Scene, plan: Plan, size: Size, menu: parts.RowsFor | None
) -> Drawing:
    game = scene.game
    sheet = Sheet(size.height)
    sheet.put(Box(0, 0, size.width, 1), [parts.header(state.view, size.width, _checked(game))])
    _put_table(sheet, state, scene, plan)
    if menu:
        own = menu(plan.dock.width)
    else:
        own = foot.draw(state, game, plan.dock.width, scene.now)
        sheet.put(Box(0, size.height - 1, size.width, 1), parts.hints(state.view, size.width))
    # Rows too many for the dock go on below it, and only then cover the table.
    bottom = min(size.height - 1, max(plan.dock.bottom, plan.dock.y + len(own)))
    if len(own) > bottom - plan.dock.y and menu:
        bottom = size.height
    dock = replace(plan.dock, y=bottom - len(own), height=len(own))
    scroll = _put_history(sheet, state, game, plan, dock)
    sheet.cover(dock, own)
    return Drawing(sheet.rows(), scroll)


def _put_table(sheet: Sheet, state: State, scene: Scene, plan: Plan) -> None:
    """A watcher looks over the shoulder of seat 1."""
    game = scene.game
    nearest = max(game.me, 1) - 1
    in_order = [*game.seats[nearest:], *game.seats[:nearest]]
    for seat, place in zip(in_order, plan.places, strict=True):
        sheet.put(place, mats.draw(scene, seat, plan.size, place.width))
    headline = felt.headline(state, game)
    sheet.put(plan.felt, felt.draw(scene, headline, plan.felt.width, plan.felt.height))


def _put_history(sheet: Sheet, state: State, game: GameView, plan: Plan, dock: Box) -> int:
    """Gives how far it could be scrolled."""
    if plan.sidebar:
        panels = _sidebar(state, game, plan.sidebar.width, plan.sidebar.height)
        sheet.put(plan.sidebar, panels.rows)
        return panels.scroll
    box = plan.history
    if not box:
        return 0
    if box != plan.dock:
        told = parts.titled_history(state.view, Size(box.width, box.height), state.scroll, "So far")
    else:
        told = _above_the_foot(state, box.width, dock.y - box.y)
    sheet.put(box, told.rows)
    return told.scroll


def _above_the_foot(state: State, width: int, height: int) -> Drawing:
    """The history, and a rule under it unless that would take its only row."""
    if height < 1:
        return Drawing([])
    if height == 1:
        return parts.history(state.view, width, 1, state.scroll)
    told = parts.history(state.view, width, height - 1, state.scroll)
    label = parts.SCROLLED if told.scroll else ""
    return Drawing([*told.rows, rule(width, label)], told.scroll)


def _listed(state: State, scene: Scene, size: Size, menu: parts.RowsFor | None) -> Drawing:
    width, height = size.width, size.height
    below = [*foot.draw(state, scene.game, width, scene.now), *parts.hints(state.view, width)]
    if menu:
        below = menu(width)
    header = parts.header(state.view, width, _checked(scene.game))
    top = [header, *seats.as_list(scene, width, height - _ROWS_BESIDE_LIST)]
    banner = _banner(state, scene, width)
    room = height - len(top) - len(banner) - len(below)
    told = _above_the_foot(state, width, room)
    rows = [*filled(top, len(top) + min(room, 0)), *banner, *told.rows, *below]
    return Drawing(rows[-height:], told.scroll)


def _banner(state: State, scene: Scene, width: int) -> list[Row]:
    line = felt.headline(state, scene.game)
    if line.tone is not Tone.GAME:
        style = f"{line.tone} banner"
        texts = wrap(line.text, width - 2)
        return [fit([Span(text, style)], width, "centre", style) for text in texts]
    left = [Span(f" {line.text}", "bold")]
    right = [Span(f" {felt.discs_down(scene)} ", "dim")]
    clock = felt.time_left(scene)
    if clock:
        return [spread(left, [Span(f" {clock} ·", "warning"), *right], width)]
    if width_of([*left, *right]) <= width:
        return [spread(left, right, width)]
    return paragraph(line.text, width, "bold")


_COLUMNS = ("bids", "won", "traps", "bluffs")
_LEGEND = "traps: their skull caught someone else. bluffs: it caught them."
_NAME = 13
_TALK = frozenset({Tone.CHAT})
_PLAY = frozenset(Tone) - _TALK


def _sidebar(state: State, game: GameView, width: int, height: int) -> Drawing:
    reads = [*_reads(game, width), []]
    room = height - len(reads)
    talk = parts.titled_history(state.view, Size(width, room // 3), state.scroll, "Talk", _TALK)
    if not any(talk.rows[1:]):
        talk.rows[1] = [Span(" Nobody has said anything.", "dim")]
    rest = Size(width, room - len(talk.rows) - 1)
    play = parts.titled_history(state.view, rest, state.scroll, "So far", _PLAY)
    return Drawing([*reads, *talk.rows, [], *play.rows], max(talk.scroll, play.scroll))


def _reads(game: GameView, width: int) -> list[Row]:
    headings = " ".join(_COLUMNS)
    return [
        rule(width, "Reads"),
        [Span(f" {' ' * _NAME} {headings}  flips", "dim")],
        *(_read(game, seat, width) for seat in game.seats),
        *paragraph(_LEGEND, width, "dim"),
    ]


def _read(game: GameView, seat: GameSeat, width: int) -> Row:
    name = Span(f"{seat.number:>2} {seat.name}", f"{seats.style(seat)} bold")
    row = [Span(" "), *fit([name], _NAME)]
    counts = game.reads.counts.get(seat.number, Counter())
    for column in _COLUMNS:
        if counts[column]:
            row.append(Span(f" {counts[column]:>{len(column)}}"))
        else:
            row.append(Span(f" {'·':>{len(column)}}", "dim"))
    row.append(Span("  "))
    latest_first = game.reads.shown.get(seat.number, [])[::-1]
    return [*row, *(theme.MARKS[face] for face in latest_first[: width - 1 - width_of(row)])]
