"""`games`: the games that were played on this computer."""

import sys
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from prompt_toolkit.utils import get_cwidth

from skull_p2p.cli.arguments import Arguments
from skull_p2p.console.past.career import score
from skull_p2p.console.words.events_json import Json, dumps
from skull_p2p.store.games import Shelf, StoredGame, games_folder
from skull_p2p.store.home import home
from skull_p2p.store.scorecards import Scorecard, scorecards
from skull_p2p.wire.names import clean, second_hand

NO_GAMES = "No games yet. Try `skull-p2p practice`."
_NAMED = 3
_NOTICEABLE = 20  # audits


def games(args: Arguments) -> int:
    stored = every_game()[::-1]
    carded = _with_cards(stored)
    if args.json:
        for game, card in carded:
            print(dumps(_game_as_json(game, card)))
    elif stored:
        heading = ("When", "Game", "You", "Result", "Others")
        print(*columns([heading, *(_game_row(game, card) for game, card in carded)]), sep="\n")
        print(f"\nThe transcripts are in {games_folder(home())}")
        print("`skull-p2p audit GAME` checks one, and `skull-p2p replay GAME` shows it.")
    else:
        print(NO_GAMES)
    return 0


def every_game() -> list[StoredGame]:
    shelf = Shelf(home())
    stored, lost = shelf.games(), shelf.unreadable()
    if lost:
        names = ", ".join(lost[:_NAMED])
        if len(lost) > _NAMED:
            names += " and more"
        print(
            f"Missing or damaged in {games_folder(home())}, and so not counted: {names}.",
            file=sys.stderr,
        )
    return stored


def cards_of(stored: list[StoredGame]) -> list[Scorecard]:
    audits = count(1)

    def score_aloud(game: StoredGame) -> Scorecard:
        if next(audits) == _NOTICEABLE and sys.stderr.isatty():
            print(
                "Checking the games that have not been counted yet. This happens once.",
                file=sys.stderr,
            )
        return score(game)

    return scorecards(home(), stored, score_aloud)


def latest(most: int) -> list[tuple[str, Path]]:
    """A line and a transcript for each of the newest games."""
    carded = _with_cards(Shelf(home()).games()[:most])
    rows = [_game_row(game, card) for game, card in carded]
    lines = columns([(when, result, f"with {others}") for when, _, _, result, others in rows])
    return [(line, game.transcript) for line, (game, _) in zip(lines, carded, strict=True)]


def _with_cards(stored: list[StoredGame]) -> list[tuple[StoredGame, Scorecard]]:
    """Only a game whose note has no outcome needs its transcript read."""
    undecided = [game for game in stored if not game.note.outcome]
    paths = [game.transcript for game in undecided]
    cards = dict(zip(paths, cards_of(undecided), strict=True))
    return [(game, cards.get(game.transcript, Scorecard())) for game in stored]


def _game_row(game: StoredGame, card: Scorecard) -> tuple[str, ...]:
    note = game.note
    own = (game.name, second_hand(game.name)) if note.seat else ()
    others = [name for name in note.players if name not in own]
    if len(others) > 4:
        others[3:] = [f"{len(others) - 3} more"]
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(note.started))
    cells = when, note.game[:8], game.name or "(watched)", _result(game, card), ", ".join(others)
    return tuple(map(clean, cells))


def _outcome(game: StoredGame, card: Scorecard) -> str:
    # The note names only the seat of a cheat in a toss, whose name the host could have made up.
    if card.left or game.note.outcome.endswith(" cheated"):
        return game.note.outcome
    if card.culprit:
        return f"{game.note.players[card.culprit - 1]} cheated"
    return f"{game.note.players[card.victor - 1]} won" if card.winner else game.note.outcome


def _result(game: StoredGame, card: Scorecard) -> str:
    if _outcome(game, card):
        return _outcome(game, card)
    if card.left:
        return "you left"
    if card.dropped:
        return "you were dropped"
    return "yours to resume" if game.resumable else "unfinished"


def _game_as_json(game: StoredGame, card: Scorecard) -> Json:
    note = game.note
    unfinished = "unfinished, and yours to resume" if game.resumable else "unfinished here"
    return {
        "game": note.game,
        "table": note.title,
        "players": note.players,
        "seat": note.seat or None,
        "started": note.started,
        "outcome": _outcome(game, card) or unfinished,
        "left": bool(card.left),
        "resumable": game.resumable,
        "transcript": str(game.transcript),
    }


def columns(rows: Sequence[Sequence[str | int]]) -> list[str]:
    """Text is set to the left of its column, and numbers to the right."""
    widths = [max(get_cwidth(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = []
        for cell, width in zip(row, widths, strict=True):
            padding = " " * (width - get_cwidth(str(cell)))
            cells.append(f"{padding}{cell}" if isinstance(cell, int) else f"{cell}{padding}")
        lines.append("  ".join(cells).rstrip())
    return lines
