"""The tables. Each is judged only by what the other players see, so any client can be tried."""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.processes import Room, eventually, finish, run

MODIFIED = [sys.executable, "-m", "tools.conformance.modified"]
_THEIR_SEAT = 2
_TO_STOP = 3.0  # how long a client is watched for a move after a cheat


class Table(Room):
    """Ana hosts, and the client under test has seat 2."""

    def __init__(self, folder, command):
        super().__init__(folder)
        self._command = command
        self._client = None

    def seat_the_client(self, *flags, **options):
        ana = self.host(*flags, **options)
        self.start_the_client()
        ana.wait_for(lambda event: len(event.get("players", ())) == _THEIR_SEAT)
        return ana

    def start_the_client(self):
        command = [word.replace("{address}", f"127.0.0.1:{self.port}") for word in self._command]
        self._client = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        )

    def with_others(self, *names, **options):
        ana = self.seat_the_client("--players", 2 + len(names))
        return ana, *(self.join(name, **options) for name in names)

    def close(self):
        if self._client:
            self._client.terminate()
            self._client.wait()
        super().close()


def ends_fair_with_their_signature(ana, *others):
    finish(ana, *others)
    copies = ana.wait_for(lambda event: event["event"] == "copies")
    others = [*copies["differ"], *copies["unheard"]]
    assert not others, "it neither countersigned nor holds the same records"
    audit = json.loads(run(ana.home, "audit", "--json").stdout)
    assert audit["verdict"] == "fair" and not audit["late_evidence"], audit["reason"]


def game(table):
    """it plays a whole game, and agrees on the result"""
    ends_fair_with_their_signature(*table.with_others("Ben"))


def leave(table):
    """it votes to go on when someone leaves"""
    ana, ben, chloe = table.with_others("Ben", "Chloé")
    chloe.wait("prompt")
    chloe.type("leave")
    ana.wait("dropped", seat=chloe.seat)
    ends_fair_with_their_signature(ana, ben)


def drop(table):
    """it agrees to drop someone who has crashed, and plays on"""
    ana, ben, chloe = table.with_others("Ben", "Chloé")
    chloe.wait("prompt")
    chloe.kill()
    for player in (ana, ben):
        player.wait("away", seat=chloe.seat)
        player.type(f"drop {chloe.seat}")
    ana.wait("dropped", seat=chloe.seat)
    ends_fair_with_their_signature(ana, ben)


def broken_toss(table):
    """it asks for a seat again when a toss breaks off"""
    ana, _ = table.with_others("Ben", command=MODIFIED, SKULL_P2P_FAULT="toss")
    ana.wait("error", code="toss-broken")
    ana.type("bot")
    ends_fair_with_their_signature(ana)


def cheat(table):
    """it stops at a false hand proof, and passes the evidence on"""
    trace = table.folder / "trace"
    flags = "--players", 3, "--trace", trace
    mal = table.seat_the_client(*flags, command=MODIFIED, SKULL_P2P_FAULT="proof")
    mal.type("bot")
    mal.autoplay().wait("prompt")

    def has_sent_the_evidence():
        lines = run(mal.home, "inspect", "--json", trace).stdout.splitlines()
        fields = [part["fields"] for part in map(json.loads, lines) if part["way"] == "in"]
        return any(each.get("seat") == 1 for each in fields)

    # It may stop before its own first disc is down, or after, so only the evidence can be waited for.
    assert eventually(has_sent_the_evidence), "it did not send the evidence to every link"
    time.sleep(_TO_STOP)
    moves = [*mal.all("bid", seat=2), *mal.all("passed", seat=2), *mal.all("placed", seat=2)[1:]]
    assert not moves, f"it played on: {moves[0]}"


def knock(table):
    """it waits at the door until the host lets it in"""
    ana = table.host("--door", "ask", "--bots", 1, "--players", 3)
    table.start_the_client()
    ana.type(f"admit {ana.wait('knock')['name']}")
    ends_fair_with_their_signature(ana)


def hand_over(table):
    """it takes over when the host crashes, with the table as it was"""
    ana = table.seat_the_client("--min-bid", "own-stack")
    ben = table.join("Ben")
    before = ben.wait("lobby")
    ana.kill()
    after = ben.wait_for(lambda event: event["event"] == "lobby", after="lobby-moved")
    assert after["players"] == before["players"][1:], "it does not host, or has lost a seat"
    assert after["rules"] == before["rules"], "it has changed the rules"


_ALL = game, leave, drop, broken_toss, cheat, knock, hand_over
TABLES = {each.__name__.replace("_", "-"): each for each in _ALL}


def failure_at(name, command):
    """Why the client failed at that table, or None."""
    with tempfile.TemporaryDirectory() as folder, closing(Table(Path(folder), command)) as table:
        try:
            TABLES[name](table)
        except (AssertionError, OSError) as error:
            return str(error).partition("\n")[0][:500] or "the players' stories differ"
    return None
