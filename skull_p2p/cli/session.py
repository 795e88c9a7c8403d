"""Wires one peer to the clock, the disk, the network and a front end, and carries out its effects."""

import asyncio
import gc
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from ipaddress import IPv4Address
from random import Random
from typing import TYPE_CHECKING

from skull_p2p.bots.bot import Bot
from skull_p2p.cli.context import Context
from skull_p2p.console.front import Front
from skull_p2p.errors import SkullError
from skull_p2p.net.addresses import Endpoint
from skull_p2p.peer import effects as fx
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Command
from skull_p2p.peer.entry import Entry
from skull_p2p.peer.peer import Options, Peer
from skull_p2p.rules.events import Over
from skull_p2p.store.journal import Journal

if TYPE_CHECKING:
    from skull_p2p.cli.online import Online

RANDOM = secrets.SystemRandom()
TEACHER = "teacher"

log = logging.getLogger(__name__)


def make_bot(level: str, rng: Random) -> Bot:
    from skull_p2p.bots import levels, teacher

    return (
        teacher.Teacher(levels.make_bot("easy", rng))
        if level == TEACHER
        else levels.make_bot(level, rng)
    )


def make_front(context: Context, tutorial: bool, on_hide: Callable[[bool], None]) -> Front:
    args, watching = context.args, context.args.command == "watch"
    if args.json:
        from skull_p2p.console.stream import JsonFront

        return JsonFront(context.keyboard, watching, hidden=False, on_hide=on_hide)
    if args.plain:
        from skull_p2p.console.plain import PlainFront

        return PlainFront(context.keyboard, watching, tutorial, hidden=False, on_hide=on_hide)
    from skull_p2p.console.screen.game import GameScreen

    return GameScreen(args.ascii, tutorial, hidden=False, on_hide=on_hide)


class Session:
    def __init__(
        self,
        context: Context,
        entry: Entry,
        host: bytes,
        password: str = "",
        tutorial: bool = False,
    ) -> None:
        self.context = context
        self._loop = asyncio.get_running_loop()
        options = Options(
            RANDOM, make_bot, time.time_ns() // 1_000_000, password, not context.args.no_direct
        )
        self.peer = Peer(entry, host, options, self.now)
        self.front = make_front(context, tutorial, lambda _: self._remember_hiding())
        self.online: Online | None = None
        self.journal: Journal | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._finished: asyncio.Future[SkullError | None] = self._loop.create_future()
        self._cheating_proved = False

    @property
    def now(self) -> float:
        return self._loop.time()

    async def play(self) -> int:
        """Run until the player goes. Gives the exit code, or raises what ended it."""
        self.context.on_stop = lambda: self.front.interrupt(self._command)
        # What is loaded by now stays for good, and need not slow each garbage collection.
        gc.freeze()
        front = asyncio.create_task(self.front.run(self._command))
        front.add_done_callback(self._front_ended)
        try:
            error = await self._finished
        finally:
            front.cancel()
            await asyncio.wait([front])
            await self.close()
        if error:
            raise error
        if self.journal and self.journal.stored.resumable:
            self.front.part("Your seat is kept. To come back: skull-p2p resume")
        elif (game := self.peer.evening.running) and game.seat:
            self.front.part("You have left the game.")
        return int(self._cheating_proved)

    async def close(self) -> None:
        self.stop(None)
        if self._timer:
            self._timer.cancel()
        if self.online:
            await self.online.close()
        if self.journal:
            self.journal.close()

    def stop(self, error: SkullError | None) -> None:
        if not self._finished.done():
            self._finished.set_result(error)

    def run(self, effects: list[fx.Effect]) -> None:
        """Carry out `effects` in order. After a failure nothing more is done, so nothing unsaved is sent."""
        try:
            for effect in effects:
                if not self._finished.done():
                    self._do(effect)
        except SkullError as error:
            self.stop(error)
        deadline = self.peer.deadline
        if not self._finished.done() and (not self._timer or deadline < self._timer.when()):
            if self._timer:
                self._timer.cancel()
            self._timer = self._loop.call_at(deadline, self._tick)

    def _tick(self) -> None:
        self._timer = None
        self.run(self.peer.tick(self.now))

    def _command(self, command: Command) -> None:
        self.run(self.peer.command(command, self.now))

    def _remember_hiding(self) -> None:
        """So that `resume` does not show the hand to the neighbours."""
        if self.journal and self.journal.stored.note.hidden != self.front.view.hidden:
            self.journal.stored.note.hidden = self.front.view.hidden
            self.journal.save_note()

    def _front_ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()) and not self._finished.done():
            self._finished.set_exception(error)

    def _do(self, effect: fx.Effect) -> None:
        journal, online = self.journal, self.online
        match effect:
            case fx.Send(to, data) if online:
                online.switchboard.send(to, data)
            case fx.Show(notice):
                self._show(notice)
            case fx.Append(data) if journal:
                journal.append(data)
            case fx.Flush() if journal:
                journal.flush()
            case fx.Close(key) if online:
                online.switchboard.hang_up(key)
            case fx.Learn(contact) if online:
                online.learn(
                    contact.key,
                    [Endpoint(str(IPv4Address(each)), contact.port) for each in contact.addresses],
                )
            case fx.OpenGame(roster, seat, saved):
                if journal:
                    journal.close()
                    # A game's logs point at each other, so only the collector frees the one before last.
                    gc.collect()
                self.journal = Journal.create(
                    self.context.home, roster, seat, saved, online.contacts() if online else None
                )
                self._remember_hiding()
            case fx.ForgetSecrets() if journal:
                journal.forget_secrets()
            case fx.DiscardGame() if journal:
                journal.discard()
                self.journal = None
            case fx.Exit(error):
                self.stop(error)

    def _show(self, notice: nt.Notice) -> None:
        # Only the kind of a notice is logged: a prompt holds the hand, and a loss its face.
        log.debug(
            "%s %s", type(notice).__name__, notice.code if isinstance(notice, nt.Problem) else ""
        )
        if isinstance(notice, nt.Started) and self.journal:
            notice = replace(notice, transcript=str(self.journal.stored.transcript))
        self.front.notify(notice)
        if isinstance(notice, nt.Started | nt.InLobby) and self.online:
            self.online.check_soon()
        if isinstance(notice, Over | nt.Cheat) and self.journal:
            note = self.journal.stored.note
            self._cheating_proved |= isinstance(notice, nt.Cheat)
            note.outcome = (
                f"{note.players[notice.winner - 1]} won"
                if isinstance(notice, Over)
                else f"{notice.name} cheated"
            )
            self.journal.save_note()
