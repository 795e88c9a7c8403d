"""Proof that a freshly shuffled hand holds the discs that a seat owns, without showing which they are.

Each slot is a Pedersen commitment C = r·G + face·H. Under one Fiat-Shamir challenge c, the prover shows:

- for each slot, that it knows the logarithm of C or of C − H, so the face is 0 or 1. This is the OR of
  two Schnorr proofs: one branch is real, the other simulated, and their challenges add up to c;
- that it knows the logarithm of ΣC − `owned`, so the hand has as many skulls as it had before.

The proof is the scalars c, then (c0, s0, s1) for each slot, then s.
"""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from skull_p2p.crypto import curve
from skull_p2p.crypto.curve import G, H, scalar_add, scalar_multiply, scalar_subtract, subtract
from skull_p2p.crypto.labels import Label, labelled


class Opening(NamedTuple):
    """The secret side of one slot."""

    face: int
    blind: bytes


class Context(NamedTuple):
    """Where a proof belongs. Copied anywhere else, it fails."""

    game: bytes
    step: int
    previous: bytes
    seat: int


class Deal(NamedTuple):
    commitments: tuple[bytes, ...]
    proof: tuple[bytes, ...]


# A new seat owns one skull, and everyone knows it: the sum of its discs is 0·G + 1·H.
FIRST_SUM = H


def commit(opening: Opening) -> bytes:
    flower = curve.times_g(opening.blind)
    # Both are worked out, so that a skull takes no longer than a flower.
    return (flower, curve.add(flower, H))[opening.face]


def opens(commitment: bytes, opening: Opening) -> bool:
    return curve.is_scalar(opening.blind) and commit(opening) == commitment


def prove(context: Context, slots: Sequence[Opening], owned: bytes, owned_blind: bytes, rng: Random) -> Deal:
    """Deal `slots`. `owned` is the sum of the seat's discs from its last deal, and `owned_blind` its r."""
    commitments = tuple(map(commit, slots))
    drawn = [[curve.random_scalar(rng) for _ in range(3)] for _ in slots]
    firsts: list[bytes] = []
    for (face, _), commitment, (nonce, fake_c, fake_s) in zip(slots, commitments, drawn, strict=True):
        fake = _first_message(_branches(commitment)[1 - face], fake_c, fake_s)
        firsts += _by_face(face, curve.times_g(nonce), fake)
    sum_nonce = curve.random_scalar(rng)
    c = _challenge(context, owned, commitments, [*firsts, curve.times_g(sum_nonce)])

    proof = [c]
    for (face, blind), (nonce, fake_c, fake_s) in zip(slots, drawn, strict=True):
        real_c = scalar_subtract(c, fake_c)
        real_s = scalar_add(nonce, scalar_multiply(real_c, blind))
        proof += [_by_face(face, real_c, fake_c)[0], *_by_face(face, real_s, fake_s)]
    difference = scalar_subtract(curve.scalar_total(slot.blind for slot in slots), owned_blind)
    proof.append(scalar_add(sum_nonce, scalar_multiply(c, difference)))
    return Deal(commitments, tuple(proof))


def has_size(deal: Deal, discs: int) -> bool:
    """One commitment and one OR proof for each disc: a slot with no proof could hold anything."""
    return len(deal.commitments) == discs and len(deal.proof) == 3 * discs + 2


# A client checks its next deal while the player thinks; these two caches spare it a second check.
@lru_cache(maxsize=32)
def is_in_group(deal: Deal) -> bool:
    return all(map(curve.is_point, deal.commitments)) and all(map(curve.is_scalar, deal.proof))


@lru_cache(maxsize=32)
def verify(context: Context, deal: Deal, owned: bytes) -> bool:
    """Check the equations of a deal that has passed `has_size` and `is_in_group`."""
    c, *middle, s = deal.proof
    firsts: list[bytes] = []
    try:
        for index, commitment in enumerate(deal.commitments):
            c0, s0, s1 = middle[3 * index : 3 * index + 3]
            flower, skull = _branches(commitment)
            firsts += [_first_message(flower, c0, s0), _first_message(skull, scalar_subtract(c, c0), s1)]
        firsts.append(_first_message(subtract(curve.total(deal.commitments), owned), c, s))
    except curve.Degenerate:
        return False
    return c == _challenge(context, owned, deal.commitments, firsts)


def _branches(commitment: bytes) -> tuple[bytes, bytes]:
    """The point that is a known multiple of G if the slot is a flower, and the one if it is a skull."""
    return commitment, subtract(commitment, H)


def _by_face(face: int, real: bytes, fake: bytes) -> tuple[bytes, bytes]:
    return ((real, fake), (fake, real))[face]


def _first_message(point: bytes, c: bytes, s: bytes) -> bytes:
    return subtract(curve.times_g(s), curve.times(c, point))


def _challenge(context: Context, owned: bytes, commitments: Sequence[bytes], firsts: list[bytes]) -> bytes:
    return curve.hash_to_scalar(labelled(Label.HAND_PROOF, G, H, *context, owned, commitments, firsts))
