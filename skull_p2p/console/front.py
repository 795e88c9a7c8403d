"""What every front end does, and the half that the two line-by-line ones share."""

import asyncio
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from skull_p2p.console import answers
from skull_p2p.console.keyboard import Keyboard
from skull_p2p.console.parser import Ask, parse
from skull_p2p.console.sentences import describe
from skull_p2p.console.view import Line, View
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Command, Rejected, StepAway

Sender = Callable[[Command], None]


class Front(ABC):
    def __init__(self) -> None:
        self.view = View()

    @abstractmethod
    def notify(self, notice: nt.Notice) -> None: ...

    @abstractmethod
    async def run(self, send: Sender) -> None:
        """Take the player's input until cancelled."""

    def interrupt(self, send: Sender) -> None:
        """Ctrl-C, SIGTERM or a closed terminal."""
        send(StepAway())

    def part(self, message: str) -> None:
        """A last word, once the front end has stopped."""
        with suppress(OSError):  # the terminal has gone
            print(message, flush=True)

    def absorb(self, notice: nt.Notice, now: float) -> Line | None:
        self.view.apply(notice, now)
        if line := describe(notice, self.view):
            self.view.history.append(line)
        return line


class LineFront(Front):
    def __init__(self, keyboard: Keyboard, watching: bool) -> None:
        super().__init__()
        self._keyboard = keyboard
        self._watching = watching
        self._seated = asyncio.Event()
        self._interrupted = asyncio.Event()

    @abstractmethod
    def tell(self, notice: nt.Notice, line: Line | None) -> None: ...

    @abstractmethod
    def reply(self, topic: str, lines: list[str]) -> None: ...

    def notify(self, notice: nt.Notice) -> None:
        if isinstance(notice, nt.InLobby | nt.Started | nt.Tossing | nt.Cheat):
            self._seated.set()
        self.tell(notice, self.absorb(notice, time.monotonic()))

    def write(self, text: str) -> None:
        try:
            sys.stdout.write(text + "\n")
            sys.stdout.flush()
        except OSError:
            self._stop_reading()

    async def run(self, send: Sender) -> None:
        # Input waits until there is a table to give it to, so that a refusal is told before an empty input ends us.
        await self._seated.wait()
        while (line := await self._keyboard.line()) is not None:
            try:
                command = parse(line, self.view)
            except Rejected as error:
                self.tell(nt.Problem(error.code, str(error)), Line(str(error)))
                continue
            if isinstance(command, Ask):
                self.reply(command.topic, answers.answer(command, self.view, time.monotonic()))
            elif command:
                send(command)
            # A flood of lines must not starve the links.
            await asyncio.sleep(0)
        if self._watching:
            await self._interrupted.wait()
        send(StepAway())

    def interrupt(self, send: Sender) -> None:
        self._stop_reading()

    def _stop_reading(self) -> None:
        self._interrupted.set()
        self._seated.set()
        self._keyboard.end()
