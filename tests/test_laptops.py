"""What Windows and macOS do differently, acted out on any system."""

from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from skull_p2p import system
from skull_p2p.console.screen.terminal import canvas
from skull_p2p.net import addresses, diagnosis
from skull_p2p.store.home import replace_file
from skull_p2p.store.journal import Journal
from tests.console import moments
from tests.simulator.sim import Sim


@pytest.fixture
def acting_as(monkeypatch):
    def act(platform):
        monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(system.time, "sleep", lambda seconds: None)
        monkeypatch.delenv("WT_SESSION", raising=False)

    return act


def test_a_file_that_is_held_for_a_moment_is_replaced(tmp_path, acting_as):
    acting_as("win32")
    refusals, real = [PermissionError()] * 3, Path.replace

    def replace(path, target):
        if refusals:
            raise refusals.pop()
        return real(path, target)

    with patch.object(Path, "replace", replace):
        replace_file(tmp_path / "note", b"new")
    assert (tmp_path / "note").read_bytes() == b"new"


def test_a_secret_that_is_held_at_the_end_of_a_game_stops_nothing_and_goes_later(tmp_path):
    game = Sim().table()[0].game
    journal = Journal.create(tmp_path, game.roster, 1, game.own, None)
    with patch.object(Path, "unlink", side_effect=PermissionError):
        journal.forget_secrets()
    assert journal.stored.resumable
    journal.close()
    assert not journal.stored.resumable


def adapters(*ips):
    found = [SimpleNamespace(ip=ip, network_prefix=16) for ip in ips]
    return patch("ifaddr.get_adapters", lambda: [SimpleNamespace(nice_name="x", ips=found)])


def test_a_self_assigned_address_is_offered_only_when_there_is_no_other():
    with adapters("169.254.3.4", "127.0.0.1", "10.0.0.5"):
        assert [each.address for each in addresses.local_addresses(None)] == ["10.0.0.5"]
    with adapters("169.254.3.4", "127.0.0.1"):
        assert [each.address for each in addresses.local_addresses(None)] == ["169.254.3.4"]


@pytest.mark.parametrize("platform", ["darwin", "linux"])
def test_only_a_mac_that_finds_nothing_is_told_of_its_permission(acting_as, platform):
    acting_as(platform)
    with adapters("10.0.0.5"):
        advice = diagnosis.why_nothing_heard(addresses.local_addresses(None), None)
    assert ("Local Network" in advice) == (platform == "darwin")


def test_the_old_windows_console_is_sent_only_glyphs_that_its_fonts_have(acting_as):
    acting_as("win32")
    text = "".join(
        moment(6).text(*size) for moment in moments.ALL for size in [(60, 18), (200, 55)]
    )
    drawn = set(canvas._drawable(text, ascii_only=False))
    # All of code page 437 and of Latin-1 is in WGL4, as are these.
    assert drawn <= {*bytes(range(256)).decode("cp437"), *map(chr, range(256)), *"●○◊♦☼►▼…←→↑↓"}
    assert {"☼", "X"} <= drawn
