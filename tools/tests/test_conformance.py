"""The tables that another client is tried at."""

import sys

import pytest

from tests.processes import ROOT
from tools.conformance.tables import TABLES, failure_at

EXAMPLE = [sys.executable, "-m", "tools.conformance.example", "{address}"]


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.slow
@pytest.mark.parametrize("name", TABLES)
def test_our_own_client_passes(name):
    assert failure_at(name, EXAMPLE) is None


def test_a_client_that_checks_no_proof_fails(monkeypatch):
    monkeypatch.setenv("SKULL_P2P_FAULT", "proof")
    assert failure_at("cheat", [*EXAMPLE, "tools.conformance.modified"]).startswith("it ")
