"""Whole seeded evenings."""

import re
from itertools import product

import pytest

from skull_p2p.peer.routing import EveningPhase
from tests.processes import ROOT
from tests.simulator import checks
from tests.simulator.evening import Evening, evenings
from tests.simulator.witness import shared_checks

EVENINGS = 36


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_every_property_is_put_to_the_test_and_holds_through_whole_evenings():
    tally = evenings(range(EVENINGS))
    assert checks.untested(tally) == [], checks.report(tally)


def test_every_property_holds_through_one_evening():
    assert evenings([0])["games finished"]


@pytest.mark.slow
def test_a_seed_repeats_its_evening():
    first, second = Evening(7), Evening(7)
    assert first.run() == second.run()
    assert [m.notices for m in first.sim.machines] == [m.notices for m in second.sim.machines]


@pytest.mark.slow
def test_the_manual_draws_every_change_of_phase():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    drawn = {(EveningPhase(a), EveningPhase(b)) for a, b in re.findall(r"(\w+) --> (\w+):", page)}
    seen = set()
    with shared_checks():
        for evening in map(Evening, range(6)):
            evening.run()
            seen |= evening.properties.transitions
    # One input can take several steps, and any phase can end.
    steps = drawn | {(a, d) for (a, b), (c, d) in product(drawn, drawn) if b is c}
    changes = {
        (a, b)
        for a, b in seen
        if a is not b and b not in (EveningPhase.LEAVING, EveningPhase.CLOSED)
    }
    assert len(changes) > 8 and changes <= steps
