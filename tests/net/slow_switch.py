"""An Ethernet switch between tap devices that holds every frame for the same time.

`slow_switch.py SECONDS` answers each line of its input with one line, and ends with its input:

    plug NUMBER   makes the tap device `portNUMBER`, for the address that ends in that byte
    lateness      how many seconds late each frame left, since this was last asked
"""

import fcntl
import os
import select
import struct
import sys
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple

TUNSETIFF = 0x400454CA
IFF_TAP = 0x0002
IFF_NO_PI = 0x1000
MAX_FRAME = 2048


class Held(NamedTuple):
    """A frame on its way."""

    due: float
    source: int
    frame: bytes


class Switch:
    """With one delay for all, frames fall due in the order in which they came."""

    def __init__(self, delay):
        self._delay = delay
        self._taps = {}
        self._held = deque()
        self._lateness = deque(maxlen=100_000)

    def run(self):
        while True:
            # `select` keeps time in microseconds, where `poll` and `epoll` round up to milliseconds.
            ready, _, _ = select.select(
                [sys.stdin, *self._taps.values()], [], [], self._time_left()
            )
            now = time.monotonic()
            for source in ready:
                if source is not sys.stdin:
                    self._held.append(Held(now + self._delay, source, os.read(source, MAX_FRAME)))
            while self._time_left() == 0:
                self._deliver(self._held.popleft())
            if sys.stdin in ready:
                words = sys.stdin.readline().split()
                if not words:
                    return
                self._answer(words)

    def _time_left(self):
        if not self._held:
            return None
        return max(0, self._held[0].due - time.monotonic())

    def _deliver(self, held):
        self._lateness.append(time.monotonic() - held.due)
        destination = held.frame[:6]
        is_multicast = destination[0] & 1
        for number, tap in self._taps.items():
            if tap == held.source:
                continue
            if is_multicast or number == destination[-1]:
                # A device that is down refuses the frame, which is then lost.
                with suppress(OSError):
                    os.write(tap, held.frame)

    def _answer(self, words):
        match words:
            case ["plug", number]:
                self._taps[int(number)] = open_tap(f"port{number}")
                print("plugged", flush=True)
            case ["lateness"]:
                print(*self._lateness, flush=True)
                self._lateness.clear()
            case _:
                raise ValueError(f"no such request: {words}")


def open_tap(name):
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TAP | IFF_NO_PI))
    return tap


if __name__ == "__main__":
    # A real network does not wait for a core. Where this is not allowed, the lateness shows it.
    with suppress(PermissionError):
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
    Switch(float(sys.argv[1])).run()
