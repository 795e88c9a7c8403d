"""The benchmarks measure what they say. How fast anything is, is not tested."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.net.delay import make_slow_lan
from tests.processes import ROOT, environment
from tools.benchmarks import wifi
from tools.benchmarks.program import find

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmarks need Linux")


def output(home, command):
    return subprocess.check_output(command, cwd=ROOT, env=environment(home), text=True).strip()


def test_another_checkout_runs_instead_of_this_one(tmp_path):
    package = tmp_path / "skull_p2p"
    package.mkdir()
    (package / "__init__.py").touch()
    (package / "__main__.py").write_text("print('the other')")
    assert output(tmp_path, find(str(tmp_path)).command) == "the other"


def test_an_installed_command_does_not_see_this_checkout(tmp_path):
    executable = tmp_path / "skull-p2p"
    executable.write_text('#!/bin/sh\necho "path: $PYTHONPATH"\n')
    executable.chmod(0o700)
    (tmp_path / "python3").symlink_to(Path(sys.executable))
    assert output(tmp_path, find(str(executable)).command) == "path:"


@pytest.mark.slow
def test_on_wifi_a_bid_makes_at_least_one_hop_and_a_relayed_move_two(tmp_path, capsys):
    make_slow_lan(0).close()
    wifi.moves(tmp_path, find(str(ROOT)), bids=12)
    printed = capsys.readouterr().out
    medians = dict(re.findall(r"wifi, (.*): median ([\d.]+) ms", printed))
    assert float(medians["an idle round trip"]) >= 20
    assert float(medians["guests' bids only, the relay"]) >= 20
    assert float(medians["guests' bids only, a bid"]) >= 10
