"""The vectors and the worked example are what their tools make."""

import hashlib
import re

import pytest

from tests.scribe import VECTORS
from tools.vectors import example, make

SPEC = (VECTORS.parent / "SPEC.md").read_text("utf-8")


@pytest.mark.slow
def test_one_command_makes_the_vectors_again_byte_for_byte():
    kept = {
        p.relative_to(VECTORS).as_posix(): p.read_bytes()
        for p in VECTORS.rglob("*.*")
        if p.suffix != ".md"
    }
    assert make.files() == kept


def test_the_specs_worked_example_is_true():
    assert example.text() in SPEC
    line, digest = re.search(r"printf '%s' '(.*)' \| sha256sum\n(\w+)", SPEC).groups()
    assert hashlib.sha256(line.encode()).hexdigest() == digest
