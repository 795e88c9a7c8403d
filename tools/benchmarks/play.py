"""What a move, an opening and an evening cost."""

import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from skull_p2p.crypto import hand_proof
from tests.scribe import Scribe
from tools.benchmarks import floor
from tools.benchmarks.rig import Loopback, Rig, spread

BIDS = 400


def floor_rig(rig, seats, computers=None):
    computers = computers or [Loopback] * seats
    command = [sys.executable, floor.__file__, rig.folder, computers[0].address]
    relay = rig.start(command, **computers[0].options)
    port = int(rig.until(lambda: relay.lines)[0][1])
    for computer in computers[1:]:
        player = rig.start([*command, port], **computer.options)
        rig.until(lambda player=player: player.lines)


def bare_proofs():
    """Milliseconds to make, and to check, one four-disc proof."""
    making, checking = [], []
    for seed in range(40):
        game = Scribe(seed).automatic()
        began = time.perf_counter()
        deal = game.secrets[1].deal(game.log)[1]
        made = time.perf_counter()
        assert hand_proof.is_in_group(deal) and hand_proof.verify(
            game.log.context(1), deal, hand_proof.FIRST_SUM
        )
        making.append(made - began)
        checking.append(time.perf_counter() - made)
    return 1000 * statistics.median(making), 1000 * statistics.median(checking)


def bytes_sent(rig):
    """TCP payload sent so far by the table's processes."""
    sockets = subprocess.run(
        ["ss", "-tinpHO"], capture_output=True, text=True, check=True
    ).stdout.splitlines()
    ours = [
        line
        for line in sockets
        if any(f"pid={child.process.pid}," in line for child in rig.children)
    ]
    return sum(int(count) for line in ours for count in re.findall(r"bytes_sent:(\d+)", line))


def moves(folder, program, seats):
    """Each bid at the real table is followed by one at the floor's, so both meet the same machine."""
    bids, floors, openings, traffic = [], [], [], []
    with Rig(folder) as rig, Rig(folder) as bare:
        rig.table(program, seats)
        floor_rig(bare, seats)
        placed = 0
        while len(bids) < BIDS:
            if not (asked := rig.next_prompt()):
                rig.rematch()
                continue
            child, offered = asked
            bid = next((move for move in offered if move.startswith("bid")), None)
            if offered == ["place flower", "place skull"]:
                placed += 1
                if placed % seats:
                    child.type("place flower")
                else:
                    rig.rest(seats**2 / 300)  # for the earlier discs to be checked
                    openings.append(rig.time(child, "place flower", b'"placed"'))
            elif bid and len(offered) > 2:
                weighed = len(bids) % 20 == 0
                before = bytes_sent(rig) if weighed else 0
                bids.append(rig.time(child, bid, b'"event": "bid"'))
                traffic += [bytes_sent(rig) - before] if weighed else []
                floors.append(bare.time(bare.children[rig.children.index(child)], "bid", b"bid"))
            else:
                child.type(offered[-1] if "pass" in offered else offered[0])
    making, checking = bare_proofs()
    ratio = statistics.median(bids) / statistics.median(floors)
    print(f"{seats} seats, the floor: {spread(floors)}")
    print(
        f"{seats} seats, a bid: {spread(bids)}; {ratio:.2f} times the floor; {min(traffic)} bytes on all links"
    )
    work = making + (seats - 1) * checking
    print(
        f"{seats} seats, an opening's last disc: {spread(openings)}; {statistics.median(openings) / work:.2f} times"
        f" its bare proof work ({making:.2f} ms to make, and {checking:.2f} ms for each of {seats - 1} checks)"
    )


def cpu_seconds(child):
    tasks = Path(f"/proc/{child.process.pid}/task").glob("*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def waiting(folder, program):
    with Rig(folder) as rig:
        rig.table(program, 6)
        before = [cpu_seconds(child) for child in rig.children]
        rig.rest(20)
        busiest = max(
            cpu_seconds(child) - start for child, start in zip(rig.children, before, strict=True)
        )
        memory = max(child.status("VmRSS") for child in rig.children)
        print(
            f"six seats waiting for 20 s: at most {5 * busiest:.2f}% of a core and {memory / 1024:.1f} MB each"
        )


def rematches(folder, program):
    with Rig(folder) as rig:
        rig.table(program, 3)
        memory = {}
        for game in range(1, 52):
            while asked := rig.next_prompt():
                child, offered = asked
                child.type(next(move for move in ("pass", "bid 2", offered[0]) if move in offered))
            memory[game] = max(child.status("VmRSS") for child in rig.children) / 1024
            rig.rematch()
        print(
            "memory after game "
            + ", ".join(f"{game}: {memory[game]:.1f} MB" for game in (1, 11, 31, 51))
        )
