"""The table screen: who is where, what just happened, and what the player may press."""

from math import ceil

from skull_p2p.console import coach, situation
from skull_p2p.console.screen import mats, offers, theme
from skull_p2p.console.screen.spans import (
    Row,
    Span,
    filled,
    fit,
    flow,
    hint,
    paragraph,
    rule,
    spread,
    wrap,
)
from skull_p2p.console.screen.state import State
from skull_p2p.console.sentences import does, names, plural, whose
from skull_p2p.console.view import Line, View
from skull_p2p.rules.moves import Face
from skull_p2p.wire.names import clean_title

_LEAST_HISTORY = 2


def draw(
    state: State, width: int, height: int, now: float, foot: list[Row] | None = None
) -> list[Row]:
    """`foot` takes the place of the hand and the keys."""
    view, pacer = state.view, state.pacer
    below = _foot(state, width) if foot is None else foot
    banner = _banner(state, width, now)
    acting = view.status.waiting if view.status and view.playing and not pacer.busy else ()
    scene = mats.Scene(view, now, state.ascii_only, pacer.turning, acting)
    # The mats are sized for the usual foot, so that they don't change shape as warnings come and go.
    seats = mats.draw(scene, width, height - 8 - _LEAST_HISTORY)
    gap: list[Row] = [[]] * (height - len(seats) >= 14)
    above = [header(view, width, _checked(view)), *gap, *seats, *gap, *banner]
    room = height - len(above) - len(below) - 2
    if room < 1:
        return [*filled(above[: -len(banner)], height - len(below) - len(banner)), *banner, *below][
            -height:
        ]
    label = "scrolled back: End returns" if state.scroll else ""
    return [*above, rule(width, label), *history(state, width, room), rule(width), *below]


def header(view: View, width: int, right: str = "") -> Row:
    if view.lobby or not view.game:
        where = view.lobby.settings.title if view.lobby else ""
    else:
        where = f"Round {view.round} · {clean_title(view.game.roster.title)}"
    return spread(
        [Span(" SKULL ", "title"), Span(f" {where}", "bold")],
        [Span(f"{right} ", "dim")] * (width >= 70),
        width,
    )


def history(state: State, width: int, height: int) -> list[Row]:
    rows: list[Row] = []
    for line in reversed(state.view.history):
        rows[:0] = _told(line, state.view, width)
        if len(rows) >= height + state.scroll:
            break
    state.scroll = max(0, min(state.scroll, len(rows) - height))
    return filled(rows[: len(rows) - state.scroll][-height:], height)


def _told(line: Line, view: View, width: int) -> list[Row]:
    if line.kind != "chat":
        return paragraph(line.text if view.hidden else line.private or line.text, width, line.kind)
    # Every row of talk is behind a bar in its speaker's colour, so none can pass for the game's.
    bar = Span(" │ ", f"seat{line.seat}")
    rows = paragraph(
        line.text, width - 2, "chat", [Span(f"{line.speaker}: ", f"seat{line.seat} bold")]
    )
    return [[bar, row[0]._replace(text=row[0].text[1:]), *row[1:]] for row in rows]


def _checked(view: View) -> str:
    words = view.game.words if view.game else ""
    return f"{words} · {view.status.checked} checked" if view.status else words


def _banner(state: State, width: int, now: float) -> list[Row]:
    view, pacer, moment = state.view, state.pacer, state.moment
    if pacer.turning:
        whom = "a disc of " + ("your" if pacer.turning == view.me else "their") + " own"
        disc = whom if pacer.turning == view.challenger else f"{whose(view, pacer.turning)} disc"
        return [
            fit([Span(f"{does(view, view.challenger, 'flip')} {disc}…", "bold")], width, "centre")
        ]
    if moment and (pacer.lingering or view.over or view.cheat):
        text = moment.text if view.hidden else moment.private or moment.text
        style = "bold" if moment.kind == "game" else f"{moment.kind} banner"
        return [fit([Span(line, style)], width, "centre", style) for line in wrap(text, width - 2)]
    limit = view.game.settings.turn_ms / 1000 if view.game and view.playing else 0
    clock = f"{max(0, ceil(view.waiting_since + limit - now))}s left · " if limit else ""
    count = Span(f"{clock}{plural(view.on_mats, 'disc')} down ", "warning" if clock else "dim")
    text = "Your move." if view.prompt else situation.waiting(view) if view.status else ""
    return [
        spread(
            [Span(f" {text}", "bold")],
            [count] * bool(clock or (width >= 60 and view.on_mats)),
            width,
        )
    ]


def _foot(state: State, width: int) -> list[Row]:
    view = state.view
    rows = [row for text, style in _remarks(state) if text for row in paragraph(text, width, style)]
    if state.pacer.busy:
        middle = [_hand(view, width), [], [Span(" Any key skips ahead.", "dim")]]
    elif not view.playing:
        again = [[Span(" n ", "button", "n"), Span(" rematch ", "bold", "n")]] * bool(view.me)
        proofs = [Span(" a ", "button", "a"), Span(" see the proof ", "bold", "a")]
        middle = [*paragraph(situation.score(view), width), [], *flow([*again, proofs], width)]
    elif view.prompt:
        question = paragraph(situation.question(view), width, "bold")
        middle = [_hand(view, width), *question, *offers.buttons(state, width)]
    else:
        middle = [_hand(view, width), [], []]
    return [*rows, *middle, *keys(view, width)]


def _remarks(state: State) -> list[tuple[str, str]]:
    view = state.view
    if state.digits:
        return [(f"{state.digits}: press Enter, or a second digit.", "warning bold")]
    if state.pacer.busy:
        return [(state.flash, "warning bold")]
    advice = coach.advice(view) if state.tutorial else ""
    return [
        (advice and f"Coach: {advice}", "coach bold"),
        (state.flash or ("" if advice else situation.own_skull_warning(view)), "warning"),
        (_absence(view), "warning"),
    ]


def _absence(view: View) -> str:
    if not view.playing or not view.me or view.seat(view.me).dropped:
        return ""
    if (proposed := view.proposed) and view.me not in proposed:
        agreed = not view.unanswered
        answer = (
            "Waiting for the others to agree; k takes it back."
            if agreed
            else "Press d to agree, or k to keep them."
        )
        return f"Go on without {names(view, proposed)}? {answer}"
    away = [seat.number for seat in view.seats if seat.away_since is not None]
    return situation.stuck(view) or (
        f"Away: {names(view, away)}. Wait, or press d to go on without them." if away else ""
    )


def _hand(view: View, width: int) -> Row:
    hand = view.hand
    if not view.me or not view.seat(view.me).alive:
        return [Span(" You are watching.", "dim")]
    if view.hidden or not hand:
        return [Span(" Your discs are hidden. Press h to look." if view.hidden else "", "dim")]

    def discs(faces: list[Face]) -> Row:
        return [span for face in faces for span in (Span(" "), theme.MARKS[face])] or [
            Span(" none", "dim")
        ]

    held = discs([face for face in Face for _ in range(hand.unplaced(face))])
    mat = (
        [
            Span("    On your mat, top first:" if width >= 50 else "  Mat:", "dim"),
            *discs([*hand.stack[::-1]]),
        ]
        if hand.stack
        else []
    )
    legend = [
        Span("    ("),
        theme.MARKS[Face.FLOWER],
        Span(" flower, "),
        theme.MARKS[Face.SKULL],
        Span(" skull)"),
    ]
    return [
        Span(" Your hand:", "dim"),
        *held,
        *mat,
        *(span._replace(style="dim") for span in legend if width >= 76),
    ]


def keys(view: View, width: int) -> list[Row]:
    seated = [
        hint("h", "show" if view.hidden else "hide"),
        hint("t", "talk"),
        hint("y", "taunt"),
    ] * bool(view.me)
    seated = seated if view.me and view.seat(view.me).alive else seated[1:]
    rest = [
        hint("r", "reads"),
        hint("l", "log"),
        hint("a", "proofs"),
        hint("?", "help"),
        hint("q", "quit"),
    ]
    rows = flow([*seated, *rest], width)
    return rows if len(rows) == 1 else flow([*seated[:2], *rest[-2:]], width)[:1]
