"""Windows and Linux seats at one table. Nobody is given an address, unless the test says so."""

import subprocess
import sys

import pytest

from tests.processes import finish, run
from tests.screen.terminal import ENTER, LEFT

HOST = ("host", "--players", 3, "--bot-delay", 0)
RESETS = """
import socket, struct, sys
for _ in range(100):
    with socket.create_connection((sys.argv[1], int(sys.argv[2])), 30) as connection:
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
"""


def seated(room, places, *flags, **env):
    """Ana hosts, and the others find her. Each has the options of one of `places`."""
    players = []
    for name, place in zip(("Ana", "花子", "Chloé"), places, strict=True):
        command = ("join",) if players else HOST
        players.append(room.start(name, *command, *flags, **place, **env))
        players[-1].wait("lobby")
    for player in players:
        player.wait("prompt")
    return players


@pytest.fixture(params=["a Windows host", "a Linux host"])
def places(request, windows, lan):
    first, second = lan.computer().options, lan.computer().options
    if request.param == "a Windows host":
        return [windows, first, second]
    return [first, windows, second]


def test_a_table_is_found_a_game_is_finished_and_each_system_audits_the_other(
    room, windows, places
):
    players = seated(room, places)
    finish(*players)
    assert [player.end_input() for player in players] == [0, 0, 0]
    transcripts = list(room.folder.glob("*/games/*.skull"))
    assert len(transcripts) == 3
    assert run(room.folder, "audit", *transcripts).returncode == 0
    audit = run(room.folder, "audit", *transcripts, **windows)
    assert audit.returncode == 0
    assert "花子" in audit.stdout


def test_a_password_admits_only_those_who_know_it(room, places):
    ana = room.start("Ana", *HOST, "--password", SKULL_P2P_PASSWORD="pässwörd ☠", **places[0])
    ana.wait("lobby")
    eve = room.start("Eve", "join", "--password", SKULL_P2P_PASSWORD="password", **places[1])
    eve.wait("error", code="wrong-password")
    guests = [
        room.start(name, "join", "--password", SKULL_P2P_PASSWORD="pässwörd ☠", **place)
        for name, place in zip(("Ben", "Chloé"), places[1:], strict=True)
    ]
    finish(ana, *guests)


def test_a_windows_seat_is_killed_and_resumes(room, windows, places):
    players = seated(room, places)
    for player in players:
        player.autoplay(until_round=2)
    for player in players:
        player.wait("round", round=2)
    index = places.index(windows)
    killed = players[index]
    killed.kill()
    players[2].wait("away", seat=killed.seat)
    players[index] = room.start(killed.home.name, "resume", **windows)
    finish(*players)
    assert players[index].story[: len(killed.story)] == killed.story


def test_a_windows_host_outlives_reset_connections(room, windows, lan):
    ana = room.start("Ana", *HOST, "--bots", 1, **windows)
    listening, linux = ana.wait("listening"), lan.computer()
    [address], port = listening["addresses"], listening["port"]
    subprocess.run([*linux.prefix, sys.executable, "-c", RESETS, address, str(port)], check=True)
    finish(ana, room.start("Ben", "join", f"{address}:{port}", **linux.options))


@pytest.mark.timeout(600)
def test_a_game_is_played_by_keys_on_the_windows_full_screen(room, windows, lan, terminal):
    ana = room.start("Ana", *HOST, "--bots", 1, **lan.computer().options).autoplay()
    ana.wait("lobby")
    ben = terminal("join", "--name", "Ben", WINE_FULL_SCREEN="1", **windows)
    ben.wait("(?s)Put one disc face down.*q quit")
    assert ben.buttons() == ["f", "s"]
    ben.pause()
    ben.press("tça va")
    ben.wait("ça va")
    ben.press(ENTER)
    assert ana.wait("chat")["text"] == "ça va"
    ben.pause()
    ben.play(until="rematch")
    ben.wait("wins? the game")
    ana.wait("over")
    ben.tap("q", then="Quit\\?")
    ben.pause()
    ben.press("y")
    assert ben.exit_code() == 0


def test_a_plain_line_is_edited_and_a_peek_is_wiped_in_the_windows_console(
    room, windows, lan, terminal
):
    ana = room.start("Ana", *HOST, "--bots", 1, **lan.computer().options)
    ana.wait("lobby")
    ben = terminal("join", "--name", "Ben", "--plain", "--hide", WINE_FULL_SCREEN="1", **windows)
    ben.wait("Type peek")
    for keys in ("say good lck", LEFT, LEFT, "u", ENTER):
        ben.pause()
        ben.press(keys)
    assert ana.wait("chat")["text"] == "good luck"
    ben.pause()
    ben.press("peek" + ENTER)
    ben.wait("You hold")
    ben.wait("You hold", absent=True)
