"""Makes `protocol/vectors/` again, byte for byte: `python -m tools.vectors.make`."""

import argparse
import json
from pathlib import Path
from random import Random

from skull_p2p.crypto import curve, hand_proof, toss
from skull_p2p.crypto.hand_proof import Context, Opening
from skull_p2p.crypto.seal import seal, seal_text
from skull_p2p.ledger.checks import Check
from skull_p2p.ledger.encoding import pack
from tools.vectors import link, transcripts

FOLDER = Path(__file__).parents[2] / "protocol" / "vectors"


def encoding():
    values = [
        0,
        127,
        128,
        256,
        65536,
        2**32,
        2**63 - 1,
        "",
        "Chloé",
        "x" * 32,
        [],
        ["bid", 3],
        [0] * 16,
    ]
    malformed = {
        "1 in two bytes": "cc01",
        "1 as a signed integer": "d001",
        "short text with a long header": "d90161",
        "a short array with a long header": "dc000101",
        "a byte after the value": "0100",
        "a cut array": "9201",
        "text that is not UTF-8": "a1ff",
        "true": "c3",
        "nil": "c0",
        "-1": "ff",
        "2**63": "cf8000000000000000",
        "1.0": "cb3ff0000000000000",
        "a map": "80",
        "a timestamp": "d6ff00000000",
        "arrays nested 9 deep": "91" * 8 + "90",
        "65 items": "dc0041" + "00" * 65,
    }
    return {
        "canonical": [{"value": value, "bytes": pack(value).hex()} for value in values],
        "malformed": [{"why": why, "bytes": data} for why, data in malformed.items()],
    }


def seals():
    rng = Random(1)
    for face in (0, 1):
        game, secret = rng.randbytes(32), curve.random_scalar(rng)
        fields = (game, 3, 2, 4, face, secret)
        yield {
            **dict(zip(("game", "round", "seat", "slot", "face", "secret"), fields, strict=True)),
            "text": seal_text(*fields),
            "seal": seal(*fields),
            "commitment": hand_proof.commit(Opening(face, secret)),
        }


def proofs():
    rng = Random(2)
    for faces, skulls in [
        ([0, 0, 1, 0], 1),
        ([0, 0, 0], 0),
        ([1], 1),
        ([1, 1, 0, 0], 1),
        ([0, 0], 1),
        ([1], 0),
    ]:
        context = Context(rng.randbytes(32), 3, rng.randbytes(32), 2)
        before = Opening(skulls, curve.random_scalar(rng))
        slots = [Opening(face, curve.random_scalar(rng)) for face in faces]
        owned = hand_proof.commit(before)
        deal = hand_proof.prove(context, slots, owned, before.blind, rng)
        yield {
            **dict(zip(("game", "step", "head", "seat"), context, strict=True)),
            "owned": owned,
            "skulls_owned": skulls,
            "faces": faces,
            "secrets": [slot.blind for slot in slots],
            **deal._asdict(),
            "valid": sum(faces) == skulls,
        }


def tosses():
    rng = Random(3)
    for seats in (3, 12):
        game, values = rng.randbytes(32), [rng.randbytes(32) for _ in range(seats)]
        yield {
            "game": game,
            "values": values,
            "commitments": [
                toss.toss_commitment(game, seat, value) for seat, value in enumerate(values, 1)
            ],
            "leader": toss.first_leader(game, values),
            "words": toss.table_words(game, values),
        }


def files():
    def as_json(value):
        return (json.dumps(value, indent=1, default=bytes.hex) + "\n").encode()

    cases = transcripts.cases()
    culprit, stories = transcripts.two_files()
    pair = {f"compared/story-{number}.skull": data for number, data in enumerate(stories, 1)}
    expected = [{"files": [name], **case._asdict()} for name, case in cases.items()]
    expected += [
        {"files": [name], **transcripts.Case(b"", "unfinished")._asdict()} for name in pair
    ]
    convicted = transcripts.Case(b"", "cheated", None, culprit, Check.ONE_MESSAGE)
    expected.append({"files": list(pair), **convicted._asdict()})
    real, made_up = transcripts.a_win_and_a_made_up_copy()
    rivals = {"compared/real.skull": real, "compared/made-up.skull": made_up}
    pair |= rivals
    expected.append({"files": list(rivals), **transcripts.Case(b"", "cheated", 1, 2, 7)._asdict()})
    return {
        "encoding.json": as_json(encoding()),
        "seals.json": as_json(list(seals())),
        "proofs.json": as_json({"G": curve.G, "H": curve.H, "proofs": list(proofs())}),
        "frames.json": as_json(link.frame_vectors()),
        "handshake.json": as_json(link.handshake_vector()),
        "toss.json": as_json(list(tosses())),
        "transcripts.json": as_json(
            [{k: v for k, v in each.items() if k != "data"} for each in expected]
        ),
        **{name: case.data for name, case in cases.items()},
        **pair,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=FOLDER, metavar="FOLDER")
    folder = parser.parse_args().out
    for name, data in files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    main()
