"""`set NAME VALUE`. Where `host` has a flag for a setting, the name and values are the flag's."""

import re
from collections.abc import Mapping
from typing import TypeVar

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console.input import operands
from skull_p2p.console.input.intents import BadCommand
from skull_p2p.console.input.switches import OFF, ON
from skull_p2p.console.words import naming
from skull_p2p.console.words.grammar import listed
from skull_p2p.peer.commands import Configure, HostCommand, SetPassword
from skull_p2p.wire.limits import MAX_MATCH, PASSWORD_BYTES
from skull_p2p.wire.settings import Door, Settings, Watchers

T = TypeVar("T")

MOST_SECONDS = 3600
NAMES = (
    *("table", "next-leader", "min-bid", "turn-time", "match"),
    *("watchers", "bot-level", "door", "password"),
)
NAMED = listed(NAMES, "or")
_WATCHERS = {
    **dict.fromkeys(ON, Watchers.YES),
    **dict.fromkeys(OFF, Watchers.NO),
    "quiet": Watchers.QUIET,
}
_DOORS = {**dict.fromkeys(OFF, Door.OPEN), "open": Door.OPEN, "ask": Door.ASK}
_SECONDS = re.compile(r"(\d*[.,]?\d+)-?(?:s|secs?|seconds?)?")


def read(rest: str, settings: Settings) -> HostCommand:
    for name in NAMES:
        spellings = name.replace("-", "[-_ ]?")
        match = re.fullmatch(rf"-*{spellings}(?:\s*=\s*|\s+|$)(.*)", rest.strip(), re.I | re.S)
        if match and name == "password":
            return SetPassword(_password(match[1]))
        if match:
            return Configure(_changed(settings, name, match[1]))
    raise BadCommand(f"Type set, one of {NAMED}, and its value.")


def _changed(settings: Settings, name: str, value: str) -> Settings:
    word = _word(value)

    def one_of(choices: Mapping[str, T], shown: str = "") -> T:
        if word not in choices:
            raise BadCommand(f"Type set {name} with {shown or listed(choices, 'or')}.")
        return choices[word]

    match name:
        case "table":
            title = naming.checked_title(operands.unquoted(value), "set table")
            return settings._replace(title=title)
        case "next-leader":
            return settings._replace(skull_owner_leads=one_of({"challenger": 0, "skull-owner": 1}))
        case "min-bid":
            choice = one_of({"one": 0, "1": 0, "own-stack": 1}, "one or own-stack")
            return settings._replace(bid_own_stack=choice)
        case "turn-time":
            return settings._replace(turn_ms=_milliseconds(word))
        case "match":
            return settings._replace(match=_wins(word))
        case "watchers":
            return settings._replace(watchers=one_of(_WATCHERS, "yes, quiet or no"))
        case "bot-level":
            return settings._replace(bot_level=one_of({level: level for level in LEVELS}))
        case "door":
            return settings._replace(door=one_of(_DOORS, "open or ask"))
    raise AssertionError(name)


def _word(value: str) -> str:
    return "-".join(operands.unquoted(value).casefold().replace("_", " ").split())


def _milliseconds(word: str) -> int:
    match = _SECONDS.fullmatch("0" if word in OFF else word)
    seconds = float(match[1].replace(",", ".")) if match else -1
    if 0 <= seconds <= MOST_SECONDS:
        return round(1000 * seconds)
    raise BadCommand(f"Type set turn-time with up to {MOST_SECONDS} seconds, or 0 for no clock.")


def _wins(word: str) -> int:
    wins = 0 if word in OFF else operands.number(word)
    if wins is None or wins > MAX_MATCH:
        raise BadCommand(f"Type set match with up to {MAX_MATCH} wins, or with off for none.")
    return wins


def _password(value: str) -> str:
    if _word(value) in OFF:
        return ""
    if _word(value) in ON:
        raise BadCommand("Type set password with the password itself, or with off for none.")
    password = operands.unquoted(value)
    if 0 < len(password.encode()) <= PASSWORD_BYTES:
        return password
    raise BadCommand(f"Type set password with 1 to {PASSWORD_BYTES} bytes, or with off for none.")
