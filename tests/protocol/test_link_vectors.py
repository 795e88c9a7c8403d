"""The link's vectors, worked out again from the spec's words with the second verifier's arithmetic."""

import hashlib
import hmac
import re
import unicodedata

from skull_p2p.wire.frames import FRAMES
from skull_p2p.wire.greeting import HANDSHAKE
from tests.protocol.test_routing import SPEC
from tests.protocol.test_second_verifier import unhex, v, vectors


def sha256(data):
    return hashlib.sha256(data).digest()


def test_there_is_a_vector_for_every_frame_and_each_signature_is_as_the_spec_says():
    cases, handshake = vectors("frames"), vectors("handshake")
    assert sorted(case["value"][0] for case in cases["frames"]) == sorted(FRAMES.shapes)
    greetings = [*handshake["frames"], handshake["instead_of_welcome"]]
    assert {case["value"][0] for case in greetings} == set(HANDSHAKE.shapes)
    for case in cases["frames"]:
        tag, *fields = v.decode(unhex(case["bytes"]))
        assert FRAMES.encode(FRAMES.decode(unhex(case["bytes"]))).hex() == case["bytes"]
        if "signed" in case:
            assert v.enc(tag, *fields[:-1]).hex() == case["signed"]
            assert v.signed(unhex(cases["key"]), unhex(case["signed"]), fields[-1])


def test_the_handshake_follows_from_the_spec():
    case = vectors("handshake")
    greeting, proof, theirs, ours, welcome = (
        v.decode(unhex(frame["bytes"])) for frame in case["frames"]
    )
    binding = v.enc("link", greeting[2], sha256(unhex(case["certificate"])), proof[1])
    assert binding.hex() == case["binding"] and v.signed(proof[1], binding, proof[2])

    m, n = (v.unpack(unhex(re.search(rf"^{name} +=  ?(\w+)", SPEC, re.M)[1])) for name in "MN")
    password = unicodedata.normalize("NFC", case["password"]).encode()
    prk = hmac.digest(b"", password, "sha256")
    first = hmac.digest(prk, b"SPAKE2 pw\x01", "sha256")
    stretched = first + hmac.digest(prk, first + b"SPAKE2 pw\x02", "sha256")
    w = int.from_bytes(stretched[:48], "big") % v.L
    x, y = v.little(unhex(case["x"])), v.little(unhex(case["y"]))
    big_x, big_y = v.add(v.mul(x, v.G), v.mul(w, m)), v.add(v.mul(y, v.G), v.mul(w, n))
    assert (ours[1], theirs[1]) == (b"A" + v.pack(big_x), b"B" + v.pack(big_y))

    shared = v.pack(v.mul(x, v.sub(big_y, v.mul(w, n))))
    assert shared == v.pack(v.mul(y, v.sub(big_x, v.mul(w, m))))
    names = sha256(password) + sha256(binding) + sha256(b"skull-p2p/1/password")
    key = sha256(names + v.pack(big_x) + v.pack(big_y) + shared)
    confirmations = [hmac.digest(key, v.enc("password", side), "sha256") for side in (0, 1)]
    assert [ours[2], welcome[1]] == confirmations
