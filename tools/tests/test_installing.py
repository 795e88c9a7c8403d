"""The tools that install and package the program."""

import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.needs import unavailable
from tests.processes import ROOT
from tools import executable, venv


def test_too_old_a_python_is_told_what_to_do_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(venv, "sys", SimpleNamespace(version_info=(3, 9, 6)))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = project["requires-python"].removeprefix(">=")
    assert f"needs Python {oldest} or later, and this is 3.9.\nInstall" in venv.main()
    assert not Path(".venv").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="a shell script stands in for a Python")
@pytest.mark.parametrize(("hexversion", "cleared"), [(0x030906F0, True), (sys.hexversion, False)])
def test_only_another_pythons_environment_is_cleared(tmp_path, monkeypatch, hexversion, cleared):
    monkeypatch.chdir(tmp_path)
    python = Path(".venv/bin/python")
    python.parent.mkdir(parents=True)
    python.write_text(f"#!/bin/sh\necho {hexversion}\n")
    python.chmod(0o700)
    monkeypatch.setattr(venv.subprocess, "call", lambda command: command)
    assert ("--clear" in venv.main()) == cleared


def test_the_executable_takes_every_data_file_whatever_its_name(tmp_path, monkeypatch):
    bots = tmp_path / "bots"
    (bots / "__pycache__").mkdir(parents=True)
    for name in ("bot.py", "__pycache__/bot.pyc", "brain.new"):
        (bots / name).touch()
    monkeypatch.setattr(executable, "PACKAGE", tmp_path)
    assert executable.data_files() == [bots / "brain.new"]


@pytest.mark.parametrize(
    ("test_all", "outcome"), [("", pytest.skip.Exception), ("1", pytest.fail.Exception)]
)
def test_only_our_own_ci_forbids_a_skip(monkeypatch, test_all, outcome):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("SKULL_P2P_TEST_ALL", test_all)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="no root") as raised:
        unavailable("no root")
    assert raised.type is outcome
