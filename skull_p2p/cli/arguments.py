"""The command line."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from skull_p2p import __version__
from skull_p2p.wire.limits import MAX_MATCH

_EXAMPLES = {
    "": [
        ("", "a menu"),
        ("host", "open a table for friends on this Wi-Fi"),
        ("join", "sit down at it"),
        ("practice --tutorial", "learn the game in three minutes"),
    ],
    "host": [
        ("host --name Ana", "open a table, and start when you like"),
        ("host --players 4 --bots 1", "start as soon as two friends have joined"),
        ("host --password --no-watchers", "keep strangers out"),
    ],
    "join": [
        ("join", "the only table on this Wi-Fi, or a list"),
        ('join "Ana\'s table"', "a table by its name"),
        ("join 192.168.1.20:7585", "by the address on the host's screen"),
    ],
    "watch": [("watch", "watch a game, and check every move")],
    "resume": [
        ("resume", "your latest unfinished game"),
        ("resume 3f9a --name Ben", "by the id that `games` shows"),
    ],
    "practice": [
        ("practice --tutorial", "a guided first game"),
        ("practice --bots 5 --bot-level hard", "a real test"),
        ("practice --lobby", "friends who pass one computer round"),
    ],
    "audit": [
        ("audit", "check your latest game"),
        ("audit --explain", "round by round, with a seal to check by hand"),
        ("audit ana.skull ben.skull", "compare two players' copies"),
    ],
    "replay": [("replay", "step through your latest game")],
    "inspect": [
        ("inspect", "every record of your latest game"),
        ("inspect ana.trace --json", "every frame that --trace wrote"),
    ],
    "games": [("games", "results, and where the transcripts are")],
    "stats": [
        ("stats", "your wins, rivals and bluffs"),
        ("stats --name Ana", "on a computer that several people use"),
    ],
    "completion": [("completion bash", "to be added to ~/.bashrc")],
    "doctor": [
        ("doctor", "why is no table found?"),
        ("doctor 192.168.1.20", "why does this one not answer?"),
    ],
}


class Arguments:
    """The command line, once it is read. A command leaves the flags that it lacks at these defaults."""

    command: str | None = None
    plain = ascii = json = False
    debug_log: str | None = None
    interface: str | None = None
    trace: str | None = None
    name: str | None = None
    hide: bool | None = None
    confirm: bool | None = None
    password = no_direct = False

    # A table to open.
    table: str | None = None
    bots: int | None = None
    bot_level = "normal"
    bot_delay = 1.2
    players = match = 0
    next_leader = "challenger"
    min_bid = "one"
    turn_time = 0.0
    port: int | None = None
    door: str | None = None
    no_announce = no_watchers = quiet_watchers = tutorial = lobby = False

    # What the command is about.
    target: str | None = None
    game: str | None = None
    file: str | None = None
    files: Sequence[str] = ()
    explain = False
    shell = ""


_MEANT = {"tutorial": "practice --tutorial", "rules": "practice --tutorial", "help": "--help"}


class _Parser(argparse.ArgumentParser):
    """Says what was probably meant, and points at the right command's help."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        parsed, extra = super().parse_known_args(args, namespace)
        if extra:
            self.error(f"{extra[0]!r} is not understood.{self._hint(extra[0])}")
        return parsed, extra

    def error(self, message: str) -> NoReturn:
        if typed := re.match(r"argument COMMAND: invalid choice: '(.*?)'", message):
            message = f"{typed[1]!r} is not a command.{self._hint(typed[1])}"
        self.exit(2, f"{self.prog}: {message}\nSee `{self.prog} --help`.\n")

    def _hint(self, typed: str) -> str:
        from difflib import get_close_matches

        known = {word: word for word in re.findall(r"--[\w-]+", self.format_usage())}
        if " " not in self.prog:
            known |= {command: command for command in _EXAMPLES} | _MEANT
        close = get_close_matches(typed, known, 1)
        return f" Did you mean `{known[close[0]]}`?" if close else ""


class _Words(argparse.Action):
    """A name or an address that was typed with spaces, and no quotes."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, " ".join(values) if values else None)


def _number(kind: Callable[[str], float], low: float, high: float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            if low <= (value := kind(text)) <= high:
                return value
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(
            f"give a {'whole ' * (kind is int)}number from {low:g} to {high:g}"
        )

    return read


def _match(text: str) -> float:
    return 0 if text.lower() == "off" else _number(int, 0, MAX_MATCH)(text)


def _help(name: str, description: str) -> dict[str, Any]:
    examples = "\n".join(
        f"  skull-p2p {command:<36}{effect}" for command, effect in _EXAMPLES[name]
    )
    return {
        "description": description,
        "epilog": f"examples:\n{examples}",
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
        # `Arguments` has the defaults. So a command's parser can't undo a flag that came before it.
        "argument_default": argparse.SUPPRESS,
    }


def _screen(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--plain", action="store_true", help="sentences and typed commands, for a screen reader")
    add("--ascii", action="store_true", help="draw with ASCII only")
    add("--debug-log", metavar="FILE", help="write a log; it holds no secret")


def _interface(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--interface", metavar="ADDRESS", help="use only this local address")


def _manners(parser: argparse.ArgumentParser) -> None:
    add, switch = parser.add_argument, argparse.BooleanOptionalAction
    add("--name", help="your name at the table; it is remembered")
    add("--hide", action=switch, help="start with your discs hidden; it is remembered")
    add("--confirm", action=switch, help="a move waits for Enter; it is remembered")


def _playing(parser: argparse.ArgumentParser) -> None:
    _manners(parser)
    _interface(parser)
    parser.add_argument("--json", action="store_true", help="JSON events out, typed commands in")
    parser.add_argument("--no-direct", action="store_true", help="no guest-to-guest links")
    parser.add_argument("--trace", metavar="FILE", help="write every frame, for inspect; no secret")


def _password(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--password", action="store_true", help="ask for a password, or read SKULL_P2P_PASSWORD"
    )


def _game(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--table", metavar="NAME", help="the table's name")
    add("--bots", metavar="N", type=_number(int, 0, 11), help="seat N bots that you run")
    add("--bot-level", choices=("easy", "normal", "hard"), help="default: normal")
    add("--bot-delay", metavar="SECONDS", type=_number(float, 0, 60), help="a bot's thinking pause")
    add(
        "--players",
        metavar="N",
        type=_number(int, 3, 12),
        help="start when N seats are filled, bots included",
    )
    add("--match", metavar="N", type=_match, help="the first to N wins takes the match")
    add("--next-leader", choices=("challenger", "skull-owner"), help="who leads after a failure")
    add("--min-bid", choices=("one", "own-stack"), help="the lowest opening bid")
    add(
        "--turn-time",
        metavar="SECONDS",
        type=_number(float, 0, 3600),
        help="time for a move; then it is passed, or played at random",
    )


def build_parser() -> argparse.ArgumentParser:
    about = "The bluffing game Skull for friends on one Wi-Fi, where not even the host can cheat."
    parser = _Parser(prog="skull-p2p", **_help("", about))
    parser.add_argument("--version", action="version", version=f"skull-p2p {__version__}")
    for add_flags in (_screen, _manners, _interface):
        add_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(
            name, help=summary, **_help(name, f"{summary[0].upper()}{summary[1:]}.")
        )
        _screen(sub)
        return sub

    host = command("host", "open a table, announce it, and sit down")
    _playing(host)
    _game(host)
    _password(host)
    host.add_argument(
        "--port",
        metavar="N",
        type=_number(int, 0, 65535),
        help="default: 7585 if free; 0 picks a free one",
    )
    host.add_argument(
        "--door",
        type=str.lower,
        choices=("open", "ask"),
        help="whether newcomers knock; default: from the first game on",
    )
    host.add_argument("--no-announce", action="store_true", help="friends must type the address")
    host.add_argument("--no-watchers", action="store_true", help="allow no watchers")
    host.add_argument("--quiet-watchers", action="store_true", help="watchers may not talk")

    for name, summary in (("join", "sit down at a table"), ("watch", "watch a table's games")):
        guest = command(name, summary)
        guest.add_argument("target", nargs="*", action=_Words, metavar="TABLE|ADDRESS[:PORT]")
        _playing(guest)
        _password(guest)

    resume = command("resume", "take your seat again in an unfinished game")
    resume.add_argument(
        "game",
        nargs="*",
        action=_Words,
        metavar="GAME",
        help="the start of a game's id, or its transcript",
    )
    _playing(resume)
    resume.add_argument(
        "--password",
        action="store_true",
        help="not needed: the seat remembers the table's password",
    )

    practice = command("practice", "play against bots, with no network")
    practice.add_argument(
        "--tutorial", action="store_true", help="a guided game that teaches by playing"
    )
    practice.add_argument(
        "--lobby", action="store_true", help="wait in a lobby, to seat friends at this computer"
    )
    _playing(practice)
    _game(practice)

    audit = command("audit", "check transcripts")
    audit.add_argument(
        "files", nargs="*", metavar="FILE", help="or a game's id; default: your latest game"
    )
    audit.add_argument("--explain", action="store_true", help="go round by round")
    audit.add_argument("--json", action="store_true", help="one object a game")

    replay = command("replay", "step through a game on the table screen")
    replay.add_argument(
        "file", nargs="?", metavar="FILE", help="or a game's id; default: your latest game"
    )

    inspect = command(
        "inspect", "decode a transcript or a trace, with the checks that each part passed"
    )
    inspect.add_argument(
        "file", nargs="?", metavar="FILE", help="or a game's id; default: your latest game"
    )
    inspect.add_argument("--json", action="store_true", help="one object a record or frame")

    games = command("games", "list your past games")
    games.add_argument("--json", action="store_true", help="one object a game")

    stats = command("stats", "your record over all games on this computer")
    stats.add_argument("--name", help="only the games played under this name")
    stats.add_argument("--json", action="store_true", help="one object")

    doctor = command("doctor", "say why a table can't be found or reached")
    doctor.add_argument(
        "target", nargs="*", action=_Words, metavar="ADDRESS[:PORT]", help="also call this address"
    )
    _interface(doctor)

    completion = command("completion", "print the code that makes Tab complete commands and flags")
    completion.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))
    return parser
