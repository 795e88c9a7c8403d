"""The tools that install and package the program."""

import shutil
import subprocess
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.needs import unavailable
from tests.processes import ROOT
from tools import executable, venv

PLAYING = "playing host"
STOPPED = "The install was stopped. Run the same line again to finish it."


def test_too_old_a_python_is_told_what_to_do_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pyproject.toml").touch()
    monkeypatch.setattr(venv, "sys", SimpleNamespace(version_info=(3, 9, 6)))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = project["requires-python"].removeprefix(">=")
    assert f"needs Python {oldest} or later, and this is 3.9.\nInstall" in venv.main([])
    assert not Path(".venv").exists()


class Laptop:
    """A made-up project, with real `.venv` folders and a pip that installs one made-up library."""

    def __init__(self, monkeypatch, folder):
        self._monkeypatch = monkeypatch
        self.pip = "online"
        self.installs = []
        self._call = subprocess.call
        monkeypatch.setattr(venv.subprocess, "call", self._run)
        files = {
            "pyproject.toml": "first",
            "skull_p2p/__main__.py": "import library, sys; print('playing', *sys.argv[1:])",
            "skull_p2p/cli/session.py": "import library",
            "skull_p2p/runtime/online.py": "",
            "skull_p2p/__init__.py": "",
        }
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        monkeypatch.chdir(folder)

    def _run(self, command):
        if command[2] == "venv":
            return self._call([*command, "--without-pip"])
        self.installs.append(command)
        if self.pip == "interrupted":
            raise KeyboardInterrupt
        if self.pip == "online":
            (next(Path(".venv").rglob("site-packages")) / "library.py").touch()
        return int(self.pip != "online")

    def move_to(self, name):
        here = Path.cwd()
        self._monkeypatch.chdir(here.parent)
        self._monkeypatch.chdir(here.rename(here.with_name(name)))

    def line(self, *extras):
        """What the README's line ends in."""
        stopped = venv.main(extras)
        command = shutil.which("skull-p2p", path=venv.SCRIPTS.absolute())
        return stopped or subprocess.check_output([command, "host"], cwd="..", text=True).strip()


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    return Laptop(monkeypatch, tmp_path / "skull")


def test_a_second_night_needs_no_internet_and_nor_does_a_folder_that_has_moved(laptop):
    assert laptop.line() == PLAYING and "--no-user" in laptop.installs[0]
    laptop.pip = "offline"
    laptop.move_to("Zoé's games")
    assert laptop.line() == PLAYING and len(laptop.installs) == 1


def test_extras_are_installed_once_for_each_place(laptop):
    for extras in ([], ["test"], ["test"], []):
        assert laptop.line(*extras) == PLAYING
    laptop.move_to("elsewhere")
    assert laptop.line("test") == PLAYING and len(laptop.installs) == 3


@pytest.mark.parametrize("pip", ["offline", "interrupted"])
def test_an_update_that_fails_leaves_the_game_as_it_was(laptop, pip):
    laptop.line()
    Path("pyproject.toml").write_text("second")
    laptop.pip = pip
    assert laptop.line() == {"offline": PLAYING, "interrupted": STOPPED}[pip]
    assert venv.can_play() and not venv.BEFORE.exists()


def test_an_install_that_was_killed_gives_way_to_the_one_before(laptop):
    laptop.line()
    venv.FOLDER.rename(venv.BEFORE)
    venv.SCRIPTS.mkdir(parents=True)
    laptop.pip = "offline"
    assert laptop.line() == PLAYING and len(laptop.installs) == 1


def test_an_older_python_on_the_path_still_starts_the_game(laptop, monkeypatch):
    laptop.line()
    monkeypatch.setattr(venv, "sys", SimpleNamespace(version_info=(3, 9, 6)))
    assert laptop.line() == PLAYING


def test_after_a_new_python_it_sets_up_again_or_says_why_not(laptop):
    laptop.line()
    # As it looks to the next version: the stamp and the libraries are another's.
    venv.stamp().rename(venv.FOLDER / "installed-30a.txt")
    next(venv.FOLDER.rglob("library.py")).unlink()
    shutil.rmtree(next(venv.FOLDER.rglob("site-packages")) / "__pycache__", ignore_errors=True)
    laptop.pip = "offline"
    assert laptop.line() == venv.FAILED
    laptop.pip = "online"
    assert laptop.line() == PLAYING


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
