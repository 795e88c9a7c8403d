"""What a test needs of the computer, and what happens where that is missing."""

import os
import sys

import pytest

_FILES_OF_OUR_OWN = 80


def unavailable(reason):
    """Skip the test. `.ci/run` provides all that the tests need, so there it fails."""
    if os.environ.get("SKULL_P2P_TEST_ALL"):
        pytest.fail(reason)
    pytest.skip(reason)


def spare_files():
    """How many sockets a test may hold open. macOS allows a process 256 files in all."""
    if sys.platform == "win32":
        return sys.maxsize
    return os.sysconf("SC_OPEN_MAX") - _FILES_OF_OUR_OWN
