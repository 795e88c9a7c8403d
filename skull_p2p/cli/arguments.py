"""The command line."""

import argparse
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NoReturn

from skull_p2p import __version__
from skull_p2p.console.input.switches import OFF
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


_GAME_HELP = "or a game's id; default: your latest game"
_MEANT = {"tutorial": "practice --tutorial", "rules": "practice --tutorial", "help": "--help"}


class _Parser(argparse.ArgumentParser):
    """Says what was probably meant, and points at the right command's help."""

    def switch(self, flag: str, help: str) -> None:
        self.add_argument(flag, action="store_true", help=help)

    def number(self, flag: str, low: int, high: int, help: str) -> None:
        self.add_argument(flag, metavar="N", type=_number(int, low, high), help=help)

    def seconds(self, flag: str, most: int, help: str) -> None:
        self.add_argument(flag, metavar="SECONDS", type=_number(float, 0, most), help=help)

    def words(self, name: str, metavar: str, help: str | None = None) -> None:
        self.add_argument(name, nargs="*", action=_Words, metavar=metavar, help=help)

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        parsed, extra = super().parse_known_args(args, namespace)
        if extra:
            quotes = "" if extra[0].startswith("-") else " Put a name with spaces in quotes."
            self.error(f"{extra[0]!r} is not understood.{self._hint(extra[0]) or quotes}")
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
        with suppress(ValueError):
            value = kind("0" if text.casefold() in OFF else text)
            if low <= value <= high:
                return value
        number = "whole number" if kind is int else "number"
        raise argparse.ArgumentTypeError(f"give a {number} from {low:g} to {high:g}")

    return read


def _help(name: str, description: str) -> dict[str, Any]:
    examples = [f"  skull-p2p {command:<36}{effect}" for command, effect in _EXAMPLES[name]]
    return {
        "description": description,
        "epilog": "\n".join(["examples:", *examples]),
        "formatter_class": argparse.RawDescriptionHelpFormatter,
        "allow_abbrev": False,
        # `Arguments` has the defaults. So a command's parser can't undo a flag that came before it.
        "argument_default": argparse.SUPPRESS,
    }


def _screen(parser: _Parser) -> None:
    parser.switch("--plain", "sentences and typed commands, for a screen reader")
    parser.switch("--ascii", "draw with ASCII only")
    parser.add_argument("--debug-log", metavar="FILE", help="write a log; it holds no secret")


def _interface(parser: _Parser) -> None:
    parser.add_argument("--interface", metavar="ADDRESS", help="use only this local address")


def _manners(parser: _Parser) -> None:
    add, on_or_off = parser.add_argument, argparse.BooleanOptionalAction
    add("--name", help="your name at the table; it is remembered")
    add("--hide", action=on_or_off, help="start with your discs hidden; it is remembered")
    add("--confirm", action=on_or_off, help="a move waits for Enter; it is remembered")


def _playing(parser: _Parser) -> None:
    _manners(parser)
    _interface(parser)
    parser.switch("--json", "JSON events out, typed commands in")
    parser.switch("--no-direct", "no guest-to-guest links")
    parser.add_argument("--trace", metavar="FILE", help="write every frame, for inspect; no secret")


def _password(parser: _Parser) -> None:
    parser.switch("--password", "ask for a password, or read SKULL_P2P_PASSWORD")


def _game(parser: _Parser) -> None:
    add = parser.add_argument
    add("--table", metavar="NAME", help="the table's name")
    parser.number("--bots", 0, 11, "seat N bots that you run")
    add("--bot-level", choices=("easy", "normal", "hard"), help="default: normal")
    parser.seconds("--bot-delay", 60, "a bot's thinking pause")
    parser.number("--players", 3, 12, "start when N seats are filled, bots included")
    add(
        "--match",
        metavar="N",
        type=_number(int, 0, MAX_MATCH),
        help="the first to N wins takes the match",
    )
    add("--next-leader", choices=("challenger", "skull-owner"), help="who leads after a failure")
    add("--min-bid", choices=("one", "own-stack"), help="the lowest opening bid")
    parser.seconds("--turn-time", 3600, "time for a move; then it is passed, or played at random")


def build_parser() -> argparse.ArgumentParser:
    about = "The bluffing game Skull for friends on one Wi-Fi, where not even the host can cheat."
    parser = _Parser(prog="skull-p2p", **_help("", about))
    parser.add_argument("--version", action="version", version=f"skull-p2p {__version__}")
    for add_flags in (_screen, _manners, _interface):
        add_flags(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> _Parser:
        sentence = f"{summary[0].upper()}{summary[1:]}."
        sub = commands.add_parser(name, help=summary, **_help(name, sentence))
        _screen(sub)
        return sub

    host = command("host", "open a table, announce it, and sit down")
    _playing(host)
    _game(host)
    _password(host)
    host.number("--port", 0, 65535, "default: 7585 if free; 0 picks a free one")
    knocking = "whether newcomers knock; default: from the first game on"
    host.add_argument("--door", type=str.lower, choices=("open", "ask"), help=knocking)
    host.switch("--no-announce", "friends must type the address")
    host.switch("--no-watchers", "allow no watchers")
    host.switch("--quiet-watchers", "watchers may not talk")

    for name, summary in (("join", "sit down at a table"), ("watch", "watch a table's games")):
        guest = command(name, summary)
        guest.words("target", "TABLE|ADDRESS[:PORT]")
        _playing(guest)
        _password(guest)

    resume = command("resume", "take your seat again in an unfinished game")
    resume.words("game", "GAME", "the start of a game's id, or its transcript")
    _playing(resume)
    resume.switch("--password", "not needed: the seat remembers the table's password")

    practice = command("practice", "play against bots, with no network")
    practice.switch("--tutorial", "a guided game that teaches by playing")
    practice.switch("--lobby", "wait in a lobby, to seat friends at this computer")
    _playing(practice)
    _game(practice)

    audit = command("audit", "check transcripts")
    audit.add_argument("files", nargs="*", metavar="FILE", help=_GAME_HELP)
    audit.switch("--explain", "go round by round")
    audit.switch("--json", "one object a game")

    replay = command("replay", "step through a game on the table screen")
    replay.add_argument("file", nargs="?", metavar="FILE", help=_GAME_HELP)

    inspect = command(
        "inspect", "decode a transcript or a trace, with the checks that each part passed"
    )
    inspect.add_argument("file", nargs="?", metavar="FILE", help=_GAME_HELP)
    inspect.switch("--json", "one object a record or frame")

    games = command("games", "list your past games")
    games.switch("--json", "one object a game")

    stats = command("stats", "your record over all games on this computer")
    stats.add_argument("--name", help="only the games played under this name")
    stats.switch("--json", "one object")

    doctor = command("doctor", "say why a table can't be found or reached")
    doctor.words("target", "ADDRESS[:PORT]", "also call this address")
    _interface(doctor)

    completion = command("completion", "print the code that makes Tab complete commands and flags")
    completion.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))
    return parser
