"""Bare `skull-p2p`: a home that every other command comes back to. Its entries never change places."""

import sys
from collections.abc import Callable

from skull_p2p.bots.bot import LEVELS
from skull_p2p.cli.arguments import Arguments, build_parser
from skull_p2p.cli.invocation import Invocation, Running, interruptible
from skull_p2p.cli.search import TWINS, label
from skull_p2p.cli.still_on import is_ours
from skull_p2p.console.fronts.choice import Choice, Option
from skull_p2p.errors import SkullError
from skull_p2p.net.finder import Finder
from skull_p2p.rules.table import MAX_SEATS
from skull_p2p.store.games import Shelf
from skull_p2p.wire.names import clean

Words = list[str]  # what one would type after `skull-p2p`

_ENTRIES = (
    Option("Host a table for friends on this Wi-Fi", ["host"]),
    Option("Practise against bots", ["practice"]),
    Option("Learn to play, in three minutes", ["practice", "--tutorial"]),
    Option("Play with friends on this one computer", ["practice", "--lobby"]),
    Option("Past games and their replays", ["games"]),
    Option("Your record, and the league table", ["stats"]),
)
_JOIN, _HOST, _LEARN, _RESUME = 0, 1, 3, 7  # places in the menu
_MOST_RESUMES = 2
_MOST_PAST_GAMES = 100


async def menu(invocation: Invocation, dispatch: Callable[[Invocation], int | Running]) -> int:
    """Gives the exit code of the last thing that was done."""
    flags, on_stop, code = invocation.args, invocation.on_stop, 0
    while not invocation.was_interrupted and (entry := await _choose(invocation)):
        invocation.last_words = []
        words = await _completed(entry, invocation)
        if not words:
            continue
        invocation.args = args = build_parser().parse_args(words, Arguments())
        args.plain, args.ascii, args.interface = flags.plain, flags.ascii, flags.interface
        args.hide, args.confirm = flags.hide, flags.confirm
        args.name = None if args.command == "resume" else flags.name
        try:
            outcome = dispatch(invocation)
            code = outcome if isinstance(outcome, int) else await outcome
        except SkullError as error:
            print(error, file=sys.stderr)
            invocation.last_words, code = [str(error)], error.exit_code
        if args.command in ("host", "join", "practice"):
            flags.name = None  # it is remembered by now, or the player has taken another
        invocation.args, invocation.on_stop = flags, on_stop
    return code


async def _choose(invocation: Invocation) -> Words | None:
    shelf = Shelf(invocation.home)
    unfinished = [each for each in shelf.kept_seats() if each.is_unfinished][:_MOST_RESUMES]
    resumes = [
        Option(clean(f"Resume {each.note.title}, as {each.name}"), ["resume", each.transcript.name])
        for each in unfinished
    ]
    finder = Finder(invocation.interface)

    def suggestion() -> int:
        """The way back comes first, unless friends have another table on."""
        tables = {found.sign.table.hex() for found in finder.tables if found.sign}
        if unfinished and (not tables or unfinished[0].note.table in tables):
            return _RESUME
        if tables:
            return _JOIN
        return _HOST if shelf else _LEARN

    def note() -> str:
        if finder.has_twins:
            return TWINS
        if invocation.last_words:
            return "" if invocation.args.plain else " ".join(invocation.last_words)
        return " ".join(invocation.preferences.warnings.values())

    choice = Choice(
        "What would you like to do?",
        lambda: [_joining(finder, shelf), *_ENTRIES, *resumes],
        note,
        name=invocation.name,
        suggestion=suggestion,
    )
    try:
        chosen = await invocation.choose(choice)
    finally:
        await finder.close()
    if choice.name != invocation.name:
        invocation.args.name = choice.name
    return chosen


def _joining(finder: Finder, shelf: Shelf) -> Option[Words]:
    tables = finder.tables
    if len(tables) == 1:
        verb = "Join again:" if is_ours(tables[0], shelf) else "Join"
        return Option(f"{verb} {label(tables[0])}", ["join", str(tables[0].endpoint)], b"join")
    what = f"one of {len(tables)} tables" if tables else "a table (none is on this Wi-Fi yet)"
    return Option(f"Join {what}", ["join"], b"join")


async def _completed(entry: Words, invocation: Invocation) -> Words | None:
    """Ask what an entry still needs. None if the player goes back, or there is no more to do."""
    match entry:
        case ["practice"]:
            levels = [Option(level.capitalize(), level) for level in LEVELS]
            level = await _ask(invocation, "How well should the bots play?", levels, suggestion=1)
            counts = [Option(f"{bots} bots", str(bots)) for bots in range(2, MAX_SEATS)]
            how_many = Choice(
                "How many bots?", lambda: counts, suggestion=lambda: 1, closing="back", first=2
            )
            bots = level and await invocation.choose(how_many)
            return ["practice", "--bot-level", level, "--bots", bots] if level and bots else None
        case ["games"]:
            from skull_p2p.cli.games import NO_GAMES, latest

            games = [Option(line, str(path)) for line, path in latest(_MOST_PAST_GAMES)]
            if not games:
                return await invocation.choose(
                    Choice("Past games", list, text=[NO_GAMES], closing="back")
                )
            path = await _ask(invocation, "Which game would you like to see again?", games)
            return ["replay", path] if path else None
        case ["stats"]:
            from skull_p2p.cli.stats import record

            with interruptible():
                lines = record()
            return await invocation.choose(Choice("Your record", list, text=lines, closing="back"))
    return entry


async def _ask(
    invocation: Invocation, question: str, options: list[Option[str]], suggestion: int = 0
) -> str | None:
    choice = Choice(question, lambda: options, suggestion=lambda: suggestion, closing="back")
    return await invocation.choose(choice)
