"""The one command language. A line is read against the decision at hand, as people type it."""

import difflib
import re
import unicodedata
from dataclasses import dataclass

from skull_p2p.bots.bot import LEVELS
from skull_p2p.console import situation
from skull_p2p.console.view import View
from skull_p2p.peer import commands
from skull_p2p.peer.commands import Command, Rejected
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place
from skull_p2p.wire.names import clean, folded


@dataclass(frozen=True)
class Ask:
    """A command that the console answers by itself."""

    topic: str
    seat: int = 0


TOPICS = (
    "status",
    "hand",
    "hide",
    "show",
    "history",
    "reads",
    "words",
    "links",
    "proofs",
    "rules",
    "help",
)
_BARE: dict[str, Command | Ask] = {
    **{topic: Ask(topic) for topic in TOPICS},
    "?": Ask("help"),
    "start": commands.Start(),
    "keep": commands.Keep(),
    "rematch": commands.Rematch(),
    "leave": commands.GiveUp(),
    "quit": commands.StepAway(),
    "exit": commands.StepAway(),
}
_MOVE_WORDS = ("place", "bid", "pass", "flip", "pick", "discard", "lead")
_FACES = {
    "f": Face.FLOWER,
    "flower": Face.FLOWER,
    "rose": Face.FLOWER,
    "s": Face.SKULL,
    "skull": Face.SKULL,
}
_NUMBER_WORDS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)


def parse(line: str, view: View) -> Command | Ask | None:
    """None for a blank line. Raises `Rejected`, with a word on what would be right."""
    if said := re.fullmatch(r"[\s\ufeff]*say(?:\s+(.*))?", line, re.IGNORECASE | re.DOTALL):
        return commands.Say(said[1] or "")
    typed = clean(unicodedata.normalize("NFKC", line))
    if not typed:
        return None
    match = re.fullmatch(r"([a-z]+) ?(\d+)|(\S+) ?(.*)", typed.casefold().rstrip(".!") or typed)
    assert match
    word, rest = match[1] or match[3], match[2] or match[4]
    if word in _BARE and not rest:
        return _BARE[word]
    if word == "bot":
        if rest not in ("", *LEVELS):
            raise Rejected("Type bot, or bot with a level: easy, normal or hard.", "bad-command")
        return commands.AddBot(rest or None)
    if word in ("kick", "drop", "mute"):
        seat = _seat(rest, view, word)
        return (
            Ask("mute", seat)
            if word == "mute"
            else commands.Kick(seat)
            if word == "kick"
            else commands.Drop(seat)
        )
    move = _move(word, rest, typed, view)
    if not view.prompt:
        raise _not_now(view)
    if move not in view.prompt.moves:
        raise Rejected(f"You can't do that now. Type {situation.choices(view)}.", "illegal")
    return move


def _move(word: str, rest: str, typed: str, view: View) -> Move | None:
    """The move that is meant. None if it is a move word that lacks the right ending."""
    kinds = {type(move) for move in view.prompt.moves} if view.prompt else set()
    rest = re.sub(r"^(a|the|my|seat|disc) ", "", rest)
    number = _number(rest)
    if word in _FACES and not rest:
        return Discard(_FACES[word]) if Discard in kinds else Place(_FACES[word])
    if word in ("place", "play", "put", "discard") or (word in ("p", "d") and rest in _FACES):
        return (Discard if word[0] == "d" else Place)(_FACES[rest]) if rest in _FACES else None
    if word in ("pass", "p") and not rest:
        return Pass()
    if word in ("bid", "b", "raise", "pick", "p"):
        return None if number is None else Pick(number) if word[0] == "p" else Bid(number)
    if word in ("flip", "f", "lead", "l"):
        kind = Flip if word[0] == "f" else Lead
        return (
            kind(_seat(rest, view, "flip" if kind is Flip else "lead"))
            if kind in kinds and rest
            else None
        )
    if (alone := _number(typed.casefold())) is not None:
        return next((kind(alone) for kind in (Bid, Flip, Pick, Lead) if kind in kinds), None)
    for kind in (Flip, Lead):
        if kind in kinds and (seats := _seats_named(typed, view)):
            return kind(seats[0]) if len(seats) == 1 else None
    if word == "pass":
        return None
    close = difflib.get_close_matches(
        word, [*_MOVE_WORDS, *_BARE, "bot", "kick", "drop", "mute", "say"], 1, 0.7
    )
    hint = f"Did you mean {close[0]}?" if close else "To talk, start with say."
    options = f"Type {situation.choices(view)}." if view.prompt else "Type help for the commands."
    raise Rejected(f"That is not a command. {hint} {options}", "bad-command")


def _number(text: str) -> int | None:
    if text in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(text) + 1
    return int(text) if text.isdecimal() else None


def _seats_named(text: str, view: View) -> list[int]:
    wanted, names = folded(text), [folded(name) for name in view.names]
    if wanted in names:
        return [names.index(wanted) + 1]
    return [seat for seat, name in enumerate(names, 1) if wanted and name.startswith(wanted)]


def _seat(text: str, view: View, verb: str) -> int:
    number = _number(text.removeprefix("seat "))
    seats = _seats_named(text, view) if number is None else [number]
    if len(seats) != 1 or not 1 <= seats[0] <= len(view.names):
        known = ", ".join(f"{seat} {name}" for seat, name in enumerate(view.names, 1))
        raise Rejected(f"Type {verb} with one seat's number or name: {known}.", "bad-seat")
    return seats[0]


def _not_now(view: View) -> Rejected:
    if view.lobby:
        return Rejected(f"The game has not started. {situation.lobby_wait(view.lobby)}", "not-now")
    if not view.playing:
        return Rejected("No game is being played. Type rematch or leave.", "not-now")
    return Rejected(f"It is not your move. {situation.waiting(view)}", "not-your-turn")
