"""The table screen: who is where, what just happened, and what the player may press."""

from math import ceil

from skull_p2p.console import coach, decision, drops, sentences, situation
from skull_p2p.console.game_view import GameView
from skull_p2p.console.grammar import does, joined, names, plural, whose
from skull_p2p.console.history import Line, Tone
from skull_p2p.console.screen import mats, offers, parts, theme
from skull_p2p.console.screen.spans import (
    Drawing,
    Row,
    Span,
    filled,
    fit,
    paragraph,
    rule,
    spread,
    wrap,
)
from skull_p2p.console.screen.state import State
from skull_p2p.console.view import View
from skull_p2p.rules.moves import Face

# The mats are sized for the usual foot, so that they don't change shape as warnings come and go.
_ROWS_BESIDE_MATS = 10
_ROWS_FOR_GAPS = 14


def draw(
    state: State, game: GameView, width: int, height: int, now: float, foot: list[Row]
) -> Drawing:
    """`foot`, if it has rows, takes the place of the hand and the keys."""
    view = state.view
    foot = foot or _foot(state, game, width)
    banner = _banner(state, game, width, now)
    scene = mats.Scene(game, now, state.ascii_only, state.pacer.turning, _acting(state, game))
    seats = mats.draw(scene, width, height - _ROWS_BESIDE_MATS)
    if height - len(seats) >= _ROWS_FOR_GAPS:
        seats = [[], *seats, []]
    top = [parts.header(view, width, _checked(game)), *seats]
    room = height - len(top) - len(banner) - len(foot) - 2
    if room < 1:
        rows = [*filled(top, height - len(banner) - len(foot)), *banner, *foot]
        return Drawing(rows[-height:])
    history = parts.history(view, width, room, state.scroll)
    label = "scrolled back: End returns" if history.scroll else ""
    rows = [*top, *banner, rule(width, label), *history.rows, rule(width), *foot]
    return Drawing(rows, history.scroll)


def _acting(state: State, game: GameView) -> tuple[int, ...]:
    if not game.status or not game.running or state.pacer.busy or state.view.left_behind:
        return ()
    return game.status.waiting


def _checked(game: GameView) -> str:
    if not game.status:
        return game.words
    return f"{game.words} · {game.status.checked} checked"


def _banner(state: State, game: GameView, width: int, now: float) -> list[Row]:
    view, pacer = state.view, state.pacer
    if view.leaving:
        return paragraph(situation.waiting(view), width, "bold")
    if pacer.turning:
        return [fit([Span(_suspense(game, pacer.turning), "bold")], width, "centre")]
    if state.moment and (pacer.lingering or not game.running):
        return _moment(state.moment, view.hidden, width)
    text = "Your move." if game.prompt and not view.left_behind else situation.waiting(view)
    if game.status and game.status.voting:
        return paragraph(text, width, "bold")
    return [spread([Span(f" {text}", "bold")], _count(game, width, now), width)]


def _suspense(game: GameView, owner: int) -> str:
    if owner != game.challenger:
        disc = f"{whose(game, owner)} disc"
    elif owner == game.me:
        disc = "a disc of your own"
    else:
        disc = "a disc of their own"
    return f"{does(game, game.challenger, 'flip')} {disc}…"


def _moment(line: Line, hidden: bool, width: int) -> list[Row]:
    style = "bold" if line.tone is Tone.GAME else f"{line.tone} banner"
    texts = wrap(line.shown(hidden), width - 2)
    return [fit([Span(text, style)], width, "centre", style) for text in texts]


def _count(game: GameView, width: int, now: float) -> Row:
    """The turn's clock, and the discs that are down."""
    down = f"{plural(game.on_mats, 'disc')} down "
    if game.running and game.settings.turn_ms:
        left = game.waiting_since + game.settings.turn_ms / 1000 - now
        return [Span(f"{max(0, ceil(left))}s left · {down}", "warning")]
    if width >= 60 and game.on_mats:
        return [Span(down, "dim")]
    return []


def _foot(state: State, game: GameView, width: int) -> list[Row]:
    view = state.view
    rows = []
    for remark in _remarks(state, game):
        if remark.text:
            rows += paragraph(remark.text, width, remark.style)
    if state.pacer.busy:
        rows += [_hand(game, view.hidden, width), [], [Span(" Any key skips ahead.", "dim")]]
    elif not game.running:
        rows += [*paragraph(situation.score(view), width), [], *parts.buttons(view, width)]
    elif game.prompt:
        question = paragraph(decision.question(game), width, "bold")
        rows += [_hand(game, view.hidden, width), *question, *offers.buttons(state, game, width)]
    elif view.left_behind or game.was_dropped:
        rows += [_hand(game, view.hidden, width), [], *parts.buttons(view, width)]
    else:
        rows += [_hand(game, view.hidden, width), [], []]
    return [*rows, *parts.hints(view, width)]


def _remarks(state: State, game: GameView) -> list[Span]:
    view = state.view
    if state.pacer.busy:
        return [Span(state.flash, "warning bold")]
    absence = Span(_absence(view, game), "warning")
    if state.digits:
        return [Span(f"{state.digits}: press Enter, or a second digit.", "warning bold"), absence]
    advice = coach.advice(game, view.hidden) if state.tutorial else ""
    warning = state.flash
    if not (warning or advice or view.hidden):
        warning = decision.own_skull_warning(game)
    return [Span(advice, "coach bold"), Span(warning, "warning"), absence]


def _absence(view: View, game: GameView) -> str:
    if view.left_behind:
        return sentences.how_to_follow(game, "Press n")
    if not game.has_a_say:
        return ""
    people = drops.in_question(game)
    if not people:
        return situation.stuck(view)
    effect = drops.effect(game, people)
    if not game.proposed:
        away = f"Away: {names(game, people)}. Wait, or press d to go on without them."
        return joined(away, effect)
    if game.unanswered:
        answer = "Press d to agree, or k to keep them."
    else:
        answer = "Waiting for the others to agree; k takes it back."
    return joined(f"Go on without {names(game, people)}?", effect, answer)


def _hand(game: GameView, hidden: bool, width: int) -> Row:
    hand = game.hand
    if not game.is_alive:
        return [Span(" You are watching.", "dim")]
    if hidden:
        return [Span(" Your discs are hidden. Press h to look.", "dim")]
    if not hand:
        return []
    held = [face for face in Face for _ in range(hand.unplaced(face))]
    row = [Span(" Your hand:", "dim"), *_marks(held)]
    if hand.stack:
        label = "    On your mat, top first:" if width >= 50 else "  Mat:"
        row += [Span(label, "dim"), *_marks([*hand.stack[::-1]])]
    if width >= 76:
        legend = ", ".join(f"{theme.MARKS[face].text} {face}" for face in Face)
        row.append(Span(f"    ({legend})", "dim"))
    return row


def _marks(faces: list[Face]) -> Row:
    if not faces:
        return [Span(" none", "dim")]
    return [span for face in faces for span in (Span(" "), theme.MARKS[face])]
