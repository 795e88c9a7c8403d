"""Bare `skull-p2p`: the tables found, host, practice, resume."""

from argparse import Namespace

from skull_p2p.cli.arguments import build_parser
from skull_p2p.cli.context import Context
from skull_p2p.cli.search import TWINS, label
from skull_p2p.console.choice import Choice, Option
from skull_p2p.net.finder import Finder, Found
from skull_p2p.store.games import stored_games
from skull_p2p.wire.names import clean

_MAX_RESUMES = 2


async def menu(context: Context) -> bool:
    """Put the chosen command into the context's arguments. False if the player chose none."""
    past = stored_games(context.home)
    kept = [
        Option(clean(f"Resume {each.note.title}, as {each.name}"), ["resume", each.transcript.name])
        for each in past
        if each.is_unfinished
    ]
    tutorial = Option("Learn to play, in three minutes", ["practice", "--tutorial"])
    others = [
        Option("Host a table for friends on this Wi-Fi", ["host"]),
        Option("Practise against bots", ["practice"]),
    ]
    fixed = [*kept[:_MAX_RESUMES], *others, tutorial] if past else [tutorial, *others]
    fixed.append(Option("Play with friends on this one computer", ["practice", "--lobby"]))
    mine = {each.note.table for each in past if each.is_unfinished and each.name == context.name}
    finder = Finder(context.interface)

    def options() -> list[Option[list[str]]]:
        # Tables come last, so that one that turns up never changes what a number means.
        return [
            *fixed,
            *(
                _joining(found)
                for found in finder.tables
                if found.sign and found.sign.table.hex() not in mine
            ),
        ]

    def note() -> str:
        if finder.has_twins:
            return TWINS
        return "" if finder.tables else "Tables on this Wi-Fi appear here by themselves."

    choice = Choice("What would you like to do?", options, note, name=context.name)
    try:
        chosen = await context.choose(choice)
    finally:
        await finder.close()
    if chosen:
        before, args = context.args, build_parser().parse_args(chosen, Namespace())
        for flag in ("plain", "ascii", "interface", "hide", "confirm"):
            setattr(args, flag, getattr(before, flag))
        if chosen[0] != "resume":
            args.name = before.name if choice.name == context.name else choice.name
        context.args = args
    return bool(chosen)


def _joining(found: Found) -> Option[list[str]]:
    verb = "Watch, then join" if found.sign and found.sign.playing else "Join"
    return Option(f"{verb} {label(found)}", ["join", str(found.endpoint)], found.key)
