"""What several screens share: the top line, the history, and the commands' buttons and hints."""

from collections.abc import Callable, Container
from dataclasses import replace

from skull_p2p.console import situation
from skull_p2p.console.input import verbs
from skull_p2p.console.input.verbs import Key
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal import spans, theme
from skull_p2p.console.screen.terminal.spans import Drawing, Row, Size, Span, fit, flow
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import View
from skull_p2p.console.words.grammar import joined
from skull_p2p.console.words.history import Line, Tone
from skull_p2p.rules.moves import Flip
from skull_p2p.wire.names import clean_title

RowsFor = Callable[[int], list[Row]]  # from a width

SCROLLED = "scrolled back: End returns"
COPIES_DIFFER = Span("✘ the copies differ", "skull")
_WIDE_HEADER = 70
_NO_MARK = Span("")
_MOST_HINTS = 3  # besides help and quit
_READS = ("bids", "passes", "won", "failed", "flowers", "traps", "bluffs")
_FEW_READS = ("bids", "won", "traps", "bluffs")
_LEGEND = "traps: their skull caught someone else. bluffs: bids known to reach their own skull."
_NAME = 13
_LEAST_TITLE = 17  # cells: the game's name, and the round


def header(view: View, width: int, right: Span = _NO_MARK) -> Row:
    if width < _WIDE_HEADER and spans.cells(right.text) > width // 2:
        return spans.spread(_place(view), [], width)
    return spans.spread(_place(view), [right, Span(" ")], width)


def _place(view: View) -> Row:
    where = ""
    if view.lobby:
        where = view.lobby.settings.title
    elif view.game:
        where = f"Round {view.game.round} · {clean_title(view.game.roster.title)}"
    return [Span(" SKULL ", "title"), Span(f" {where}", "bold")]


def header_of_a_game(view: View, width: int, checks: Span) -> Row:
    """During a match it has the score too, or as much of that as matters most."""
    game = view.running_game
    if game and game.settings.match:
        score = situation.score(view) or f"Match to {game.settings.match}."
        point = situation.match_point(view)
        for text in (joined(score, point), joined(score, "Match point." if point else ""), point):
            match = Span(f"  {text}  ", "win" if point else "dim")
            if text and spans.width_of([match, checks]) + _LEAST_TITLE <= width:
                return spans.spread(_place(view), [match, checks, Span(" ")], width)
    return header(view, width, checks)


def history(
    view: View, width: int, height: int, scroll: int, tones: Container[Tone] = frozenset(Tone)
) -> Drawing:
    """The latest rows in these tones, or those `scroll` further back."""
    rows: list[Row] = []
    as_first: list[Row] = []  # each row as it is shown when those above it are not
    for line in reversed(view.history):
        if line.tone not in tones:
            continue
        told = _told(line, view, width)
        rows[:0] = told
        cut = told[1:]
        if line.tone is Tone.CHAT:
            # The rest of a line of talk must not be seen without its speaker.
            cut = _told(replace(line, text="…"), view, width)[:1] * len(cut)
        as_first[:0] = [*told[:1], *cut]
        if len(rows) >= height + scroll:
            break
    scroll = max(0, min(scroll, len(rows) - height))
    end = len(rows) - scroll
    start = max(0, end - height)
    shown = [*as_first[start : start + 1], *rows[start + 1 : end]][: end - start]
    return Drawing(spans.filled(shown, height), scroll)


def titled_history(
    view: View, size: Size, scroll: int, title: str = "", tones: Container[Tone] = frozenset(Tone)
) -> Drawing:
    """The history under a rule, which says so when it is scrolled back."""
    told = history(view, size.width, size.height - 1, scroll, tones)
    if told.scroll:
        title = SCROLLED
    return Drawing([spans.rule(size.width, title), *told.rows], told.scroll)


def key_name(key: Key) -> str:
    return "Enter" if key.name == "enter" else key.name


def buttons(state: State, width: int) -> list[Row]:
    """While a line is typed their rows are blank, so that nothing else moves."""
    view = state.view
    items = [
        [
            Span(f" {key_name(key)} ", "button", key.name),
            Span(f" {verbs.button(key, view)} ", "bold", key.name),
        ]
        for key in _keys_at_hand(view)
        if key.button
    ]
    rows = flow(items, width)
    return [[] for _ in rows] if state.is_typing else rows


def door_reminder(view: View, width: int) -> list[Row]:
    """One row at most, however many knock."""
    text = verbs.door_reminder(view)
    return [fit([Span(f" {text}", "coach bold", verbs.DOOR_KEY)], width)] if text else []


def hints(view: View, width: int) -> list[Row]:
    """One row: the keys that matter most now, and then help and quit."""
    *others, help_, quit_ = [
        spans.hint(key.name, key.hint) for key in _keys_at_hand(view) if key.hint
    ]
    if view.prompt and isinstance(view.prompt.moves[0], Flip):
        others.insert(0, spans.hint("right", "hover, and Enter flips", "←→"))
    others = others[:_MOST_HINTS]
    while others and len(flow([*others, help_, quit_], width)) > 1:
        others.pop()
    return flow([*others, help_, quit_], width)[:1]


def for_a_tv(state: State, width: int, now: float) -> list[Row]:
    """Nobody sits at a TV, so it has no keys on it until one is pressed."""
    if now >= state.keys_until:
        return []
    flash = spans.paragraph(state.flash, width, "warning") if state.flash else []
    return [*flash, *hints(state.view, width)]


def _keys_at_hand(view: View) -> list[Key]:
    return [verb.key for verb in verbs.at_hand(view) if verb.key]


def reads(game: GameView, width: int) -> list[Row]:
    """A table of what each player has done in the open."""
    columns = _READS if width >= _WIDE_HEADER + 8 else _FEW_READS
    rows = [[Span(f" {' ' * _NAME} {' '.join(columns)}  flips", "dim")]]
    for seat in game.seats:
        name = Span(f"{seat.number:>2} {seat.name}", f"{seat.colour} bold")
        row = [Span(" "), *fit([name], _NAME)]
        for column in columns:
            count = game.reads.counts[seat.number][column]
            row.append(Span(f" {count or '·':>{len(column)}}", "" if count else "dim"))
        row.append(Span("  "))
        latest = game.reads.shown[seat.number][::-1][: max(0, width - 1 - spans.width_of(row))]
        rows.append([*row, *(theme.MARKS[face] for face in latest)])
    return [*rows, *spans.paragraph(_LEGEND, width, "dim")]


def _told(line: Line, view: View, width: int) -> list[Row]:
    if line.tone is not Tone.CHAT:
        return spans.paragraph(line.shown(view.hidden), width, line.tone)
    # Every row of talk is behind a bar in its speaker's colour, so none can pass for the game's.
    colour = _colour_of(line.speaker, view)
    speaker = Span(f"{line.speaker}: ", f"{colour} bold")
    rows = spans.paragraph(line.text, width - 2, "chat", [speaker])
    return [[Span(" │", colour), *row] for row in rows]


def _colour_of(speaker: str, view: View) -> str:
    """That of their seat now, which need not be the one that they spoke from."""
    last_seated = view.latest_lobby.seats if view.latest_lobby else []
    for seat in view.seats or last_seated:
        if seat.name == speaker:
            return seat.colour
    return "dim"
