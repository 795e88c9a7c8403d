"""The player's own part of the table screen: remarks, their discs, and what they may press."""

from skull_p2p.console import coach, decision, drops, sentences, situation
from skull_p2p.console.game_view import GameView
from skull_p2p.console.grammar import joined, names
from skull_p2p.console.screen import offers, parts, theme
from skull_p2p.console.screen.spans import Row, Span, paragraph
from skull_p2p.console.screen.state import State
from skull_p2p.console.view import View
from skull_p2p.rules.moves import Face


def draw(state: State, game: GameView, width: int) -> list[Row]:
    """Any remarks, and then three rows unless one has to wrap. It fits any width from 40."""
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
    return rows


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
