"""Discovery mends itself, whatever came up late."""

import subprocess
import sys
from contextlib import closing

import pytest

from tests.processes import eventually
from tests.screen.terminal import Terminal

pytestmark = pytest.mark.slow
# zeroconf's own browser asks four times, from each of two sockets, and then no more.
_ZEROCONFS_QUESTIONS = 2 * 4


def menu(room, computer):
    return closing(Terminal(room.folder / "Ben", **computer.options))


def test_a_table_is_found_after_a_firewall_has_dropped_every_early_question(room, lan):
    ana, ben = lan.computer(), lan.computer()
    for computer in (ana, ben):
        computer.drop_incoming("ip protocol udp")
    room.start("Ana", "host", **ana.options).wait("lobby")
    with menu(room, ben) as screen:
        screen.wait("none is on this Wi-Fi")
        assert eventually(lambda: ana.packets_dropped > _ZEROCONFS_QUESTIONS + 8)
        for computer in (ana, ben):
            computer.clear_rules()
        screen.wait("▶ +1 +Join Ana's table")


def test_a_table_is_found_when_both_get_their_wifi_late(room, lan):
    computers = ana, ben = lan.computer(), lan.computer()
    for computer in computers:
        computer.ip("address flush dev wlan0")
    host = room.start("Ana", "host", **ana.options)
    host.wait("error", code="no-network")
    with closing(
        Terminal(room.folder / "Ben", "join", "--plain", "--name", "Ben", **ben.options)
    ) as guest:
        guest.wait("on no network")
        for computer in computers:
            computer.ip(f"address add {computer.address}/24 dev wlan0")
        host.wait("lobby", players=["Ana", "Ben"])


def test_a_table_is_announced_once_another_program_lets_go_of_the_port(room, lan):
    ana, ben = lan.computer(), lan.computer()
    hold = "import socket; s = socket.socket(2, 2); s.bind(('', 5353)); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*ana.prefix, sys.executable, "-c", hold], **pipes) as holder:
        holder.stdout.readline()
        host = room.start("Ana", "host", **ana.options)
        host.wait("error", code="no-discovery")
        holder.communicate(b"\n")
    with menu(room, ben) as screen:
        screen.wait("Join Ana's table")
    assert len(host.all("error")) == 1
