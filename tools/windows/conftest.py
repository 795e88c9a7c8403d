"""One Windows computer, and any number of Linux ones, on a Wi-Fi of network namespaces."""

import os
from contextlib import ExitStack, closing

import pytest

from tests.net.namespaces import Lan
from tests.processes import Room
from tools.windows.console import Console
from tools.windows.wine import Wine


@pytest.fixture
def lan():
    with closing(Lan()) as lan:
        yield lan


@pytest.fixture
def room(tmp_path):
    with closing(Room(tmp_path)) as room:
        yield room


@pytest.fixture
def windows(lan, room):
    """Keywords for a `Room`'s `start`, or a `Terminal`, that put the program on Windows."""
    wine, computer = Wine(os.environ["SKULL_P2P_WINE"]), lan.computer()
    # A player's Windows has its own code page, whatever the other tests ask for.
    options = {"command": [*wine.python, "-m", "skull_p2p"], "PYTHONUTF8": "0"}
    # Wine stops before the room closes, which would wait for any Windows program that is left.
    with wine.serving(computer):
        yield computer.options | wine.env | options


@pytest.fixture
def terminal(tmp_path):
    with ExitStack() as stack:

        def start(*args, **options):
            return stack.enter_context(closing(Console(tmp_path / "home", *args, **options)))

        yield start
