"""asyncio's clock and timers, with one thread for the disk."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from skull_p2p.errors import SkullError

T = TypeVar("T")


class ThreadedLoop:
    """The effect runner's loop in the real program."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Callable[[Any], None]]] = SimpleQueue()
        threading.Thread(target=self._work_for_ever, daemon=True).start()

    def time(self) -> float:
        return self._loop.time()

    def wall_time(self) -> float:
        return time.time()

    def call_at(self, when: float, callback: Callable[[], None]) -> asyncio.TimerHandle:
        return self._loop.call_at(when, callback)

    def work(self, job: Callable[[], T], done: Callable[[T | SkullError], None]) -> None:
        self._jobs.put((job, done))

    async def finish_work(self) -> None:
        finished = asyncio.Event()
        self.work(lambda: None, lambda _: finished.set())
        await finished.wait()

    def _work_for_ever(self) -> None:
        with suppress(RuntimeError):  # the loop has closed
            while True:
                self._do(*self._jobs.get())

    def _do(self, job: Callable[[], Any], done: Callable[[Any], None]) -> None:
        try:
            result = job()
        except SkullError as error:
            result = error
        except Exception as fault:  # noqa: BLE001 - it is raised again where the program sees it
            result, done = fault, _raise
        self._loop.call_soon_threadsafe(done, result)


def _raise(fault: Exception) -> None:
    raise fault
