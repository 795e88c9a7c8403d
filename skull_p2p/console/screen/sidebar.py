"""The panels beside a big table: what each player has shown, the talk, and the game so far."""

from collections import Counter

from skull_p2p.console.game_view import GameSeat, GameView
from skull_p2p.console.history import Tone
from skull_p2p.console.screen import parts, seats, theme
from skull_p2p.console.screen.spans import Drawing, Row, Size, Span, fit, paragraph, rule, width_of
from skull_p2p.console.screen.state import State

_COLUMNS = ("bids", "won", "traps", "bluffs")
_LEGEND = "traps: their skull caught someone else. bluffs: it caught them."
_NAME = 13
_TALK = frozenset({Tone.CHAT})
_PLAY = frozenset(Tone) - _TALK


def draw(state: State, game: GameView, width: int, height: int) -> Drawing:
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
