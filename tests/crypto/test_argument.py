"""The extractor and the simulator of `protocol/SECURITY.md`, run against the real prover and verifier."""

from itertools import product
from random import Random
from unittest.mock import patch

import pytest

from skull_p2p.crypto import curve, hand_proof
from skull_p2p.crypto.curve import ORDER, H
from skull_p2p.crypto.hand_proof import Context, Deal, Opening

HERE = Context(b"g" * 32, 3, b"h" * 32, 2)
HANDS = [faces for size in (1, 2, 3, 4) for faces in product((0, 1), repeat=size) if sum(faces) < 2]
# It keeps its answers, and here the oracle changes between two calls.
verify = hand_proof.verify.__wrapped__


def number(scalar):
    return int.from_bytes(scalar, "little")


def scalar(value):
    return (value % ORDER).to_bytes(32, "little")


def oracle(answer):
    return patch.object(hand_proof, "_challenge", answer)


def hand(faces, rng):
    before = Opening(sum(faces), curve.random_scalar(rng))
    return [Opening(face, curve.random_scalar(rng)) for face in faces], before


def branches(deal, index):
    """A slot's challenge and response, for a flower and for a skull."""
    c0, s0, s1 = map(number, deal.proof[1 + 3 * index : 4 + 3 * index])
    return (c0, s0), ((number(deal.proof[0]) - c0) % ORDER, s1)


def logarithm(first, second):
    (c, s), (other_c, other_s) = first, second
    return scalar((s - other_s) * pow(c - other_c, -1, ORDER))


def extract(first, second):
    """From two answers to one first message: an opening of each slot, and the logarithm of ΣC − S."""
    openings = []
    for index in range(len(first.commitments)):
        pairs = list(zip(branches(first, index), branches(second, index), strict=True))
        face = next(face for face, (one, other) in enumerate(pairs) if one[0] != other[0])
        openings.append(Opening(face, logarithm(*pairs[face])))
    sums = [(number(deal.proof[0]), number(deal.proof[-1])) for deal in (first, second)]
    return openings, logarithm(*sums)


def simulate(commitments, owned, rng):
    """With no secret: a proof, and the one question that the oracle must answer with its challenge."""
    c, s = curve.random_scalar(rng), curve.random_scalar(rng)
    proof, firsts = [c], []

    def first_message(point, challenge, response):
        return curve.subtract(curve.times_g(response), curve.times(challenge, point))

    for commitment in commitments:
        c0, s0, s1 = (curve.random_scalar(rng) for _ in range(3))
        firsts.append(first_message(commitment, c0, s0))
        firsts.append(
            first_message(curve.subtract(commitment, H), curve.scalar_subtract(c, c0), s1)
        )
        proof += [c0, s0, s1]
    firsts.append(first_message(curve.subtract(curve.total(commitments), owned), c, s))
    return Deal(commitments, (*proof, s)), (HERE, owned, commitments, firsts)


@pytest.mark.parametrize("faces", HANDS, ids=str)
def test_a_prover_who_is_rewound_gives_away_a_hand_with_the_skulls_that_it_owned(faces):
    slots, before = hand(faces, Random(1))
    owned, deals, questions = hand_proof.commit(before), [], []
    for challenge in (scalar(11), scalar(12)):
        with oracle(lambda *question, c=challenge: questions.append(question) or c):
            deals.append(hand_proof.prove(HERE, slots, owned, before.blind, Random(2)))
            assert verify(HERE, deals[-1], owned)
    assert all(question == questions[0] for question in questions)

    openings, difference = extract(*deals)
    assert openings == slots
    blind = curve.scalar_subtract(curve.scalar_total(each.blind for each in openings), difference)
    assert hand_proof.opens(owned, Opening(sum(each.face for each in openings), blind))


@pytest.mark.parametrize("faces", [*HANDS, (1, 1, 1, 1)], ids=str)
def test_a_simulator_with_no_secret_passes_if_it_may_program_the_oracle_and_only_then(faces):
    rng = Random(3)
    commitments = tuple(map(hand_proof.commit, hand(faces, rng)[0]))
    owned = hand_proof.commit(Opening(min(sum(faces), 1), curve.random_scalar(rng)))
    deal, programmed = simulate(commitments, owned, rng)
    assert hand_proof.has_size(deal, len(faces)) and hand_proof.is_in_group(deal)
    assert not verify(HERE, deal, owned)
    with oracle(lambda *question: deal.proof[0] if question == programmed else scalar(1)):
        assert verify(HERE, deal, owned)


class Scripted:
    """Hands the prover chosen scalars in place of random ones."""

    def __init__(self, values):
        self._values = iter(values)

    def randbytes(self, count):
        return (next(self._values) % ORDER).to_bytes(count, "little")


@pytest.mark.parametrize("faces", HANDS, ids=str)
def test_every_simulated_proof_is_a_real_one_for_one_choice_of_the_provers_randomness(faces):
    """The map from that randomness to proofs has this inverse. So the two have one distribution."""
    rng = Random(4)
    slots, before = hand(faces, rng)
    owned = hand_proof.commit(before)
    deal, _ = simulate(tuple(map(hand_proof.commit, slots)), owned, rng)
    draws = []
    for index, (face, blind) in enumerate(slots):
        (c, s), fake = branches(deal, index)[face], branches(deal, index)[1 - face]
        draws += [s - c * number(blind), *fake]
    difference = sum(number(slot.blind) for slot in slots) - number(before.blind)
    draws.append(number(deal.proof[-1]) - number(deal.proof[0]) * difference)
    with oracle(lambda *_: deal.proof[0]):
        assert hand_proof.prove(HERE, slots, owned, before.blind, Scripted(draws)) == deal
