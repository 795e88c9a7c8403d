"""`stats`: the record of those who played on this computer."""

from collections import Counter
from collections.abc import Sequence

from skull_p2p.cli.arguments import Arguments
from skull_p2p.cli.games import NO_GAMES, cards_of, columns, every_game
from skull_p2p.console.past.career import HEAD_TO_HEAD, LEAGUE, TOTALS, Career, Standing
from skull_p2p.console.words.events_json import Json, dumps
from skull_p2p.console.words.grammar import listed

_MOST_ROWS = 24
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


def stats(args: Arguments) -> int:
    career = _career(args.name)
    if not args.json:
        print(*record(args.name, career), sep="\n")
        return 0
    totals = {key: career.people.totals[key] + career.bots.totals[key] for key in TOTALS}
    people, bots = _standing_as_json(career.people), _standing_as_json(career.bots)
    league = _as_json(career.league.ranked("wins"), LEAGUE)
    whole = {"names": _names(career), **totals, "people": people, "bots": bots, "league": league}
    print(dumps(whole))
    return 0


def _career(name: str | None) -> Career:
    played = [game for game in every_game() if game.note.seat and not game.is_a_tutorial]
    career = Career(name)
    for game, card in zip(played, cards_of(played), strict=True):
        career.add(game.note, card)
    return career


def _names(career: Career) -> list[str]:
    return sorted(name for name, _ in career.names.ranked("games"))


def _standing_as_json(standing: Standing) -> Json:
    rivals = _as_json(standing.rivals.ranked("games"), HEAD_TO_HEAD)
    return {**{key: standing.totals[key] for key in TOTALS}, "head_to_head": rivals}


def _as_json(players: list[tuple[str, Counter[str]]], keys: Sequence[str]) -> list[Json]:
    return [{"name": name, **{key: counts[key] for key in keys}} for name, counts in players]


def record(name: str | None = None, career: Career | None = None) -> list[str]:
    career = career or _career(name)
    if not _names(career) and name is not None:
        return ["No game was played under that name here. `skull-p2p stats` lists the names."]
    if not _names(career):
        return [NO_GAMES]
    heading = ("League", "Games", "Wins", "Traps", "Bluffs caught")
    lines = _table(heading, career.league.ranked("wins"), LEAGUE)
    lines.append(f"The record of {listed(_names(career))} on this computer.")
    if name is None and (lines[1:] or _names(career)[1:]):
        lines.append("For anyone who has played here: skull-p2p stats --name NAME")
    rows = [(_LABELS[key], career.people.totals[key], career.bots.totals[key]) for key in TOTALS]
    lines += ["", *columns([("", "With people", "Bots only"), *rows]), ""]
    for title, standing in (("People", career.people), ("Bots", career.bots)):
        rivals = standing.rivals.ranked("games")
        lines += _table((title, "Games", "You won", "They won"), rivals, HEAD_TO_HEAD)
    return lines[:-1]


def _table(
    heading: Sequence[str], players: list[tuple[str, Counter[str]]], keys: Sequence[str]
) -> list[str]:
    rows: list[Sequence[str | int]]
    rows = [(name, *(counts[key] for key in keys)) for name, counts in players[:_MOST_ROWS]]
    return [*columns([heading, *rows]), ""] if rows else []
