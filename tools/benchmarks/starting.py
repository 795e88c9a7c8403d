"""How long a player waits for the program to start, to be seated, and to be reconnected."""

import statistics
import subprocess
import time

from tests.net.namespaces import Lan
from tests.processes import Room, environment
from tools.benchmarks.rig import Rig

RUNS = 11
LIBRARIES = "import asyncio, ssl, cryptography.x509, msgpack, nacl.bindings, prompt_toolkit, spake2, zeroconf.asyncio"


def _to_exit(folder, command):
    began = time.perf_counter()
    subprocess.run(command, env=environment(folder), check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def _to_line(folder, command, word, **env):
    with Rig(folder) as rig:
        began = time.perf_counter()
        child = rig.start(command, **env)
        return rig.until(lambda: child.find(word))[0] - began


def start_up(folder, program):
    from tests.screen.terminal import Terminal

    def to_screen():
        began = time.perf_counter()
        terminal = Terminal(folder, "host", "--port", 0, command=program.command)
        while b"finds nothing" not in terminal.output:
            terminal.read(5)
        took = time.perf_counter() - began
        terminal.close()
        return took

    runs = [
        (
            _to_line(
                folder,
                [*program.python, "-c", f"{LIBRARIES}; print('done', flush=True); input()"],
                b"done",
            ),
            _to_line(folder, [*program.command, "host", "--json", "--port", "0"], b"listening"),
            to_screen(),
            _to_exit(folder, [*program.command, "--help"]),
        )
        for _ in range(RUNS)
    ]
    libraries, *ours = (statistics.median(column) for column in zip(*runs, strict=True))
    print(f"starting Python and importing the libraries: {1000 * libraries:.0f} ms")
    for name, took in zip(
        ("host --json, listening", "host, lobby on the full screen", "--help"), ours, strict=True
    ):
        print(f"{name}: {1000 * took:.0f} ms, {took / libraries:.2f} times that")


def joining(folder, program):
    from tests.screen.terminal import Terminal

    lan = Lan()
    with Rig(folder) as rig:
        host, guest = lan.computer(), lan.computer()
        ana = rig.start(
            [*host.prefix, *program.command, "host", "--json", "--name", "Ana"],
            SKULL_P2P_INTERFACE="",
        )
        rig.until(lambda: ana.event("lobby"))
        rig.rest(2)
        command = [*guest.prefix, *program.command, "join", "--json", "--name", "Ben"]
        took = {
            "--json": [
                _to_line(folder, command, b"lobby", SKULL_P2P_INTERFACE="") for _ in range(RUNS)
            ],
            "full screen": [],
        }
        for _ in range(RUNS):
            began = time.perf_counter()
            terminal = Terminal(
                folder, "join", "--name", "Ben", command=program.command, **guest.options
            )
            while b"(you)" not in terminal.output:
                terminal.read(5)
            took["full screen"].append(time.perf_counter() - began)
            terminal.close()
    lan.close()
    for name, each in took.items():
        print(
            f"join to seated across a bridge, {name}: median {statistics.median(each):.2f} s, worst {max(each):.2f} s"
        )


def reconnecting(folder, program):
    lan, room = Lan(), Room(folder)
    players = []
    for name in ("Ana", "Ben", "Chloé"):
        args = ["join"] if players else ["host", "--players", 3]
        players.append(room.start(name, *args, command=program.command, **lan.computer().options))
        players[-1].wait("lobby")
    players[2].wait_for_links(2)
    noticed, mended = [], []
    for count, seconds in enumerate((5.1, 7.4, 9.7, 12.2, 30), 1):
        began = time.perf_counter()
        lan.computers[2].drop_incoming()
        for computer in lan.computers[:2]:
            computer.drop_incoming("ip saddr 10.77.0.3")
        players[0].wait("away", count, seat=3)
        noticed.append(time.perf_counter() - began)
        time.sleep(seconds - noticed[-1])
        began = time.perf_counter()
        for computer in lan.computers:
            computer.clear_rules()
        # The last of the five comes back with a new address.
        if seconds == 30:
            lan.computers[2].ip("address flush dev wlan0", "address add 10.77.0.99/24 dev wlan0")
        players[0].wait("back", count, seat=3)
        mended.append(time.perf_counter() - began)
        players[2].wait_for_links(2)
    room.close()
    lan.close()
    print(
        f"five partitions: noticed after at most {max(noticed):.1f} s, mended after at most {max(mended):.1f} s"
    )
