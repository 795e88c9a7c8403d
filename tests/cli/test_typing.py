"""Addresses, table names, file names and passwords, as people type them."""

import os
import shutil
import socket
import sys
from unittest.mock import patch
from urllib.request import ProxyHandler, build_opener

import pytest

from skull_p2p.cli.arguments import Arguments, build_parser
from skull_p2p.cli.main import main
from skull_p2p.console.words.naming import gist
from skull_p2p.errors import UsageError
from skull_p2p.net.addresses import Endpoint
from skull_p2p.net.typed_address import as_computer, parse_endpoint
from tests.processes import PATIENCE, run
from tests.scribe import VECTORS


@pytest.mark.parametrize(
    "typed",
    [
        "http://192.168.1.20:7600/",
        "HTTPS://192.168.1.20:7600/index.html?x",
        "192.168.1.20: 7600",
        "192.168.1.20 : 7600",
        "192.168.1.20 7600",
        "192.168.1.20 port 7600",
        "192.168.1.20;7600",
        "192.168.1.20：7600",
        "１９２。１６８。１。２０：７６００",
        "192.168.001.020:7600",
        "192,168,1,20:7600",
        "\u200e192.168.1.20:7600.\r",
        "`skull-p2p join 192.168.1.20:7600`",
        "<192.168.1.20:7600/>",
    ],
)
def test_every_spelling_of_an_address_is_that_address(typed):
    assert parse_endpoint(typed) == Endpoint("192.168.1.20", 7600)


@pytest.mark.parametrize(
    ("typed", "host"),
    [("LOCALHOST", "localhost"), ("Anas-Mac.LOCAL.", "anas-mac.local"), ("http://pc/", "pc")],
)
def test_a_name_that_can_only_be_a_computers_is_an_address(typed, host):
    assert parse_endpoint(typed) == Endpoint(host, 7585)


@pytest.mark.parametrize(
    "typed", ["Table 7", "sofa", "Round: 2", "watch party", "Ana's table", "7"]
)
def test_any_other_is_first_taken_for_a_tables(typed):
    assert parse_endpoint(typed) is None


def test_a_name_and_a_number_can_still_be_a_computer_and_its_port():
    assert as_computer("Ana-PC.lan 7600") == Endpoint("ana-pc.lan", 7600)
    assert as_computer("Ana's table") is as_computer("7") is None


@pytest.mark.parametrize("typed", ["192.168.1", "192.168.1.256", "10.0.0.1:0", "10.0.0.1: x"])
def test_an_address_that_is_wrong_is_called_so(typed):
    with pytest.raises(UsageError, match=r"not an address|must be a number"):
        parse_endpoint(typed)


@pytest.mark.parametrize("typed", ["Ana’s table", "anas  table", "ＡＮＡʼs-table", "“Ana`s table”"])
def test_a_tables_name_is_matched_however_its_punctuation_was_typed(typed):
    assert gist(typed) == gist("Ana's table") != gist("Ben's table")


def test_words_need_no_quotes():

    def parse(words):
        return build_parser().parse_args(words, Arguments())

    assert parse(["join", "10.0.0.1", "7600", "--json"]).target == "10.0.0.1 7600"
    assert parse(["join", "--name", "Ben", "Sofa", "night"]).target == "Sofa night"
    assert parse(["join"]).target is parse(["resume"]).game is None


def resolving(names):
    """No test may ask a real resolver."""
    real = socket.getaddrinfo

    def getaddrinfo(host, *args, **options):
        if host not in (*names, "127.0.0.1"):
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return real(names.get(host, host), *args, **options)

    return patch("socket.getaddrinfo", getaddrinfo)


@pytest.fixture
def in_process(monkeypatch):
    monkeypatch.setattr("skull_p2p.system.on_stop_signals", lambda handler: None)
    monkeypatch.setattr("skull_p2p.cli.search.GIVE_UP", 0)
    monkeypatch.setattr("sys.stdin", None)


def test_a_bare_computer_name_is_joined_when_no_table_has_it(room, in_process, capsys):
    room.host()
    with resolving({"ana-pc": "127.0.0.1"}):
        assert main(["join", "ANA-PC", str(room.port), "--json", "--name", "Ben"]) == 0
    assert '"players": ["Ana", "Ben"]' in capsys.readouterr().out


def test_an_unknown_name_is_called_so_and_a_far_one_is_not_dialled(in_process, capsys):
    with resolving({"sofa": "192.0.2.1"}), patch("skull_p2p.cli.going_in.go_in") as go_in:
        assert main(["join", "sofa", "--json"]) == 1 and not go_in.called
    with resolving({}):
        assert main(["join", "nosuch.local", "--json"]) == 1
    said = capsys.readouterr().err
    assert "No computer called nosuch.local" in said and "firewall" not in said


def test_a_star_and_a_tilde_are_expanded_where_no_shell_did(tmp_path, monkeypatch, capsys):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    for name in ("a.skull", "[b].skull"):
        shutil.copy(VECTORS / "fair/three-people.skull", name)
    assert main(["audit", "*.skull"]) == 0 and "The 2 files" in capsys.readouterr().out
    assert main(["audit", "~/a.skull"]) == main(["audit", "[b].skull"]) == 0
    assert run(tmp_path, "replay", "~/a*").returncode == 0
    several = run(tmp_path, "replay", "~/*.skull")
    assert several.returncode == 2 and "stands for 2 files" in several.stderr


def test_a_password_with_an_unseen_space_or_a_curly_quote_gets_in(room):
    ana = room.host("--password", SKULL_P2P_PASSWORD="Ana's 1")
    room.join("Ben", "--password", SKULL_P2P_PASSWORD="Ana’s １ ")
    ana.wait("lobby", players=["Ana", "Ben"])


def test_a_browser_is_told_what_this_is(room):
    ana = room.host()
    address = f"http://127.0.0.1:{room.port}/favicon.ico"
    with build_opener(ProxyHandler({})).open(address, timeout=PATIENCE) as answer:
        page = answer.read().decode()
    assert "skull-p2p join" in page and "Ana" not in page
    room.join("Ben")
    ana.wait("lobby", players=["Ana", "Ben"])


def test_a_library_that_fails_to_load_is_named(tmp_path):
    (tmp_path / "msgpack.py").write_text("import nosuchthing")
    path = os.pathsep.join([str(tmp_path), *sys.path])
    said = run(tmp_path, "practice", PYTHONPATH=path)
    assert said.returncode == 1 and "can't load nosuchthing" in said.stderr
    assert "seat" not in said.stderr


def test_tab_completes_a_flag(tmp_path):
    line, answers = "skull-p2p host --min", tmp_path / "answers"
    asked = {"COMP_LINE": line, "COMP_POINT": str(len(line)), "_ARGCOMPLETE": "1"}
    run(tmp_path, **asked, _ARGCOMPLETE_STDOUT_FILENAME=str(answers))
    assert answers.read_text().strip() == "--min-bid"
    assert "skull-p2p" in run(tmp_path, "completion", "powershell").stdout
