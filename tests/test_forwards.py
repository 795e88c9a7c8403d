"""The tools' `python -m tests.…` commands do what their `python -m tools.…` commands do."""

import subprocess
import sys

import pytest

from tests.processes import PATIENCE, ROOT, environment

FORWARDS = {
    "tests.arena.exploit": "tools.arena.exploit",
    "tests.arena.report": "tools.arena.report",
    "tests.arena.train": "tools.arena.train",
    "tests.benchmarks": "tools.benchmarks",
    "tests.screen.pictures": "tools.pictures",
    "tests.protocol.make_vectors": "tools.vectors.make",
}


def output(home, module, *args):
    command = [sys.executable, "-m", module, *map(str, args)]
    done = subprocess.run(
        command,
        cwd=ROOT,
        env=environment(home),
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(("forward", "tool"), FORWARDS.items())
def test_a_forward_reaches_its_tool(tmp_path, forward, tool):
    if tool == "tools.pictures":
        pytest.importorskip("PIL", reason="needs the dev extra")
        pytest.importorskip("termios", reason="needs a POSIX pseudo-terminal")
    usage = output(tmp_path, forward, "--help")
    assert f"`python -m {tool}" in " ".join(usage.split())


def test_the_forward_prints_the_worked_example(tmp_path):
    example = output(tmp_path, "tests.protocol.example")
    assert "sha256sum" in example
    assert example == output(tmp_path, "tools.vectors.example")
