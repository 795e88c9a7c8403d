"""The player's own part of the table screen: remarks, their discs, and what they may press.

Neighbours see shapes and colours from further off than they can read, so neither depends on the discs.
"""

from collections.abc import Sequence

from skull_p2p.console import situation
from skull_p2p.console.screen.draw import offers, parts
from skull_p2p.console.screen.draw.state import Pending, State
from skull_p2p.console.screen.terminal import art, spans, theme
from skull_p2p.console.screen.terminal.spans import Press, Row, Size, Span, fit, paragraph
from skull_p2p.console.state import hiding
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import View
from skull_p2p.console.words import coach, decision, drops, manual, news
from skull_p2p.console.words.grammar import joined, names
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Face, Place
from skull_p2p.rules.table import DISCS
from skull_p2p.wire import limits

_USUAL_ROWS = 4


def draw(state: State, game: GameView, size: Size, now: float) -> list[Row]:
    """Any remarks, and then three rows unless one has to wrap. It fits any width from 40.

    Above them, the discs in the hand are drawn large if `size` has the room.
    """
    view, width = state.view, size.width
    rows = parts.door_reminder(view, width)
    for remark in _remarks(state, game, now):
        if remark.text:
            rows += paragraph(remark.text, width, remark.style)
    hands = _hands(game, view.hidden, width)
    if state.peek_until and game.is_alive and game.hand:
        rows += _peek(game)
    elif state.pending:
        rows += [*hands, *pending(state.pending, width)]
    elif state.pacer.busy and not game.may_skip:
        rows += [*hands, [], [Span(" Any key skips ahead.", "dim")]]
    elif not game.running:
        others = paragraph(situation.gone_on(game), width, "bold")
        rows += [*paragraph(situation.score(view), width), *others, *parts.buttons(state, width)]
    elif game.covered:
        whose_turn = Span(f" {decision.whose_move(game, game.covered)} ", "banner")
        advice = paragraph(decision.cover(game, game.covered, "press Enter"), width, "bold")
        rows += [fit([Span(" "), whose_turn], width), *advice]
        rows += spans.flow([spans.hint("enter", "show my discs", "Enter")], width)
    elif game.prompt:
        whose = f"{game.seat(game.prompt.seat).name}:" if len(game.hands) > 1 else ""
        question = paragraph(joined(whose, decision.question(game)), width, "bold")
        rows += [*hands, *question, *offers.buttons(state, game, width)]
    elif game.mats_to_point_at and not game.may_skip and not view.left_behind:
        urge = f"Which mat should {game.seat(game.challenger).name} flip? Point with ← and →."
        rows += [*hands, [], *paragraph(urge, width, "coach")]
    elif view.left_behind or game.was_dropped or game.may_skip:
        rows += [*hands, [], *parts.buttons(state, width)]
    else:
        rows += [*hands, [], []]
    if view.hidden or not game.running or not game.is_alive:
        return rows
    return [*_large_hand(game, width, size.height, below=len(rows)), *rows]


def _large_hand(game: GameView, width: int, height: int, below: int) -> list[Row]:
    """As discs of one colour. They stay where they are as the rows `below` come and go."""
    hand, seat = game.hand, game.prompt.seat if game.prompt else game.me
    roomy = [
        rows for rows in (8, 5) if height > rows + _USUAL_ROWS and width > DISCS * (2 * rows + 2)
    ]
    tall = max(roomy, default=4)
    if not hand or height < tall + max(below, _USUAL_ROWS):
        return []
    rows: list[Row] = [[] for _ in range(tall)]
    for face in _unplaced(hand):
        click: Press = Place(face) if Place(face) in game.moves else ""
        for row, line in zip(
            rows, art.held_disc(str(face), tall, game.seat(seat).colour), strict=True
        ):
            row += [Span(" "), *spans.pressing(line, click)]
    return spans.filled(rows, min(height - below, tall + max(0, _USUAL_ROWS + 1 - below)))


def pending(coming: Pending, width: int) -> list[Row]:
    """Two rows: what is about to happen, and how to stop or hasten it."""
    text = f" About to {coming.label}… " if coming.due else f" Press Enter to {coming.label}. "
    hasten = spans.hint("enter", "now" if coming.due else "do it", "Enter")
    keys = spans.flow([hasten, spans.hint("escape", "take it back", "Esc")], width)
    return [fit([Span(" "), Span(text, "banner")], width), *keys[:1]]


def _remarks(state: State, game: GameView, now: float) -> list[Span]:
    view = state.view
    if state.pacer.busy:
        return [Span(state.flash, "warning bold")]
    absence = Span(_absence(view, game, now), "warning")
    if game.compared and game.compared.differing:
        absence = Span(news.copies(game.compared, game), "warning bold")
    if state.digits:
        return [Span(f"{state.digits}: press Enter, or a second digit.", "warning bold"), absence]
    advice = coach.advice(game, view.hidden) if state.tutorial else ""
    own_mat = "" if state.flash or advice or view.hidden else decision.own_mat(game)
    shows_hint = game.prompt and (state.peek_until or not view.hidden)
    hints = [Span(line, "coach") for line in state.hint if shows_hint]
    flash = Span(state.flash, "warning")
    return [Span(advice, "coach bold"), *hints, flash, Span(own_mat, "dim"), absence]


def _absence(view: View, game: GameView, now: float) -> str:
    if view.left_behind:
        return news.how_to_follow(game, "Press r")
    if not game.has_a_say:
        return situation.unanswered(game, now) if game.running else ""
    people = drops.in_question(game)
    if not people and situation.stuck(view):
        return f"{situation.stuck(view)} Wait, or press d to call the game off."
    if not people and any(now >= since + limits.DAWDLING for since in game.slow_since.values()):
        way_out = "call the game off" if game.may_abandon else "go on without them"
        return f"Still waiting for {names(game, game.slow_since)}. Press u to nudge, or d to {way_out}."
    if not people:
        return situation.unanswered(game, now)
    effect = drops.effect(game, people)
    if not game.proposed:
        away = f"Away: {names(game, people)}. Wait, or press d to go on without them."
        return joined(away, effect, situation.unanswered(game, now))
    answer = "Press d to agree, or n to keep them." if game.unanswered else "n takes it back."
    question = f"Go on without {names(game, people)}?"
    return joined(question, effect, situation.unanswered(game, now), answer)


def _hands(game: GameView, hidden: bool, width: int) -> list[Row]:
    if not game.is_alive:
        next_game = ", and have a seat in the next game" if game.has_next_seat else ""
        return [[Span(f" You are watching{next_game}.", "dim")]]
    if not game.sharing and any(game.seat(seat).on_auto for seat in game.people_here):
        return [[Span(" A bot is playing for you. Press z to take over.", "warning")]]
    if game.sharing and not game.hand:
        return [[Span(" This computer is shared, so no discs are shown.", "dim")]]
    if hidden and hiding.offers(game):
        return paragraph(f"{manual.LETTERS} Press v to see which is which.", width, "coach")
    if hidden:
        return [[Span(" Your discs are hidden. Press v to peek.", "dim")]]
    return [_hand(game, seat, hand, width) for seat, hand in game.hands.items()] or [[]]


def _hand(game: GameView, seat: int, hand: Hand, width: int) -> Row:
    owner = f"{game.seat(seat).name}'s" if len(game.people_here) > 1 else "Your"
    label = Span(f" {owner} hand:", "dim")
    if len(game.hands) > 1 and game.prompt and game.prompt.seat == seat:
        label = Span(f" ▶ {owner} hand:", "bold")
    row = [label, *marks(_unplaced(hand))]
    if hand.stack:
        mat = "    On the mat, top first:" if width >= 60 else "  Mat:"
        row += [Span(mat, "dim"), *marks(hand.stack[::-1])]
    if width >= 76 and len(game.people_here) == 1:
        legend = ", ".join(f"{theme.MARKS[face].text} {face}" for face in Face)
        row.append(Span(f"    ({legend})", "dim"))
    return row


def _peek(game: GameView) -> list[Row]:
    """Three rows, of at most 26 cells."""
    assert game.hand
    discs = [Span(" hand", "dim"), *marks(_unplaced(game.hand))]
    mat = [Span(" mat, top first", "dim"), *marks(game.hand.stack[::-1])]
    letters: Row = []
    for offer in hiding.offers(game):
        face = str(hiding.face_of(offer.letter, game))
        letters += [Span(" "), Span(f" {offer.letter} ", "button", offer.letter)]
        letters.append(Span(f" {face:<6} ", "bold", offer.letter))
    return [discs, mat, letters]


def marks(faces: Sequence[Face]) -> Row:
    if not faces:
        return [Span(" none", "dim")]
    return [Span(f" {theme.MARKS[face].text}", "bold") for face in faces]


def _unplaced(hand: Hand) -> list[Face]:
    return [face for face in Face for _ in range(hand.unplaced(face))]
