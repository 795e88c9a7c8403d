"""`stats`: the record of those who played on this computer."""

from collections.abc import Sequence

from skull_p2p.cli.arguments import Arguments
from skull_p2p.cli.games import NO_GAMES, columns
from skull_p2p.console.past.career import HEAD_TO_HEAD, TOTALS, Career, Standing, score
from skull_p2p.console.words.events_json import Json, dumps
from skull_p2p.console.words.grammar import listed
from skull_p2p.store.games import stored_games
from skull_p2p.store.home import home
from skull_p2p.store.scorecards import scorecards
from skull_p2p.wire.names import NAME_LENGTH, clean, folded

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


def stats(args: Arguments) -> int:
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
        print(NO_GAMES)
    return 0


def _tally_as_json(tally: Standing) -> Json:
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
    lines += ["", *columns([("", "With people", "Bots only"), *rows])]
    for title, tally in (("People", career.people), ("Bots", career.bots)):
        rivals: list[Sequence[str | int]] = [
            (clean(name, NAME_LENGTH), *(counts[key] for key in HEAD_TO_HEAD))
            for name, counts in tally.rivals[:_MOST_RIVALS]
        ]
        if rivals:
            lines += ["", *columns([(title, "Games", "You won", "They won"), *rivals])]
    return lines
