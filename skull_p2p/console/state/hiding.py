"""Playing with a neighbour watching: `x` and `c` stand for the faces, and a peek says which."""

from dataclasses import dataclass

from skull_p2p.console.state.game_view import GameView
from skull_p2p.rules.moves import Discard, Face, Move, Place

LETTERS = ("x", "c")
PEEK = 2.0  # seconds
QUESTION = "Can others see your screen?"


@dataclass(frozen=True)
class Lettered:
    """A move as a hidden hand is offered it."""

    verb: str
    letter: str

    def __str__(self) -> str:
        return f"{self.verb} {self.letter}"


def face_moves(game: GameView) -> list[Place | Discard]:
    return [move for move in game.moves if isinstance(move, Place | Discard)]


def offers(game: GameView) -> list[Lettered]:
    """The same two, whatever is in the hand."""
    moves = face_moves(game)
    if not moves:
        return []
    verb = "place" if isinstance(moves[0], Place) else "discard"
    return [Lettered(verb, letter) for letter in LETTERS]


def face_of(letter: str, game: GameView) -> Face:
    """What a letter plays in the decision at hand."""
    drawn = game.face_of_x if letter == LETTERS[0] else Face(1 - game.face_of_x)
    return _at_hand(drawn, game)


def without_a_tell(move: Move, game: GameView) -> Move:
    """With one face left, either plays it: a refusal would show which face is missing."""
    if isinstance(move, Place | Discard) and move.face is not None:
        return type(move)(_at_hand(move.face, game))
    return move


def _at_hand(face: Face, game: GameView) -> Face:
    faces = [move.face for move in face_moves(game) if move.face is not None]
    return faces[0] if len(faces) == 1 else face
