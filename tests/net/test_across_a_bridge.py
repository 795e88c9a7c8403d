"""Real processes on separate network stacks, with no address given, in good weather and bad."""

import sys
import threading
import time

import pytest

from tests.processes import finish, run

NAMES = ("Ana", "Ben", "Chloé", "Dev")


def seated(room, lan, count=3):
    players = []
    for name in NAMES[:count]:
        command = ["join"] if players else ["host", "--players", count]
        players.append(room.start(name, *command, **lan.computer().options))
        players[-1].wait("lobby")
    for player in players:
        player.wait("prompt")
        player.wait_for_links(count - 1)
    return players


@pytest.mark.slow
def test_a_game_finishes_through_a_partition_of_thirty_seconds(room, lan):
    ana, ben, chloe = players = seated(room, lan)
    assert ana.wait("listening") == {"event": "listening", "port": 7585, "addresses": ["10.77.0.1"]}
    lan.computers[2].drop_incoming()
    for computer in lan.computers[:2]:
        computer.drop_incoming("ip saddr 10.77.0.3")
    began = time.monotonic()
    ana.wait("away", seat=3)
    chloe.wait("away", seat=2)
    ben.wait("away", seat=3)
    left = began + 30 - time.monotonic()
    healing = threading.Timer(left, lambda: [computer.clear_rules() for computer in lan.computers])
    healing.start()
    finish(*players)
    healing.join()
    assert ben.wait("back", seat=3) and not ben.all("dropped")


@pytest.mark.slow
def test_a_game_finishes_with_a_fifth_of_all_packets_lost(room, lan):
    players = seated(room, lan)
    for computer in lan.computers:
        computer.drop_incoming("numgen inc mod 5 0")
    finish(*players)
    assert sum(computer.packets_dropped for computer in lan.computers) > 0


def test_a_game_finishes_when_a_guests_address_changes(room, lan):
    players = seated(room, lan)
    lan.computers[1].ip("address flush dev wlan0", "address add 10.77.0.99/24 dev wlan0")
    finish(*players)


@pytest.mark.slow
def test_seats_that_all_died_and_all_moved_find_each_other_again(room, lan):
    for number, player in enumerate(seated(room, lan)):
        player.kill()
        lan.computers[number].ip(
            "address flush dev wlan0", f"address add 10.88.0.{number + 1}/24 dev wlan0"
        )
    finish(
        *(
            room.start(name, "resume", **each.options)
            for name, each in zip(NAMES, lan.computers, strict=False)
        )
    )


@pytest.mark.slow
def test_a_game_finishes_with_the_host_gone_for_good_and_a_watcher_still_finds_it(room, lan):
    ana, *guests = seated(room, lan, 4)
    lan.computers[0].ip("link set wlan0 down")
    ana.kill()
    for guest in guests:
        guest.wait("away", seat=1)
        guest.type("drop 1")
    watcher = room.start("Wes", "watch", **lan.computer().options)
    watcher.wait("caught-up")
    assert finish(*guests, watcher)["winner"] != 1


def test_a_vpn_address_is_ranked_last_and_does_not_keep_a_guest_out(room, lan):
    host, guest = lan.computer(), lan.computer()
    for each in (host, guest):
        each.ip(
            "link add docker0 type bridge",
            "address add 192.168.99.1/24 dev docker0",
            "link set docker0 up",
        )
    ana = room.start("Ana", "host", **host.options)
    assert ana.wait("listening")["addresses"] == ["10.77.0.1", "192.168.99.1"]
    room.start("Ben", "join", **guest.options).wait("lobby", players=["Ana", "Ben"])


@pytest.mark.slow
def test_several_tables_are_listed_a_dead_one_is_not_and_a_name_chooses(room, lan):
    computer, guest = lan.computer(), lan.computer()
    hosts = [
        room.start(name, "host", "--table", title, **computer.options)
        for name, title in zip(NAMES, ("end.", "a..b", "Dead"), strict=False)
    ]
    ports = [host.wait("listening")["port"] for host in hosts]
    assert len(set(ports)) == 3
    hosts[2].kill()
    for name, title in (("Emi", "END."), ("Femi", "a..b")):
        room.start(name, "join", title, **guest.options).wait("lobby")
    listing = room.start("Dev", "join", **guest.options)
    assert [(table["name"], table["seats"]) for table in listing.wait("tables")["tables"]] == [
        ("a..b", 2),
        ("end.", 2),
    ]
    assert listing.exit_code() == 1


@pytest.mark.slow
def test_with_multicast_blocked_join_says_to_type_the_address_and_that_works(room, lan):
    host, guest = lan.computer(), lan.computer()
    host.drop_incoming("udp dport 5353")
    guest.drop_incoming("udp sport 5353")
    room.start("Ana", "host", **host.options).wait("listening")
    lost = room.start("Ben", "join", **guest.options)
    assert lost.wait("tables")["tables"] == []
    assert "address" in lost.wait("error")["message"] and lost.exit_code() == 1
    room.start("Ben", "join", host.address, **guest.options).wait("lobby")


@pytest.mark.slow
def test_doctor_tells_a_table_that_answers_from_one_behind_a_firewall(room, lan):
    open_host, walled, guest = lan.computer(), lan.computer(), lan.computer()
    walled.drop_incoming("tcp dport 7585")
    for name, computer in (("Ana", open_host), ("Ben", walled)):
        room.start(name, "host", **computer.options).wait("lobby")
    said = run(room.folder, "doctor", **guest.options).stdout
    assert "10.77.0.3/24 on wlan0: used" in said and "Multicast: works" in said
    assert "Ana's table (1 seated, 10.77.0.1:7585) answers." in said
    assert "Ben's table is announced, but: 10.77.0.2:7585 does not answer" in said
    assert all(cure in said for cure in ("Private", "hotspot", "VPN"))
    assert "Local Network" not in said


def test_with_port_5353_held_a_host_goes_on_without_discovery(room, lan):
    computer = lan.computer()
    hold = "import socket, sys; s = socket.socket(2, 2); s.bind(('', 5353));"
    hold += 'print(\'{"event": "held"}\', flush=True); sys.stdin.read()'
    room.start("Holder", command=[sys.executable, "-c", hold], **computer.options).wait("held")
    ana = room.start("Ana", "host", **computer.options)
    assert "address" in ana.wait("error", code="no-discovery")["message"]
    room.start("Ben", "join", computer.address, **lan.computer().options).wait("lobby")


@pytest.mark.slow
def test_with_no_network_at_all_practice_plays_and_join_says_why_it_finds_nothing(room, lan):
    computer = lan.computer()
    computer.ip("address flush dev wlan0", "link set lo down", "address flush dev lo")
    guest = room.start("Ben", "join", **computer.options)
    finish(room.start("Ana", "practice", "--bot-delay", 0, **computer.options))
    assert "no network" in guest.wait("error")["message"]
