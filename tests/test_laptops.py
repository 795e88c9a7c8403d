"""What Windows and macOS do differently, acted out on any system."""

import errno
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyBindings, KeyPress

from skull_p2p import system
from skull_p2p.cli import file_names
from skull_p2p.console.fronts.editor import guard_typing
from skull_p2p.console.screen.terminal import canvas
from skull_p2p.crypto.keys import SigningKey
from skull_p2p.net import addresses, diagnosis, tls
from skull_p2p.store.home import DiskError, check_writable, replace_file
from skull_p2p.store.journal import Journal
from tests.console import moments
from tests.simulator.sim import Sim


@pytest.fixture
def acting_as(monkeypatch):
    def act(platform):
        monkeypatch.setattr(system, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(system.time, "sleep", lambda seconds: None)
        monkeypatch.delenv("WT_SESSION", raising=False)
        monkeypatch.setattr(system, "_class_of_the_console_window", lambda: "ConsoleWindowClass")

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
    return patch(
        "ifaddr.get_adapters", lambda: [SimpleNamespace(nice_name="x", index=1, ips=found)]
    )


def test_a_self_assigned_address_is_offered_only_when_there_is_no_other():
    with adapters("169.254.3.4", "127.0.0.1", "10.0.0.5"):
        assert [each.address for each in addresses.local_addresses(None)] == ["10.0.0.5"]
    with adapters("169.254.3.4", "127.0.0.1"):
        assert [each.address for each in addresses.local_addresses(None)] == ["169.254.3.4"]


@pytest.mark.parametrize("terminal", ["iTerm.app", "Apple_Terminal"])
@pytest.mark.parametrize("platform", ["darwin", "linux"])
def test_only_a_mac_terminal_that_needs_the_permission_is_told_of_it(
    acting_as, monkeypatch, platform, terminal
):
    acting_as(platform)
    monkeypatch.setenv("TERM_PROGRAM", terminal)
    with adapters("10.0.0.5"):
        advice = diagnosis.why_nothing_heard(addresses.local_addresses(None), None)
        cures = str(diagnosis.cures())
    is_needed = (platform, terminal) == ("darwin", "iTerm.app")
    assert ("Local Network" in advice) == ("Local Network" in cures) == is_needed


def test_a_mac_on_a_hotspot_with_only_ipv6_has_no_address_to_offer_and_is_told_why():
    with adapters("127.0.0.1", "192.0.0.2"):
        local = addresses.local_addresses(None)
        no_answer = diagnosis.why_no_answer(addresses.Endpoint("172.20.10.3", 7585), TimeoutError())
        advice = [diagnosis.why_nothing_heard(local, None), no_answer, str(diagnosis.cures())]
    assert [each.address for each in local] == ["127.0.0.1"]
    assert all("only IPv6" in each and "hotspot" not in each for each in advice)


def test_a_folder_that_an_access_list_denies_gives_a_message_at_the_first_try(tmp_path):
    with patch("os.open", side_effect=PermissionError(13, "Access is denied")) as opening:
        with pytest.raises(DiskError, match=r"Access is denied.*SKULL_P2P_HOME"):
            check_writable(tmp_path)
        with pytest.raises(PermissionError):
            tls.server_context(SigningKey(bytes(32)), tmp_path)
    assert opening.call_count == 2


@pytest.mark.parametrize(("platform", "mode"), [("win32", 0o777), ("darwin", 0o700)])
def test_only_windows_is_given_no_mode_for_the_data_folder(acting_as, tmp_path, platform, mode):
    acting_as(platform)
    with patch.object(Path, "mkdir") as mkdir:
        system.make_folder(tmp_path)
    assert mkdir.call_args.args == (mode,)


@pytest.mark.parametrize(
    ("page", "terminal", "is_wide"), [(932, None, True), (949, "1", False), (850, None, False)]
)
def test_only_the_old_console_in_an_east_asian_code_page_gets_ascii(
    acting_as, monkeypatch, page, terminal, is_wide
):
    acting_as("win32")
    kernel = SimpleNamespace(GetConsoleOutputCP=lambda: page)
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel), raising=False)
    if terminal:
        monkeypatch.setenv("WT_SESSION", terminal)
    assert system.has_wide_boxes() == is_wide


def test_windows_terminal_is_known_as_the_default_terminal_too(acting_as, monkeypatch):
    acting_as("win32")
    assert system.has_few_glyphs()
    monkeypatch.setattr(system, "_class_of_the_console_window", lambda: "PseudoConsoleWindow")
    assert not system.has_few_glyphs()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows syncs no folder")
def test_a_folder_that_cannot_be_synced_is_no_full_disk(tmp_path):
    with patch("os.fsync", side_effect=OSError(errno.EINVAL, "Invalid argument")):
        system.sync_folder(tmp_path)
    with patch("os.fsync", side_effect=OSError(errno.EIO, "I/O error")), pytest.raises(OSError):
        system.sync_folder(tmp_path)


def test_a_pattern_finds_files_in_a_folder_with_brackets(tmp_path):
    folder = tmp_path / "soirée [2] jeux"
    folder.mkdir()
    (folder / "a.skull").touch()
    assert file_names.matches(str(folder / "*.skull")) == [str(folder / "a.skull")]
    assert file_names.matches(str(tmp_path / "*" / "[ab].skull")) == [str(folder / "a.skull")]


def test_talk_that_arrives_as_utf_16_halves_is_whole():
    keys, line = KeyBindings(), Buffer()
    guard_typing(keys, True, pytest.fail)
    for half in "gg \ud83d\ude00 \ud842\udfb7田":
        event = SimpleNamespace(data=half, current_buffer=line, key_sequence=[KeyPress(half)])
        keys.get_bindings_for_keys((half,))[-1].handler(event)
    assert line.text == "gg 😀 𠮷田"


def test_the_old_windows_console_is_sent_only_glyphs_that_its_fonts_have(acting_as):
    acting_as("win32")
    text = "".join(
        moment(6).text(*size) for moment in moments.ALL for size in [(60, 18), (200, 55)]
    )
    drawn = set(canvas._drawable(text, ascii_only=False))
    # All of code page 437 and of Latin-1 is in WGL4, as are these.
    assert drawn <= {*bytes(range(256)).decode("cp437"), *map(chr, range(256)), *"●○◊♦☼►▼…←→↑↓"}
    assert {"☼", "X"} <= drawn
