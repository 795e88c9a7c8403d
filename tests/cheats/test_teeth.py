"""With any one of the referee's checks switched off, some vector gets the wrong verdict."""

import json
from contextlib import ExitStack
from unittest.mock import patch

import pytest

from skull_p2p.ledger import checks, encoding
from skull_p2p.ledger.checks import Check
from tests.scribe import VECTORS, audit_bytes

TRANSCRIPTS = json.loads((VECTORS / "transcripts.json").read_text())
_JUDGES = ("referee", "steps", "conduct", "roster")


def switched_off(check):
    def require(which, holds, reason):
        checks.require(which, holds or which is check, reason)

    stack = ExitStack()
    for module in _JUDGES:
        stack.enter_context(patch(f"skull_p2p.ledger.{module}.require", require))
    if check in (Check.FORMAT, Check.ACTION):
        # These two are the decoder's own: have it skip the comparison with the canonical encoding.
        lenient = lambda data: encoding.msgpack.unpackb(data, use_list=False)  # noqa: E731
        stack.enter_context(patch.object(encoding, "_unpack_canonical", lenient))
    return stack


def outcome(vector):
    try:
        report = audit_bytes((VECTORS / vector["files"][0]).read_bytes())
    except Exception as error:  # noqa: BLE001  without its guard, the referee may trip over what follows
        return repr(error)
    return report.verdict, report.culprit, report.check


@pytest.mark.parametrize("check", Check, ids=lambda check: f"{check.value}-{check.name}")
def test_some_vector_fails_without_it(check):
    vectors = [each for each in TRANSCRIPTS if each["check"] == check and len(each["files"]) == 1]
    expected = [(each["verdict"], each["culprit"], check) for each in vectors]
    assert vectors and [*map(outcome, vectors)] == expected
    with switched_off(check):
        assert [*map(outcome, vectors)] != expected
