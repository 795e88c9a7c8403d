"""The spec's tables of frames, roles and phases are the ones that the code runs on."""

import re
from itertools import product

from skull_p2p.peer.routing import ACTED_ON, HEARS, EveningPhase, Role
from skull_p2p.wire.frames import FRAMES
from skull_p2p.wire.greeting import HANDSHAKE
from tests.processes import ROOT

SPEC = (ROOT / "protocol/SPEC.md").read_text("utf-8")
KINDS = {tag: shape.kind for tag, shape in FRAMES.shapes.items()}


def table(heading):
    rows = re.search(rf"^{re.escape(heading)}\n\|[-|]+\n((?:\|.*\n)+)", SPEC, re.MULTILINE)[1]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def frames_in(cell):
    return {KINDS[tag] for tag in re.findall("`(.*?)`", cell)}


def members(cell, kind):
    """A list of names, or "any", or "any but" and a list."""
    named = {kind(word) for word in re.findall(r"[\w-]+", cell) if word not in ("any", "but")}
    return set(kind) - named if cell.startswith("any") else named


def test_every_frame_from_every_role_in_every_phase_does_what_the_spec_says():
    said = set()
    for frames, roles, phases in table("| Frame | From | In phase |"):
        said.update(product(frames_in(frames), members(roles, Role), members(phases, EveningPhase)))
    assert said == ACTED_ON


def test_each_role_is_sent_what_the_spec_says():
    rows = table("| Role | The other end | It is sent |")
    assert {Role(role): frames_in(sent) for role, _, sent in rows} == HEARS
    assert [role for role, _, _ in rows] == list(Role)


def test_the_spec_has_every_phase_and_frame():
    assert [phase for phase, _ in table("| Phase | The participant |")] == list(EveningPhase)
    assert all(f'["{tag}"' in SPEC for tag in (*FRAMES.shapes, *HANDSHAKE.shapes))
