"""The peek: the player's secrets, in a box that one hand can cover."""

from skull_p2p.console import decision, hiding
from skull_p2p.console.game_view import GameView
from skull_p2p.console.screen import theme
from skull_p2p.console.screen.spans import Row, Span
from skull_p2p.rules.legal import Hand
from skull_p2p.rules.moves import Face


def draw(game: GameView) -> list[Row]:
    """Three rows, of at most 26 cells."""
    return [_discs(game.hand), _letters(game), _warning(game)]


def marks(faces: list[Face]) -> Row:
    if not faces:
        return [Span(" none", "dim")]
    return [span for face in faces for span in (Span(" "), theme.MARKS[face])]


def unplaced(hand: Hand) -> list[Face]:
    return [face for face in Face for _ in range(hand.unplaced(face))]


def _discs(hand: Hand | None) -> Row:
    if not hand:
        return []
    row = [Span(" hand", "dim"), *marks(unplaced(hand))]
    if hand.stack:
        row += [Span("  top", "dim"), *marks([*hand.stack[::-1]])]
    return row


def _letters(game: GameView) -> Row:
    row: Row = []
    for offer in hiding.offers(game):
        face = hiding.face_of(offer.letter, game)
        row += [Span(" "), Span(f" {offer.letter} ", "button", offer.letter)]
        row.append(Span(f" {face} ", "bold", offer.letter))
    return row


def _warning(game: GameView) -> Row:
    lowest = decision.lowest_fatal_bid(game)
    if lowest is None:
        return []
    return [Span(f" bid {lowest}+ flips your skull", "warning")]
