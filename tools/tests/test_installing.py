"""The tools that install and package the program."""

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
    assert f"needs Python {oldest} or later, and this is 3.9.\nInstall" in venv.main([])
    assert not Path(".venv").exists()


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    """Runs `tools.venv` in a made-up folder, and gives its exit code and the modules that it ran."""
    monkeypatch.chdir(tmp_path)
    Path("pyproject.toml").write_text("first")
    Path(".venv").mkdir()

    def run(*extras, online=True, same_python=True):
        ran = []

        def call(command):
            ran.append(command[2])
            return int(command[2] == "pip" and not online)

        monkeypatch.setattr(venv, "has_this_python", lambda: same_python)
        monkeypatch.setattr(venv.subprocess, "call", call)
        return venv.main(extras), ran

    return run


def test_a_second_night_needs_no_internet_until_the_requirements_change(set_up):
    assert "Check the internet" in set_up(online=False)[0]
    assert set_up() == (0, ["venv", "pip"])
    assert set_up(online=False) == (0, [])
    assert set_up("test") == (0, ["pip"])
    assert set_up("test") == set_up() == (0, [])
    Path("pyproject.toml").write_text("second")
    assert set_up(online=False) == set_up() == (0, ["pip"])
    assert set_up(same_python=False) == (0, ["venv", "pip"])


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
