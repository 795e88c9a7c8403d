from itertools import product
from random import Random

import pytest

from skull_p2p.crypto import curve, hand_proof
from skull_p2p.crypto.hand_proof import Context, Opening
from skull_p2p.crypto.keys import SigningKey, is_key, is_signed
from skull_p2p.crypto.labels import Label
from skull_p2p.crypto.password import Exchange
from skull_p2p.crypto.seal import seal

HERE = Context(b"g" * 32, 3, b"p" * 32, 1)
ORDER_TWO = (2**255 - 20).to_bytes(32, "little")


def deal(faces, skulls):
    rng = Random(0)
    before = Opening(skulls, curve.random_scalar(rng))
    slots = [Opening(face, curve.random_scalar(rng)) for face in faces]
    owned = hand_proof.commit(before)
    return hand_proof.prove(HERE, slots, owned, before.blind, rng), owned


@pytest.mark.parametrize("discs", [1, 2, 3, 4])
def test_a_proof_verifies_exactly_when_the_hand_has_the_skulls_that_it_owns(discs):
    for faces, skulls in product(product((0, 1), repeat=discs), (0, 1)):
        dealt, owned = deal(faces, skulls)
        assert hand_proof.has_size(dealt, discs) and hand_proof.is_in_group(dealt)
        assert hand_proof.verify(HERE, dealt, owned) == (sum(faces) == skulls)


@pytest.mark.parametrize(
    "change", [{"game": b"G" * 32}, {"step": 4}, {"previous": b"P" * 32}, {"seat": 2}]
)
def test_the_challenge_binds_the_proof_to_its_place(change):
    dealt, owned = deal([0, 1, 0], 1)
    assert not hand_proof.verify(HERE._replace(**change), dealt, owned)


def test_every_commitment_and_scalar_and_the_old_sum_matter():
    dealt, owned = deal([0, 1], 1)
    one = (1).to_bytes(32, "little")
    for index, scalar in enumerate(dealt.proof):
        proof = (*dealt.proof[:index], curve.scalar_add(scalar, one), *dealt.proof[index + 1 :])
        assert not hand_proof.verify(HERE, dealt._replace(proof=proof), owned)
    assert not hand_proof.verify(HERE, dealt._replace(commitments=dealt.commitments[::-1]), owned)
    # With s moved to match, the equations still hold for another old sum. Only the hash tells them apart.
    shifted = dealt._replace(
        proof=(*dealt.proof[:-1], curve.scalar_subtract(dealt.proof[-1], dealt.proof[0]))
    )
    assert not hand_proof.verify(HERE, shifted, curve.add(owned, curve.G))


def test_libsodium_would_take_a_scalar_above_the_order_so_it_is_refused_first():
    scalar = curve.random_scalar(Random(1))
    number = int.from_bytes(scalar, "little")
    for twin in (number + curve.ORDER, number + 2**255):
        encoded = twin.to_bytes(32, "little")
        assert curve.times_g(encoded) == curve.times_g(scalar)
        assert not curve.is_scalar(encoded)
        assert not hand_proof.opens(curve.times_g(scalar), Opening(0, encoded))


@pytest.mark.parametrize(
    "point", [curve.IDENTITY, ORDER_TWO, curve.add(curve.G, ORDER_TWO), b"\xff" * 32, b"short"]
)
def test_points_outside_the_group_are_no_commitments_and_no_keys(point):
    assert not curve.is_point(point)
    assert not is_key(point)


def test_a_zero_scalar_or_an_identity_is_a_refusal_and_not_a_crash():
    dealt, owned = deal([1], 1)
    challenge = dealt.proof[0]
    assert not hand_proof.verify(
        HERE, dealt._replace(proof=(challenge, challenge, *dealt.proof[2:])), owned
    )
    assert not hand_proof.verify(HERE, dealt._replace(commitments=(owned,)), owned)
    assert not hand_proof.opens(curve.H, Opening(1, bytes(32)))


def test_the_identity_key_fits_every_message_which_is_why_keys_are_checked():
    signature = curve.IDENTITY + bytes(32)
    assert is_signed(curve.IDENTITY, b"anything", signature)
    key = SigningKey.generate(Random(1))
    assert is_signed(key.public, b"a", key.sign(b"a")) and not is_signed(
        key.public, b"b", key.sign(b"a")
    )


def test_a_seal_covers_every_field():
    fields = [b"g" * 32, 1, 2, 3, 0, b"s" * 32]
    others = [b"G" * 32, 11, 12, 4, 1, b"S" * 32]
    seals = {
        seal(*fields[:index], other, *fields[index + 1 :]) for index, other in enumerate(others)
    }
    assert len(seals | {seal(*fields)}) == 7


def test_no_two_labels_are_alike():
    assert len({label.text for label in Label}) == len(Label.__members__)


@pytest.mark.parametrize(
    ("password", "binding", "agree"), [("é", b"x", True), ("e", b"x", False), ("é", b"y", False)]
)
def test_a_password_exchange_agrees_only_on_one_password_and_one_certificate(
    password, binding, agree
):
    caller, listener = Exchange("e\u0301", b"x", True), Exchange(password, binding, False)
    assert (caller.finish(listener.message) == listener.finish(caller.message)) == agree


@pytest.mark.parametrize(
    "message",
    [
        b"A" + curve.IDENTITY,
        b"A" + ORDER_TWO,
        b"A" + b"\x02" * 32,
        b"B" + curve.G,
        b"S" + curve.G,
        b"?" * 33,
    ],
)
def test_a_bad_password_message_is_a_refusal(message):
    assert Exchange("x", b"", False).finish(message) is None
