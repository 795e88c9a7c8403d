"""`games` and `stats`: the games that were played on this computer."""

import time
from argparse import Namespace
from collections.abc import Sequence

from prompt_toolkit.utils import get_cwidth

from skull_p2p.console.career import HEAD_TO_HEAD, TOTALS, Career, Tally, score
from skull_p2p.console.events_json import Json, dumps
from skull_p2p.console.grammar import listed
from skull_p2p.store.games import StoredGame, games_folder, stored_games
from skull_p2p.store.home import home
from skull_p2p.store.scorecards import Scorecard, scorecards
from skull_p2p.wire.names import NAME_LENGTH, clean, folded

_NO_GAMES = "No games yet. Try `skull-p2p practice`."
_MOST_RIVALS = 12
_LABELS = {
    "games": "Games",
    "finished": "  with a result",
    "wins": "  won",
    "abandoned": "  called off",
    "challenges": "Challenges",
    "challenges_won": "  won",
    "bluffs_caught": "  lost to your own skull",
    "traps": "Others caught by your skull",
}


def games(args: Namespace) -> int:
    stored = stored_games(home())[::-1]
    undecided = [game for game in stored if game.note.seat and not game.note.outcome]
    paths = [game.transcript for game in undecided]
    cards = dict(zip(paths, scorecards(home(), undecided, score), strict=True))
    carded = [(game, cards.get(game.transcript, Scorecard())) for game in stored]
    if args.json:
        for game, card in carded:
            print(dumps(_game_as_json(game, card)))
    elif stored:
        heading = ("When", "Game", "You", "Result", "Others")
        print(*_table([heading, *(_game_row(game, card) for game, card in carded)]), sep="\n")
        print(f"\nThe transcripts are in {games_folder(home())}")
        print("`skull-p2p audit GAME` checks one, and `skull-p2p replay GAME` shows it.")
    else:
        print(_NO_GAMES)
    return 0


def stats(args: Namespace) -> int:
    played = [game for game in stored_games(home()) if game.note.seat]
    if args.name is not None:
        played = [game for game in played if folded(game.name) == folded(clean(args.name))]
    career = Career()
    for game, card in zip(played, scorecards(home(), played, score), strict=True):
        career.add(game.note, card)
    names = sorted({clean(game.name, NAME_LENGTH) for game in played})
    if args.json:
        people, bots = _tally_as_json(career.people), _tally_as_json(career.bots)
        totals = {key: career.people.totals[key] + career.bots.totals[key] for key in TOTALS}
        print(dumps({"names": names, **totals, "people": people, "bots": bots}))
    elif played:
        print(*_career_lines(career, names), sep="\n")
    elif args.name is not None:
        print("No game was played under that name here. `skull-p2p games` lists the names.")
    else:
        print(_NO_GAMES)
    return 0


def _game_row(game: StoredGame, card: Scorecard) -> tuple[str, ...]:
    note = game.note
    others = [name for seat, name in enumerate(note.players, 1) if seat != note.seat]
    if len(others) > 4:
        others[3:] = [f"{len(others) - 3} more"]
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(note.started))
    cells = when, note.game[:8], game.name or "(watched)", _result(game, card), ", ".join(others)
    return tuple(map(clean, cells))


def _result(game: StoredGame, card: Scorecard) -> str:
    if game.note.outcome:
        return game.note.outcome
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
        "outcome": note.outcome or unfinished,
        "left": bool(card.left),
        "resumable": game.resumable,
        "transcript": str(game.transcript),
    }


def _tally_as_json(tally: Tally) -> Json:
    rivals = [
        {"name": name, **{key: counts[key] for key in HEAD_TO_HEAD}}
        for name, counts in tally.rivals
    ]
    return {**{key: tally.totals[key] for key in TOTALS}, "head_to_head": rivals}


def _career_lines(career: Career, names: list[str]) -> list[str]:
    lines = [f"The record of {listed(names)} on this computer."]
    if len(names) > 1:
        lines.append("For one name alone, add --name NAME.")
    rows = [(_LABELS[key], career.people.totals[key], career.bots.totals[key]) for key in TOTALS]
    lines += ["", *_table([("", "With people", "Bots only"), *rows])]
    for title, tally in (("People", career.people), ("Bots", career.bots)):
        rivals: list[Sequence[str | int]] = [
            (clean(name, NAME_LENGTH), *(counts[key] for key in HEAD_TO_HEAD))
            for name, counts in tally.rivals[:_MOST_RIVALS]
        ]
        if rivals:
            lines += ["", *_table([(title, "Games", "You won", "They won"), *rivals])]
    return lines


def _table(rows: Sequence[Sequence[str | int]]) -> list[str]:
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
