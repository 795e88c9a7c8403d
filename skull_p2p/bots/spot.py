"""A round as a strategy sees it, in a form light enough to play millions of times in training.

Only living seats appear. They are numbered by *position*: 0 is the leader, and the rest follow clockwise.
"""

from typing import NamedTuple

from skull_p2p.bots.dossier import Conduct, Dossier

# An action is a bid's count, or one of these.
PASS, FLOWER, SKULL = 0, -1, -2


class Setting(NamedTuple):
    """The public facts that hold for a whole round."""

    seats: tuple[Dossier, ...]
    bid_own_stack: bool


class Spot(NamedTuple):
    """The public state within a round. In the opening, every first disc counts as placed already."""

    conduct: tuple[Conduct, ...]
    turn: int
    on_mats: int
    bid: int = 0
    bidder: int = 0
    opening: bool = False


class Secret(NamedTuple):
    """What one seat alone knows."""

    owns_skull: bool
    skull_at: int = 0  # its place in the stack, from 1 at the bottom; 0 when it is not on the mat


def placements(setting: Setting, spot: Spot, secret: Secret) -> list[int]:
    """The faces that the seat in turn can still put down."""
    placed = 0 if spot.opening else spot.conduct[spot.turn].height
    skulls = secret.owns_skull and not secret.skull_at
    flowers = setting.seats[spot.turn].discs - placed - skulls
    return [FLOWER] * (flowers > 0) + [SKULL] * skulls


def lowest_bid(setting: Setting, spot: Spot) -> int:
    if spot.bid or not setting.bid_own_stack:
        return spot.bid + 1
    return spot.conduct[spot.turn].height
