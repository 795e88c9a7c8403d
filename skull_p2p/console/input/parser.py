"""The one command language. A line is read against the decision at hand, as people type it."""

import re
import unicodedata

from skull_p2p.console import situation
from skull_p2p.console.input import layouts, operands, verbs
from skull_p2p.console.input.intents import BadCommand, Intent
from skull_p2p.console.state import hiding
from skull_p2p.console.view import View
from skull_p2p.console.words import decision
from skull_p2p.rules.moves import Bid, Discard, Face, Flip, Lead, Move, Pass, Pick, Place
from skull_p2p.wire.names import clean

_MOVE_WORDS = ("place", "bid", "pass", "flip", "pick", "discard", "lead")
_FACES = {
    "f": Face.FLOWER,
    "flower": Face.FLOWER,
    "rose": Face.FLOWER,
    "s": Face.SKULL,
    "skull": Face.SKULL,
}
_AS_TYPED = re.compile(r"[\s\ufeff]*(?P<word>\w+)(?:\s+(?P<rest>.*))?", re.DOTALL)
_WORD_AND_NUMBER = re.compile(r"(?P<word>[a-z]+)(?P<number>\d+)")
_FILLER = re.compile(r"^(a|the|my|seat|disc) ")


def parse(line: str, view: View) -> Intent | None:
    """None for a blank line. Raises a `SkullError`, with a word on what would be right."""
    verbatim = _verbatim_command(line, view)
    if verbatim:
        return verbatim
    typed = clean(unicodedata.normalize("NFKC", line)).casefold()
    if not typed:
        return None
    if len(typed) == 1:
        typed = layouts.latin(typed)
    word, rest = _split(typed)
    verb = verbs.typed_as(word)
    if verb and verb.read and not verb.verbatim and (verb.takes_more or not rest):
        return verb.read(rest, view)
    return legal(_move(word, rest, typed, view), view)


def legal(move: Move | None, view: View) -> Move:
    """`move`, if it answers the standing prompt. Otherwise raises `BadCommand`."""
    game = view.game
    if not game or not game.prompt:
        raise _not_now(view)
    if move and view.hidden and view.has_neighbours:
        move = hiding.without_a_tell(move, game)
    if move is None or move not in game.moves:
        choices = decision.choices(game, view.hidden)
        raise BadCommand(f"You can't do that now. Type {choices}.", "illegal")
    return move


def _verbatim_command(line: str, view: View) -> Intent | None:
    match = _AS_TYPED.fullmatch(line)
    if not match:
        return None
    verb = verbs.typed_as(match["word"].casefold())
    if verb and verb.read and verb.verbatim:
        return verb.read(match["rest"] or "", view)
    return None


def _split(typed: str) -> tuple[str, str]:
    """The first word and the rest. "b3" is two words."""
    text = typed.rstrip(".!") or typed
    match = _WORD_AND_NUMBER.fullmatch(text)
    if match:
        return match["word"], match["number"]
    word, _, rest = text.partition(" ")
    return word, rest


def _move(word: str, rest: str, typed: str, view: View) -> Move | None:
    """The move that is meant. None if it is a move's word that lacks the right ending."""
    kinds = set(map(type, view.prompt.moves if view.prompt else ()))
    rest = _FILLER.sub("", rest)
    faces = _faces(view)
    face = faces.get(rest)
    number = operands.number(rest)
    match word:
        case _ if word in faces and not rest:
            return Discard(faces[word]) if Discard in kinds else Place(faces[word])
        case "place" | "play" | "put" | "p" if face is not None:
            return Place(face)
        case "discard" | "d" if face is not None:
            return Discard(face)
        case "pass" | "p" if not rest:
            return Pass()
        case "bid" | "b" | "raise" if number is not None:
            return Bid(number)
        case "pick" | "p" if number is not None:
            return Pick(number)
        case "flip" | "f" if rest and Flip in kinds:
            return Flip(operands.seat(rest, view.seats, "flip"))
        case "lead" | "l" if rest and Lead in kinds:
            return Lead(operands.seat(rest, view.seats, "lead"))
        case "place" | "play" | "put" | "discard" | "bid" | "raise" | "pick" | "flip" | "lead":
            return None
        case "b" | "p" | "f" | "l":
            return None
    return _bare_move(word, typed, kinds, view)


def _faces(view: View) -> dict[str, Face]:
    """The words for a face. The letters are among them only when a face is asked for."""
    game = view.game
    if not game:
        return _FACES
    return _FACES | {each.letter: hiding.face_of(each.letter, game) for each in hiding.offers(game)}


def _bare_move(word: str, typed: str, kinds: set[type[Move]], view: View) -> Move | None:
    """A number or a name by itself."""
    number = operands.number(typed)
    if number is not None:
        for kind in (Bid, Flip, Pick, Lead):
            if kind in kinds:
                return kind(number)
        return None
    seats = operands.seats_named(typed, view.seats)
    for kind in (Flip, Lead):
        if kind in kinds and seats:
            return kind(seats[0]) if len(seats) == 1 else None
    if word == "pass":
        return None
    raise _unknown(word, view)


def _unknown(word: str, view: View) -> BadCommand:
    import difflib

    known = [*_MOVE_WORDS, *map(str, Face)]
    for verb in verbs.VERBS:
        if verb.read:
            known += [verb.name, *verb.aliases]
    close = difflib.get_close_matches(word, known, n=1, cutoff=0.7)
    hint = f"Did you mean {close[0]}?" if close else "To talk, start with say."
    options = "help for the commands"
    if view.game and view.game.prompt:
        options = decision.choices(view.game, view.hidden)
    return BadCommand(f"That is not a command. {hint} Type {options}.")


def _not_now(view: View) -> BadCommand:
    game = view.game
    if not game:
        return BadCommand(f"The game has not started. {situation.waiting(view)}", "not-now")
    if game.covered:
        return BadCommand(decision.cover(game, game.covered, "type ready"), "not-your-turn")
    if not game.running:
        return BadCommand("No game is being played. Type rematch or leave.", "not-now")
    return BadCommand(f"It is not your move. {situation.waiting(view)}", "not-your-turn")
