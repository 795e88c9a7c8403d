import json
import re

import pytest

from skull_p2p.crypto.words import WORDS
from skull_p2p.ledger.audit import compare
from skull_p2p.ledger.checks import Check
from skull_p2p.ledger.encoding import Malformed, unpack
from skull_p2p.ledger.transcript import NotATranscript
from tests.scribe import VECTORS, audit_bytes

PROTOCOL = VECTORS.parent
SPEC = (PROTOCOL / "SPEC.md").read_text("utf-8")


@pytest.mark.parametrize(
    "vector",
    json.loads((VECTORS / "transcripts.json").read_text()),
    ids=lambda v: "+".join(v["files"]),
)
def test_each_transcript_gets_its_verdict(vector):
    files = [(VECTORS / name).read_bytes() for name in vector["files"]]
    if vector["verdict"] is None:
        with pytest.raises(NotATranscript):
            audit_bytes(files[0])
        return
    report = compare([*map(audit_bytes, files)])
    assert [report.verdict, report.winner, report.culprit, report.check] == [
        vector[key] for key in ("verdict", "winner", "culprit", "check")
    ]
    assert vector["words"] in (None, report.log and report.log.position.words)


@pytest.mark.parametrize(
    "case", json.loads((VECTORS / "encoding.json").read_text())["malformed"], ids=lambda c: c["why"]
)
def test_each_malformed_encoding_is_refused(case):
    with pytest.raises(Malformed):
        unpack(bytes.fromhex(case["bytes"]))


def test_the_spec_lists_every_check_and_the_same_words():
    assert [int(number) for number in re.findall(r"^\| (\d+) \|", SPEC, re.MULTILINE)] == [*Check]
    assert tuple((PROTOCOL / "words.txt").read_text().split()) == WORDS and len(set(WORDS)) == 256
