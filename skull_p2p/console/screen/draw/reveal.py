"""One round of a finished game, played back on the table: the mats turn over, and each bluff is called out."""

from skull_p2p.console.screen.draw import felt, grid, mats
from skull_p2p.console.screen.draw.mats import Look
from skull_p2p.console.screen.draw.plan import plan_for_a_screen
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal import spans, theme
from skull_p2p.console.screen.terminal.sheet import Box, Sheet
from skull_p2p.console.screen.terminal.spans import Row, Size, Span
from skull_p2p.console.state.game_view import GameSeat, GameView
from skull_p2p.console.words import recap
from skull_p2p.console.words.grammar import listed
from skull_p2p.console.words.history import Line, Tone
from skull_p2p.rules.moves import Face

FACE_DOWN_FOR = 0.8  # seconds, in which the bids can be taken in


def draw(state: State, game: GameView, size: Size, now: float) -> list[Row]:
    number = state.slide.round
    is_turned = now >= state.slide.since + FACE_DOWN_FOR
    # The player's rows have nothing to say here, so every screen that is large enough is laid out as a TV is.
    plan = plan_for_a_screen(size, len(game.seats), is_a_tv=True)
    if not plan:
        told = [f"Round {number}.", *recap.called_out(game, number), recap.outcome(game, number)]
        return spans.filled([[], *spans.paragraphs(told, size.width, "bold")], size.height)
    sheet = Sheet(size.height)
    sheet.put(Box(0, 0, size.width, 1), [_header(game, number, size.width)])
    first = 0 if plan.is_for_a_room else game.nearest - 1
    for seat, place in zip([*game.seats[first:], *game.seats[:first]], plan.places, strict=True):
        look = _look(game, seat, number, is_turned, state.ascii_only)
        sheet.put(place, mats.draw(look, plan.size, place.width))
    title, lines = _verdict(game, number, is_turned)
    cloth = Size(plan.felt.width, plan.felt.height)
    sheet.put(plan.felt, felt.bearing(title, lines, cloth, state.ascii_only))
    if not plan.is_for_a_room:
        overflows = len(lines) > cloth.height - 2
        sheet.put(plan.dock, _so_far(game, number if overflows else number - 1, plan.dock))
    return sheet.rows()


def _so_far(game: GameView, last: int, dock: Box) -> list[Row]:
    """The story up to a round. The felt may lack room for all of that round's bluffs."""
    rows = [spans.rule(dock.width, "So far")] if last else []
    for number in range(1, last + 1):
        rows += spans.paragraph(recap.outcome(game, number), dock.width, "dim")
        rows += spans.paragraphs(recap.called_out(game, number), dock.width, "skull")
    return rows[-dock.height :]


def _header(game: GameView, number: int, width: int) -> Row:
    place = f" The reveal · round {number} of {game.round}"
    return spans.fit([Span(" SKULL ", "title"), Span(place, "bold")], width)


def _look(game: GameView, seat: GameSeat, number: int, is_turned: bool, ascii_only: bool) -> Look:
    mat = game.mat(seat.number, number)
    faces = list(mat) if is_turned else [None] * len(mat)
    bid = game.bids.get((seat.number, number))
    is_bluff = is_turned and game.was_bluff(seat.number, number)
    challenge = next(each for each in game.challenges if each.round == number)
    style = seat.colour if mat else "dim"
    face = Face.SKULL if is_bluff else next(iter(faces), None)
    top = "" if face is None else str(face)
    return Look(
        name=(Span(seat.name, f"{style} bold"),),
        title=(Span(seat.name, style), *([Span(f" {bid}", "star")] if bid else [])),
        style=style,
        points=Span(f"bid {bid}" if bid else "", "bold"),
        doing=grid.verdict(game, seat.number, challenge) if is_turned else Span(""),
        below=(Span("not shown" if is_turned and None in faces else "", "dim"),),
        marks=tuple(Span("●", style) if face is None else theme.MARKS[face] for face in faces),
        top=top,
        face_down=len(faces) - bool(top),
        is_doubled=is_bluff,
        ascii_only=ascii_only,
    )


def _verdict(game: GameView, number: int, is_turned: bool) -> tuple[Span, list[Line]]:
    if not is_turned:
        return Span(f"Round {number}", "chalk"), [Line(f"Round {number}. Who was bluffing?")]
    bluffers = [game.seat(seat).name for seat in recap.bluffers(game, number)]
    bluffs = [Line(text, Tone.SKULL) for text in recap.called_out(game, number)]
    lines = [*bluffs, Line(recap.outcome(game, number))]
    if bluffers:
        return Span(f"{listed(bluffers)} bluffed!", "gold"), lines
    bids = [(seat, bid) for (seat, each), bid in game.bids.items() if each == number]
    is_proved = all(None not in game.mat(seat, number)[:bid] for seat, bid in bids)
    return Span("No bluff" if is_proved else f"Round {number}", "chalk"), lines
