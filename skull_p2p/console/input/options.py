"""`set NAME VALUE`. Where `host` has a flag for a setting, the name and values are the flag's."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console.input import operands
from skull_p2p.console.input.intents import BadCommand
from skull_p2p.console.words import naming
from skull_p2p.console.words.grammar import listed
from skull_p2p.peer.commands import Configure, HostCommand, SetPassword
from skull_p2p.wire.limits import MAX_MATCH, PASSWORD_BYTES
from skull_p2p.wire.settings import Door, Settings, Watchers

T = TypeVar("T")

MOST_SECONDS = 3600
_OFF = ("off", "no", "none", "false", "0")
_ON = ("on", "yes", "true", "1")
_SECONDS = re.compile(r"(\d*[.,]?\d+)-?(?:s|secs?|seconds?)?")


def read(rest: str, settings: Settings) -> HostCommand:
    for name, read_value in _READERS.items():
        spellings = name.replace("-", "[-_ ]?")
        match = re.fullmatch(rf"-*{spellings}(?:\s*=\s*|\s+|$)(.*)", rest.strip(), re.I | re.S)
        if match:
            return read_value(match[1], settings)
    raise BadCommand(f"Type set, one of {listed(NAMES, 'or')}, and its value.")


def _word(value: str) -> str:
    return "-".join(operands.unquoted(value).casefold().replace("_", " ").split())


def _one_of(name: str, value: str, choices: Mapping[str, T], shown: str = "") -> T:
    if _word(value) not in choices:
        raise BadCommand(f"Type set {name} with {shown or listed(choices, 'or')}.")
    return choices[_word(value)]


def _table(value: str, settings: Settings) -> HostCommand:
    title = naming.checked_title(operands.unquoted(value), "set table")
    return Configure(settings._replace(title=title))


def _next_leader(value: str, settings: Settings) -> HostCommand:
    choice = _one_of("next-leader", value, {"challenger": 0, "skull-owner": 1})
    return Configure(settings._replace(skull_owner_leads=choice))


def _min_bid(value: str, settings: Settings) -> HostCommand:
    choice = _one_of("min-bid", value, {"one": 0, "1": 0, "own-stack": 1}, "one or own-stack")
    return Configure(settings._replace(bid_own_stack=choice))


def _turn_time(value: str, settings: Settings) -> HostCommand:
    match = _SECONDS.fullmatch("0" if _word(value) in _OFF else _word(value))
    seconds = float(match[1].replace(",", ".")) if match else -1
    if not 0 <= seconds <= MOST_SECONDS:
        raise BadCommand(
            f"Type set turn-time with up to {MOST_SECONDS} seconds, or 0 for no clock."
        )
    return Configure(settings._replace(turn_ms=round(1000 * seconds)))


def _match(value: str, settings: Settings) -> HostCommand:
    wins = 0 if _word(value) in _OFF else operands.number(_word(value))
    if wins is None or wins > MAX_MATCH:
        raise BadCommand(f"Type set match with up to {MAX_MATCH} wins, or with off for none.")
    return Configure(settings._replace(match=wins))


def _watchers(value: str, settings: Settings) -> HostCommand:
    choices = {
        **dict.fromkeys(_ON, Watchers.YES),
        **dict.fromkeys(_OFF, Watchers.NO),
        "quiet": Watchers.QUIET,
    }
    watchers = _one_of("watchers", value, choices, "yes, quiet or no")
    return Configure(settings._replace(watchers=watchers))


def _door(value: str, settings: Settings) -> HostCommand:
    door = _one_of("door", value, {"open": Door.OPEN, "ask": Door.ASK})
    return Configure(settings._replace(door=door))


def _bot_level(value: str, settings: Settings) -> HostCommand:
    level = _one_of("bot-level", value, {level: level for level in LEVELS})
    return Configure(settings._replace(bot_level=level))


def _password(value: str, settings: Settings) -> HostCommand:
    if _word(value) in ("off", "none"):
        return SetPassword("")
    value = operands.unquoted(value)
    if not 0 < len(value.encode()) <= PASSWORD_BYTES:
        raise BadCommand(
            f"Type set password with 1 to {PASSWORD_BYTES} bytes, or with off for none."
        )
    return SetPassword(value)


_READERS: dict[str, Callable[[str, Settings], HostCommand]] = {
    "table": _table,
    "next-leader": _next_leader,
    "min-bid": _min_bid,
    "turn-time": _turn_time,
    "match": _match,
    "watchers": _watchers,
    "bot-level": _bot_level,
    "door": _door,
    "password": _password,
}
NAMES = tuple(_READERS)
