"""The executables in dist/: the Linux one, and the Windows one under Wine."""

import shutil
import statistics
import subprocess
import time

import pytest

from tests.processes import finish
from tools.executable import FOLDER, file_name

LINUX, WINDOWS = FOLDER / file_name("linux"), FOLDER / file_name("win32")
MENU = "What would you like to do?"


@pytest.fixture(autouse=True)
def _away_from_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def on_linux(lan):
    """With no Python on the path."""
    options = lan.computer().options
    nsenter, *where = options["prefix"]
    alone = {"command": [LINUX], "PATH": "", "PYTHONPATH": ""}
    return options | alone | {"prefix": [shutil.which(nsenter), *where]}


@pytest.fixture
def on_windows(windows):
    return windows | {"command": ["wine", WINDOWS], "WINEPATH": "", "PYTHONPATH": ""}


@pytest.mark.parametrize("executable", [LINUX, WINDOWS], ids=["Linux", "Windows"])
def test_the_checksum_is_right(executable):
    checked = subprocess.run(["sha256sum", "--check", f"{executable.name}.sha256"], cwd=FOLDER)
    assert checked.returncode == 0


@pytest.mark.parametrize("host", ["Linux", "Windows"])
def test_they_find_each_other_and_finish_a_game_with_a_hard_bot(room, on_linux, on_windows, host):
    here, there = on_linux, on_windows
    if host == "Windows":
        here, there = there, here
    flags = ("--players", 3, "--bots", 1, "--bot-level", "hard", "--bot-delay", 0)
    ana = room.start("Ana", "host", *flags, **here)
    ana.wait("lobby")
    ben = room.start("Ben", "join", **there)
    try:
        finish(ana, ben)
    finally:
        # A single executable is two processes, and a kill would reach only the outer one.
        codes = ana.end_input(), ben.end_input()
    assert codes == (0, 0)


def test_with_no_arguments_linux_opens_the_menu(terminal, on_linux, capsys):
    """How long that takes is printed, and not tested."""
    seconds = []
    for _ in range(11):
        began = time.perf_counter()
        screen = terminal(**on_linux)
        while MENU.encode() not in screen.output:
            assert screen.read(30), screen.text
        seconds.append(time.perf_counter() - began)
        screen.tap("q", then="")
        assert screen.exit_code() == 0
    with capsys.disabled():
        print(f" median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s ", end="")


def test_with_no_arguments_windows_opens_the_menu(terminal, on_windows):
    # Wine's console can't show the full screen without `wine_gaps`, which is not in the executable.
    screen = terminal(SKULL_P2P_PLAIN="1", **on_windows)
    screen.wait("(?s)Host a table.*Learn to play")
    screen.press("q\r")
    assert screen.exit_code() == 0


@pytest.mark.parametrize("system", ["on_linux", "on_windows"])
def test_with_no_arguments_an_error_stays_on_the_screen(terminal, tmp_path, request, system):
    (tmp_path / "home").write_text("a file, where the data folder should be")
    screen = terminal(SKULL_P2P_PLAIN="1", **request.getfixturevalue(system))
    screen.wait("Host a table")
    screen.press("2\r")
    screen.wait("(?s)Can't write.*Host a table")
    assert screen.process.poll() is None
    screen.press("q\r")
    assert screen.exit_code() == 1
