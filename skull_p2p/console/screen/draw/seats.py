"""What is shown of a seat, on a mat or in a row. All of it is public."""

from dataclasses import dataclass

from skull_p2p.console.screen.terminal import spans, theme
from skull_p2p.console.screen.terminal.spans import Press, Row, Span, cells, fit
from skull_p2p.console.state.game_view import GameSeat, GameView
from skull_p2p.rules.moves import Flip, Lead
from skull_p2p.rules.table import DISCS, POINTS_TO_WIN, Phase

_LEAST_NAME = 4


@dataclass(frozen=True)
class Scene:
    """All that the seats are drawn from."""

    game: GameView
    now: float
    ascii_only: bool
    turning: int  # the seat whose disc has been lifted, and is about to be seen
    hand_over: int  # the seat whose mat the challenger's hand is over
    acting: tuple[int, ...]  # the seats that are waited for
    urging: dict[int, int]  # the mat that each other hand is over
    is_match_point: bool


def style(seat: GameSeat) -> str:
    return seat.colour if seat.alive else "dim"


def label(scene: Scene, seat: GameSeat, width: int) -> Span:
    emphasis = "turn" if seat.number in scene.acting else "bold"
    return Span(spans.shortened(f"{seat.number} {seat.name}", width), f"{style(seat)} {emphasis}")


def named(scene: Scene, seat: GameSeat, width: int) -> Row:
    """The label, and as much as fits about who plays the seat."""
    notes = _who_plays(scene.game, seat)
    # That someone else can see or play a person's discs is worth some letters of the name.
    is_vital = (seat.is_shared and not seat.is_second_hand) or seat.on_auto
    room = max(_LEAST_NAME, width - cells(notes[-1])) if notes and is_vital else width
    name = label(scene, seat, min(room, width))
    fitting = [note for note in notes if cells(name.text + note) <= width]
    return [name, *(Span(note, "dim") for note in fitting[:1])]


def title(scene: Scene, seat: GameSeat) -> tuple[Span, ...]:
    """The name and any bid, for across the room."""
    name = Span(seat.name, "dim" if seat.passed else style(seat))
    if seat.bid:
        return name, Span(f" {seat.bid}", "star" if seat.bid == scene.game.bid else "dim")
    return (name, Span("?", "bold")) if seat.number in scene.acting else (name,)


def hands(scene: Scene, seat: GameSeat) -> tuple[Span, ...]:
    players = [scene.game.seat(by) for by, at in sorted(scene.urging.items()) if at == seat.number]
    return tuple(Span(player.name, player.colour) for player in players)


def _who_plays(game: GameView, seat: GameSeat) -> list[str]:
    """Ways to say it, from the longest."""
    runner = game.roster.player(seat.number).runner
    is_ours = seat.owner == game.me and not game.sharing
    if seat.on_auto and seat.alive and game.running:
        return [" (bot standing in)", " (auto)", " (z)"]
    if seat.is_second_hand:
        return [" (you)"] if is_ours else []
    if seat.is_shared:
        return [f" (with {seat.run_by})", f" (with {runner})", f" @{runner}"]
    if seat.run_by and runner == game.me:
        return [" (bot)"]
    if seat.run_by:
        return [f" ({seat.run_by}'s bot)", " (bot)"]
    return [" (you)"] if is_ours else []


def face_down(scene: Scene, seat: GameSeat) -> int:
    return 1 if _has_opened(scene, seat) else seat.face_down


def marks(scene: Scene, seat: GameSeat) -> Row:
    """The mat from the top down: flipped discs, then those still face down."""
    backs = [Span("●", style(seat))] * face_down(scene, seat)
    if scene.turning == seat.number:
        backs[:1] = [Span("?", "bold")]
    return [*(theme.MARKS[face] for face in seat.shown), *backs]


def _has_opened(scene: Scene, seat: GameSeat) -> bool:
    """Its first disc is down, and the round waits for someone else's."""
    status = scene.game.status
    if not status or status.table.phase is not Phase.OPENING or status.voting:
        return False
    if scene.game.on_mats or not scene.acting:
        return False
    return seat.alive and seat.number not in scene.acting


def points(seat: GameSeat) -> Span:
    stars = "★" * seat.points + "☆" * (POINTS_TO_WIN - seat.points)
    return Span(stars, "win" if seat.points else "dim")


def owns(seat: GameSeat) -> Row:
    if seat.dropped:
        return []
    kept = Span("●" * seat.discs, style(seat))
    lost = Span("○" * (DISCS - seat.discs), "dim")
    return [Span("owns ", "dim"), kept, lost]


def doing(scene: Scene, seat: GameSeat, width: int) -> Span:
    span = _doing(scene, seat, width)
    if cells(span.text) > width:
        return span._replace(text=spans.shortened(span.text.strip("▶★ "), width))
    return span


def _doing(scene: Scene, seat: GameSeat, width: int) -> Span:
    game = scene.game
    pointer = "▶ " if seat.number in scene.acting else ""
    if game.over and game.over.winner == seat.number:
        return Span("★ WINNER ★", "win")
    if game.cheat and game.cheat.seat == seat.number:
        return Span("CHEATED", "skull")
    if seat.number == scene.hand_over:
        return Span(" ▼ ▼ ▼ ", f"{game.seat(game.challenger).colour} turn")
    if seat.dropped:
        return Span("gone", "dim")
    if seat.has_gone_on:
        return Span("✓ ready", "bold")
    if seat.number in game.away_since:
        return Span(f"{pointer}away {_since(game.away_since[seat.number], scene)}", "warning")
    if pointer and seat.number in game.slow_since:
        taken = _since(game.slow_since[seat.number], scene)
        text = f"{pointer}thinking {taken}"
        return Span(text if cells(text) <= width else f"{pointer}{taken}", "warning")
    if pointer and game.status and game.status.voting:
        return Span(f"{pointer}voting", "bold")
    if not seat.discs:
        return Span("out", "dim")
    if seat.number == game.challenger:
        text = f"{pointer}found {game.found} of {game.bid}"
        if cells(text) > width:
            text = f"{pointer}{game.found} of {game.bid}"
        return Span(text, "bold")
    prompt = game.prompt or game.covered
    if pointer and prompt and prompt.seat == seat.number:
        return Span(f"{pointer}your move", "bold")
    if pointer and seat.on_auto:
        return Span(f"{pointer}auto", "bold")
    if pointer:
        return Span(f"{pointer}thinking", "bold")
    if seat.passed:
        return Span("passed", "dim")
    if seat.bid:
        return Span(f"bid {seat.bid}", "bold" if seat.bid == game.bid else "dim")
    if _has_opened(scene, seat):
        return Span("ready", "dim")
    if seat.number == game.leader and not game.bid:
        return Span("leads", "dim")
    return Span("")


def _since(start: float, scene: Scene) -> str:
    seconds = int(scene.now - start)
    return f"{seconds}s" if seconds < 100 else f"{seconds // 60}m"


def click(scene: Scene, seat: GameSeat) -> Press:
    """The move that a click on the seat makes, if any. For all but the challenger, a flip only points."""
    for move in scene.game.moves:
        if isinstance(move, (Flip, Lead)) and move.seat == seat.number:
            return move
    return Flip(seat.number) if seat.number in scene.game.mats_to_point_at else ""


_ROOMY = 46  # a narrower row has no column for points: a star follows the name instead
_MAT, _OWNS, _POINTS = 5, 5, 7


def as_list(scene: Scene, width: int, height: int) -> list[Row]:
    everyone = scene.game.seats
    columns = 1 if len(everyone) < height else 2
    each = width // columns
    lines = [_line(scene, seat, each) for seat in everyone]
    return [_headings(each) * columns, *spans.in_columns(lines, columns)]


def _name_width(width: int) -> int:
    if width >= _ROOMY:
        return min(32, width - 31)
    return max(7, width - 19)


def _headings(width: int) -> Row:
    text = " " * _name_width(width) + "mat".ljust(_MAT) + "owns".ljust(_OWNS)
    if width >= _ROOMY:
        text += "points"
    return fit([Span(text, "dim")], width)


def _line(scene: Scene, seat: GameSeat, width: int) -> Row:
    # Seat numbers line up at their last digit.
    indent = 2 if seat.number < 10 <= len(scene.game.seats) else 1
    room = _name_width(width) - indent
    column: Row = []
    stars = ""
    if width >= _ROOMY:
        column = fit([points(seat)], _POINTS)
    else:
        stars = "★" * seat.points
    name = [*named(scene, seat, room - 1 - len(stars)), Span(stars, "win")]
    row = [
        Span(" " * indent),
        *fit(name, room),
        *fit(marks(scene, seat), _MAT),
        *fit([Span("" if seat.dropped else f" {seat.discs}", "dim")], _OWNS),
        *column,
    ]
    row += [Span("▼", f"{hand.style} turn") for hand in hands(scene, seat)]
    row.append(doing(scene, seat, max(1, width - spans.width_of(row))))
    return spans.pressing(fit(row, width), click(scene, seat))
