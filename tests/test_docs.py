"""The manual's examples run, and what it points at exists."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from skull_p2p.cli.main import main
from tests.processes import PATIENCE, ROOT, environment

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md"), *(ROOT / "protocol").rglob("*.md")]


def test_the_example_bot_plays_a_game(tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/json.md").read_text("utf-8"), re.DOTALL)[
        1
    ]
    env = environment(
        tmp_path, PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    )
    command = [sys.executable, "-c", code, "practice", "--bot-delay", "0"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, "'event': 'over'" in done.stdout) == (0, True), done.stderr


def test_the_example_audit_is_what_audit_prints(capsys, monkeypatch):
    path, shown = re.search(
        r"\$ skull-p2p audit (.*)\n((?s:.*?))```", (ROOT / "docs/auditing.md").read_text("utf-8")
    ).groups()
    monkeypatch.chdir(ROOT)
    main(["audit", path])
    assert capsys.readouterr().out.replace(os.sep, "/") == shown.replace(os.sep, "/")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


@pytest.mark.parametrize(
    ("label", "places"),
    [
        ("Cheats", ["protocol/vectors/*/{}.skull"]),
        ("Code", ["skull_p2p/{}"]),
        ("Tests", ["tests/{}", "{}"]),
    ],
)
def test_the_threat_model_names_real_vectors_code_and_tests(label, places):
    page = (ROOT / "protocol/THREATS.md").read_text("utf-8")
    items = re.findall(rf"^- {label}: (.*(?:\n  .*)*)", page, re.MULTILINE)
    assert len(items) == 9
    for name in re.findall("`(.*?)`", " ".join(items)):
        assert any([*ROOT.glob(place.format(name))] for place in places), name
