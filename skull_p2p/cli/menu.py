"""Bare `skull-p2p`: the tables found, host, practice, resume."""

from collections.abc import Callable

from skull_p2p.cli.arguments import Arguments, build_parser
from skull_p2p.cli.invocation import Invocation, Running
from skull_p2p.cli.search import TWINS, label
from skull_p2p.console.fronts.choice import Choice, Option
from skull_p2p.net.finder import Finder, Found
from skull_p2p.store.games import stored_games
from skull_p2p.wire.names import clean

_MAX_RESUMES = 2


async def menu(invocation: Invocation, dispatch: Callable[[Invocation], int | Running]) -> int:
    past = stored_games(invocation.home)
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
    mine = {each.note.table for each in past if each.is_unfinished and each.name == invocation.name}
    finder = Finder(invocation.interface)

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

    choice = Choice("What would you like to do?", options, note, name=invocation.name)
    try:
        chosen = await invocation.choose(choice)
    finally:
        await finder.close()
    if not chosen:
        return 0
    before, args = invocation.args, build_parser().parse_args(chosen, Arguments())
    args.plain, args.ascii, args.interface = before.plain, before.ascii, before.interface
    args.hide, args.confirm = before.hide, before.confirm
    if args.command != "resume":
        args.name = before.name if choice.name == invocation.name else choice.name
    invocation.args = args
    outcome = dispatch(invocation)
    return outcome if isinstance(outcome, int) else await outcome


def _joining(found: Found) -> Option[list[str]]:
    verb = "Watch, then join" if found.sign and found.sign.playing else "Join"
    return Option(f"{verb} {label(found)}", ["join", str(found.endpoint)], found.key)
