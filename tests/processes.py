"""Real `skull-p2p --json` processes, and ways to wait for what they say."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "skull_p2p"]
SEEDED = [sys.executable, "-m", "tests.seeded"]
PATIENCE = 60
# An installed program has its bytecode, so these processes may keep theirs.
_NOT_INHERITED = ("SKULL_P2P", "NO_COLOR", "PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
GAME_EVENTS = {
    "round",
    "placed",
    "bid",
    "passed",
    "challenger",
    "flipped",
    "scored",
    "lost",
    "eliminated",
    "dropped",
    "void",
    "over",
}


def environment(home, **more):
    """No test may reach a real network, so the interface is loopback unless a namespace says otherwise."""
    inherited = {
        key: value for key, value in os.environ.items() if not key.startswith(_NOT_INHERITED)
    }
    ours = {
        "SKULL_P2P_HOME": str(home),
        "SKULL_P2P_INTERFACE": "127.0.0.1",
        "PYTHONPATH": str(ROOT),
        "PYTHONUTF8": "1",
    }
    return inherited | ours | more


def run(home, *args, stdin="", prefix=(), command=COMMAND, **env):
    command = [*prefix, *command, *map(str, args)]
    done = subprocess.run(
        command,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(home, **env),
        timeout=PATIENCE,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert "a fault of its own" not in done.stderr
    return done


def eventually(holds):
    """Whether `holds()` comes true, for what no event announces."""
    deadline = time.monotonic() + PATIENCE
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def modest(moves, rng):
    """Mostly flowers and low bids, so that a game ends in a few rounds."""
    likely = [move for move in moves if move in ("place flower", "pass")] + [
        m for m in moves if m.startswith("bid")
    ][:1]
    return rng.choice(likely if likely and rng.random() < 0.8 else moves)


class Player:
    def __init__(self, home, *args, prefix=(), command=COMMAND, **env):
        self.home = home
        self.log = Path(home) / f"debug-{id(self)}.log"
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self.process = subprocess.Popen(
            [*prefix, *command, *map(str, args), "--json", "--debug-log", str(self.log)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env=environment(home, **env),
        )
        self.events = []
        self.prompt = None
        self._policy = None
        self._ended = False
        self._news = threading.Condition()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def seat(self):
        return self.wait("started")["seat"]

    @property
    def story(self):
        """The public events of the latest game."""
        start = max(index for index, event in enumerate(self.events) if event["event"] == "started")
        events = [event for event in self.events[start:] if event["event"] in GAME_EVENTS]
        return [{"event": "lost", "seat": e["seat"]} if e["event"] == "lost" else e for e in events]

    def all(self, kind, **fields):
        return [
            e
            for e in list(self.events)
            if e["event"] == kind and all(e.get(k) == v for k, v in fields.items())
        ]

    def wait(self, kind, count=1, **fields):
        """The `count`th event of this kind with these fields, once it has come."""
        with self._news:
            self._news.wait_for(
                lambda: self._ended or len(self.all(kind, **fields)) >= count, PATIENCE
            )
        found = self.all(kind, **fields)
        assert len(found) >= count, f"no {kind} {fields}: {self.events[-8:]}\n{self._end_of_log()}"
        return found[count - 1]

    def wait_for(self, fits, after=None, count=1):
        """The first event that `fits`; with `after`, since the `count`th event of that kind."""
        mark = after and self.wait(after, count)

        def found():
            events = list(self.events)
            start = next((index for index, event in enumerate(events) if event is mark), 0)
            return next(filter(fits, events[start:]), None)

        with self._news:
            assert self._news.wait_for(found, PATIENCE), self.events[-8:]
        return found()

    def wait_for_prompt(self):
        with self._news:
            assert self._news.wait_for(lambda: self.prompt, PATIENCE)
            return self.prompt

    def wait_for_links(self, count=0, exactly=None):
        """Until `links` reports direct links to `count` people, or to `exactly` these seats."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            asked = len(self.all("info"))
            self.type("links")
            seats = self.wait("info", asked + 1)["seats"]
            if len(seats) >= count and exactly in (None, seats):
                return
            time.sleep(0.02)
        raise AssertionError("the direct links never came up")

    def type(self, line):
        try:
            self.process.stdin.write(line + "\n")
            self.process.stdin.flush()
        except (OSError, ValueError):
            assert self.process.wait(PATIENCE) is not None

    def answer(self, move):
        with self._news:
            self.prompt = None
            self.type(move)

    def autoplay(self, until_round=None, seed=0, choose=modest):
        """Answer every prompt; with `until_round`, stop at that round's opening."""
        rng = Random(seed)

        def policy():
            if self.prompt and not (until_round and self.all("round", round=until_round)):
                self.answer(choose(self.prompt["moves"], rng))

        with self._news:
            self._policy = policy
            policy()
        return self

    def stop_playing(self):
        with self._news:
            self._policy = None

    def kill(self):
        self.process.kill()
        self.exit_code()

    def end_input(self):
        self.process.stdin.close()
        return self.exit_code()

    def exit_code(self):
        code = self.process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return code

    def close(self):
        self.kill()
        errors = self.process.stderr.read()
        for stream in (self.process.stdin, self.process.stdout, self.process.stderr):
            with suppress(OSError):
                stream.close()
        assert "Traceback" not in errors, errors
        assert not self.all("error", code="internal"), self._end_of_log()

    def _end_of_log(self):
        return self.log.read_text("utf-8")[-3000:] if self.log.exists() else "It wrote no log."

    def _read(self):
        for line in self.process.stdout:
            if not line.endswith("\n"):
                break
            event = json.loads(line)
            with self._news:
                self.events.append(event)
                if event["event"] in ("prompt", "cancelled"):
                    self.prompt = event if event["event"] == "prompt" else None
                    if self._policy:
                        self._policy()
                self._news.notify_all()
        with self._news:
            self._ended = True
            self._news.notify_all()


class Room:
    """Starts players, each with a data folder named after them, and ends them all afterwards."""

    def __init__(self, folder):
        self.folder = folder
        self.players = []

    def start(self, name, *args, home=None, **options):
        self.players.append(Player(home or self.folder / name, *args, "--name", name, **options))
        return self.players[-1]

    def host(self, *flags, announce=False, **options):
        flags += () if announce else ("--no-announce",)
        host = self.start("Ana", "host", "--port", 0, "--bot-delay", 0, *flags, **options)
        self.port = host.wait("listening")["port"]
        return host

    def join(self, name, *flags, verb="join", **options):
        return self.start(name, verb, f"127.0.0.1:{self.port}", *flags, **options)

    def table(self, *flags, guests=("Ben", "Chloé"), bots=0, guest_flags=(), **options):
        """A started game, with seats in this order and everyone asked for a disc."""
        players = [
            self.host("--players", 1 + len(guests) + bots, "--bots", bots, *flags, **options)
        ]
        for name in guests:
            players.append(self.join(name, *guest_flags, **options))
            players[-1].wait("lobby")
        for player in players:
            player.wait("prompt")
        return players

    def close(self):
        for player in self.players:
            player.process.kill()
        for player in self.players:
            player.close()


def finish(*players, game=1):
    """Play to the end, and check that everyone was told the same game."""
    for seed, player in enumerate(players):
        player.autoplay(seed=seed)
    results = [player.wait("over", game) for player in players]
    assert all(player.story == players[0].story for player in players)
    return results[0]
