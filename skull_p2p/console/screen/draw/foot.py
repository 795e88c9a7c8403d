"""The player's own part of the table screen: remarks, their discs, and what they may press."""

from skull_p2p.console import situation
from skull_p2p.console.screen.draw import offers, parts
from skull_p2p.console.screen.draw.state import Pending, State
from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.spans import Row, Span, fit, flow, hint, paragraph
from skull_p2p.console.state import hiding
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import View
from skull_p2p.console.words import coach, decision, drops, news
from skull_p2p.console.words.grammar import joined, names
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Face
from skull_p2p.wire import limits


def draw(state: State, game: GameView, width: int, now: float) -> list[Row]:
    """Any remarks, and then three rows unless one has to wrap. It fits any width from 40."""
    view = state.view
    rows = parts.door_reminder(view, width)
    for remark in _remarks(state, game, now):
        if remark.text:
            rows += paragraph(remark.text, width, remark.style)
    if state.peek_until and game.is_alive and game.hand:
        rows += _peek(game)
    elif state.pending:
        rows += [_hand(game, view.hidden, width), *pending(state.pending, width)]
    elif state.pacer.busy and not game.may_skip:
        rows += [_hand(game, view.hidden, width), [], [Span(" Any key skips ahead.", "dim")]]
    elif not game.running:
        gone_on = paragraph(situation.gone_on(game), width, "bold") or [[]]
        rows += [*paragraph(situation.score(view), width), *gone_on, *parts.buttons(view, width)]
    elif game.covered:
        whose_turn = Span(f" {decision.whose_move(game, game.covered)} ", "banner")
        advice = paragraph(decision.cover(game, game.covered, "press Enter"), width, "bold")
        rows += [fit([Span(" "), whose_turn], width), *advice]
        rows += flow([hint("enter", "show my discs", "Enter")], width)
    elif game.prompt:
        question = paragraph(decision.question(game), width, "bold")
        rows += [_hand(game, view.hidden, width), *question, *offers.buttons(state, game, width)]
    elif view.left_behind or game.was_dropped or game.may_skip:
        rows += [_hand(game, view.hidden, width), [], *parts.buttons(view, width)]
    else:
        rows += [_hand(game, view.hidden, width), [], []]
    return rows


def pending(coming: Pending, width: int) -> list[Row]:
    """Two rows: what is about to happen, and how to stop or hasten it."""
    text = f" About to {coming.label}… " if coming.due else f" Press Enter to {coming.label}. "
    keys = [
        hint("enter", "now" if coming.due else "do it", "Enter"),
        hint("escape", "take it back", "Esc"),
    ]
    return [fit([Span(" "), Span(text, "banner")], width), *flow(keys, width)[:1]]


def _remarks(state: State, game: GameView, now: float) -> list[Span]:
    view = state.view
    if state.pacer.busy:
        return [Span(state.flash, "warning bold")]
    absence = Span(_absence(view, game, now), "warning")
    if game.compared:
        style = "warning bold" if game.compared.differing else "dim"
        absence = Span(news.copies(game.compared, game), style)
    if state.digits:
        return [Span(f"{state.digits}: press Enter, or a second digit.", "warning bold"), absence]
    advice = coach.advice(game, view.hidden) if state.tutorial else ""
    warning = state.flash
    if not (warning or advice or view.hidden):
        warning = decision.own_skull_warning(game)
    hints = [Span(line, "coach") for line in state.hint if game.prompt]
    return [Span(advice, "coach bold"), *hints, Span(warning, "warning"), absence]


def _absence(view: View, game: GameView, now: float) -> str:
    if view.left_behind:
        return news.how_to_follow(game, "Press n")
    if not game.has_a_say:
        return situation.unanswered(game, now) if game.running else ""
    people = drops.in_question(game)
    if not people and situation.stuck(view):
        return f"{situation.stuck(view)} Wait, or press d to call the game off."
    if not people and any(now >= since + limits.DAWDLING for since in game.slow_since.values()):
        way_out = (
            "call the game off" if game.status and game.status.may_abandon else "go on without them"
        )
        return f"Still waiting for {names(game, game.slow_since)}. Press u to nudge, or d to {way_out}."
    if not people:
        return situation.unanswered(game, now)
    effect = drops.effect(game, people)
    if not game.proposed:
        away = f"Away: {names(game, people)}. Wait, or press d to go on without them."
        return joined(away, effect, situation.unanswered(game, now))
    answer = "Press d to agree, or k to keep them." if game.unanswered else "k takes it back."
    question = f"Go on without {names(game, people)}?"
    return joined(question, effect, situation.unanswered(game, now), answer)


def _hand(game: GameView, hidden: bool, width: int) -> Row:
    hand = game.hand
    if not game.is_alive:
        next_game = ", and have a seat in the next game" if game.has_next_seat else ""
        return [Span(f" You are watching{next_game}.", "dim")]
    if game.you and game.seat(game.you).on_auto:
        return [Span(" A bot is playing for you. Press z to take over.", "warning")]
    if game.sharing and not hand:
        return [Span(" This computer is shared, so no discs are shown.", "dim")]
    if hidden:
        return [Span(" Your discs are hidden. Press v to peek.", "dim")]
    if not hand:
        return []
    owner = f"{game.seat(game.prompt.seat).name}'s" if game.sharing and game.prompt else "Your"
    row = [Span(f" {owner} hand:", "dim"), *marks(unplaced(hand))]
    if hand.stack:
        label = "    On your mat, top first:" if width >= 50 else "  Mat:"
        row += [Span(label, "dim"), *marks([*hand.stack[::-1]])]
    if width >= 76 and not game.sharing:
        legend = ", ".join(f"{theme.MARKS[face].text} {face}" for face in Face)
        row.append(Span(f"    ({legend})", "dim"))
    return row


def _peek(game: GameView) -> list[Row]:
    """Three rows, of at most 26 cells."""
    return [_discs(game.hand), _letters(game), _warning(game)]


def marks(faces: list[Face]) -> Row:
    if not faces:
        return [Span(" none", "dim")]
    return [span for face in faces for span in (Span(" "), theme.MARKS[face])]


def unplaced(hand: Hand) -> list[Face]:
    return [face for face in Face for _ in range(hand.unplaced(face))]


def _discs(hand: Hand | None) -> Row:
    if not hand:
        return []
    row = [Span(" hand", "dim"), *marks(unplaced(hand))]
    if hand.stack:
        row += [Span("  top", "dim"), *marks([*hand.stack[::-1]])]
    return row


def _letters(game: GameView) -> Row:
    row: Row = []
    for offer in hiding.offers(game):
        face = hiding.face_of(offer.letter, game)
        row += [Span(" "), Span(f" {offer.letter} ", "button", offer.letter)]
        row.append(Span(f" {face} ", "bold", offer.letter))
    return row


def _warning(game: GameView) -> Row:
    lowest = decision.lowest_fatal_bid(game)
    if lowest is None:
        return []
    return [Span(f" bid {lowest}+ flips your skull", "warning")]
