"""Real processes under one selector, so that the measuring costs the two cores as little as it can."""

import json
import os
import selectors
import statistics
import subprocess
import time
from pathlib import Path
from types import MappingProxyType

from tests.processes import PATIENCE, environment
from tests.scribe import NAMES


class Loopback:
    """This machine, where a computer of a LAN could stand."""

    address = "127.0.0.1"
    options = MappingProxyType({})


class Child:
    """One process, and the lines that it has printed."""

    def __init__(self, command, home, **env):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        self.process = subprocess.Popen([*map(str, command)], env=environment(home, **env), **pipes)
        self.lines = []  # (when it was read, the line)
        self._pending = b""

    def read(self):
        data, now = os.read(self.process.stdout.fileno(), 65536), time.perf_counter()
        assert data, f"a process ended: {self.lines[-3:]}"
        *lines, self._pending = (self._pending + data).split(b"\n")
        self.lines += [(now, line) for line in lines]

    def type(self, line):
        self.process.stdin.write(line.encode() + b"\n")

    def find(self, word):
        return next(((when, line) for when, line in self.lines if word in line), None)

    def event(self, kind):
        found = self.find(f'"event": "{kind}"'.encode())
        return found and json.loads(found[1])

    def status(self, field):
        """A number from /proc, such as VmRSS in kB."""
        lines = Path(f"/proc/{self.process.pid}/status").read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(f"{field}:"))


class Rig:
    """Starts processes, reads them all, and ends them afterwards."""

    def __init__(self, folder):
        self.folder = folder
        self.children = []
        self._selector = selectors.DefaultSelector()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for child in self.children:
            child.process.kill()
            child.process.wait()

    def start(self, command, prefix=(), **env):
        child = Child([*prefix, *command], self.folder / f"home{len(self.children)}", **env)
        self.children.append(child)
        self._selector.register(child.process.stdout, selectors.EVENT_READ, child)
        return child

    def until(self, condition):
        while not (result := condition()):
            ready = self._selector.select(PATIENCE)
            assert ready, [child.lines[-2:] for child in self.children]
            for key, _ in ready:
                key.data.read()
        return result

    def rest(self, seconds):
        end = time.perf_counter() + seconds
        while (left := end - time.perf_counter()) > 0:
            for key, _ in self._selector.select(left):
                key.data.read()

    def time(self, child, line, word):
        """Milliseconds from typing `line` until the last process prints `word`."""
        self.rest(0.02)
        for each in self.children:
            each.lines = [entry for entry in each.lines if word not in entry[1]]
        began = time.perf_counter()
        child.type(line)
        self.until(lambda: all(each.find(word) for each in self.children))
        return 1000 * (max(each.find(word)[0] for each in self.children) - began)

    def table(self, program, seats, computers=None):
        """A started game, on loopback unless each seat is given a computer."""
        computers = computers or [Loopback] * seats
        hosting = ["host", "--json", "--name", "Ana", "--port", 0, "--players", seats]
        host = self.start([*program.command, *hosting], **computers[0].options)
        self.port = self.until(lambda: host.event("listening"))["port"]
        for name, computer in zip(NAMES[1:seats], computers[1:], strict=True):
            joining = ["join", f"{computers[0].address}:{self.port}", "--json", "--name", name]
            guest = self.start([*program.command, *joining], **computer.options)
            self.until(lambda guest=guest: guest.event("lobby"))
        self.until(lambda: all(child.event("prompt") for child in self.children))
        self.rest(3)

    def next_prompt(self):
        """The first seat with an unanswered prompt, and its moves; None once everyone has the result."""
        self.until(
            lambda: (
                any(c.event("prompt") for c in self.children)
                or all(c.event("over") for c in self.children)
            )
        )
        for child in self.children:
            if prompt := child.event("prompt"):
                child.lines = []
                return child, prompt["moves"]
        return None

    def rematch(self):
        for child in self.children:
            child.lines = []
            child.type("rematch")
        self.until(lambda: all(child.event("prompt") for child in self.children))


def spread(samples):
    ordered = sorted(samples)
    p99 = ordered[int(0.99 * (len(ordered) - 1))]
    return f"median {statistics.median(ordered):.2f} ms, p99 {p99:.2f} ms, n={len(ordered)}"
