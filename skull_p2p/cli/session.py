"""Wires one peer to the real clock, disk and network, and to a front end."""

import asyncio
import gc
import logging
import secrets
import time
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from skull_p2p.bots import levels, teacher
from skull_p2p.bots.bot import Bot
from skull_p2p.bots.memory import Past
from skull_p2p.cli.invocation import Invocation
from skull_p2p.console.fronts.front import Front
from skull_p2p.console.words.news import CALLED_OFF
from skull_p2p.peer import notices as nt
from skull_p2p.peer.lobby.application import Application
from skull_p2p.peer.peer import Options, Peer
from skull_p2p.peer.troubles import Trouble, TroubleError
from skull_p2p.rules.events import Over
from skull_p2p.runtime.loop import ThreadedLoop
from skull_p2p.runtime.offline import Offline
from skull_p2p.runtime.runner import Ending, Runner
from skull_p2p.store.files import GameFiles
from skull_p2p.store.games import ABANDONED
from skull_p2p.store.journal import Journal
from skull_p2p.wire.names import first_hand

if TYPE_CHECKING:
    from skull_p2p.runtime.online import Online

RANDOM = secrets.SystemRandom()
TEACHER = "teacher"

log = logging.getLogger(__name__)


def make_bot(level: str, rng: Random, past: Past) -> Bot:
    if level == TEACHER:
        return teacher.Teacher()
    return levels.make_bot(level, rng, past)


class Session:
    """One evening of one player. Use it with `async with`, so that it is always closed."""

    def __init__(
        self,
        invocation: Invocation,
        application: Application,
        *,
        online: bool,
        password: str = "",
        tutorial: bool = False,
        journal: Journal | None = None,
    ) -> None:
        self._invocation = invocation
        serial = time.time_ns() // 1_000_000
        direct, attended = not invocation.args.no_direct, not invocation.args.json
        options = Options(RANDOM, make_bot, serial, password, direct, attended)
        self.peer = Peer(application, options)
        self._files = GameFiles(invocation.home, journal)
        self._front = make_front(invocation, self._files, tutorial=tutorial, online=online)
        self._loop = ThreadedLoop()
        self._online = self._make_network(application) if online else None
        self.runner = Runner(self.peer, self._loop, self._files, self._online or Offline(), self)
        self._front.send = self.runner.command
        self._ended: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()
        self._cheating_proved = False
        self._owners: list[str] = []  # for each seat of the game, whose win it would be

    @property
    def online(self) -> "Online":
        assert self._online
        return self._online

    async def __aenter__(self) -> "Session":
        return self

    async def __aexit__(self, *_: object) -> None:
        self.runner.stop()
        if self._online:
            await self._online.close()
        await self._loop.finish_work()
        self._files.close()

    async def listen(self, port: int, or_any: bool = True) -> None:
        await self.online.listen(self.runner, self._invocation.home, port, or_any)

    async def play(self) -> int:
        """Run until the player goes. Gives the exit code, or raises what ended it."""
        self._invocation.on_stop = self._front.interrupt
        # What is loaded by now stays for good, and need not slow each garbage collection.
        gc.freeze()
        warnings = self._invocation.preferences.warnings
        for warning in warnings.values():
            self._front.notify(nt.Troubled(Trouble.BAD_FILE, warning))
        front = asyncio.create_task(self._front.run(self._settled))
        front.add_done_callback(self._front_ended)
        try:
            ending = await self._ended
        finally:
            front.cancel()
            await asyncio.wait([front])
        self._invocation.was_interrupted |= self._front.was_interrupted
        goodbye = [] if ending else self._goodbye()
        self._invocation.part([*warnings.values(), *self._front.standings(), *goodbye])
        if isinstance(ending, Trouble):
            raise TroubleError(ending)
        if ending:
            raise ending
        return int(self._cheating_proved)

    def show(self, notice: nt.Notice) -> None:
        # Only the kind of a notice is logged: a prompt holds the hand, and a loss its face.
        kind = notice.trouble.name if isinstance(notice, nt.Troubled) else type(notice).__name__
        log.debug("%s", kind)
        journal = self._files.journal
        match notice:
            case nt.Started() if journal:
                notice = replace(notice, transcript=str(journal.stored.transcript))
                if journal.stored.is_abandoned:
                    journal.update_note(outcome="")
                players = notice.roster.players
                self._owners = [
                    players[first_hand(players, seat) - 1].name for seat in notice.roster.seats
                ]
                # A game's logs point at each other, so only the collector frees the last one.
                gc.collect()
            case Over(winner) if journal:
                journal.update_note(outcome=f"{self._owners[winner - 1]} won")
            case nt.Abandoned() if journal and journal.stored.resumable:
                journal.update_note(outcome=ABANDONED)
            case nt.Renamed(name):
                self._invocation.preferences.remember_name(name)
            case nt.Cheat() if journal:
                journal.update_note(outcome=f"{notice.name or f'Seat {notice.seat}'} cheated")
                self._cheating_proved = True
        if self._online and isinstance(notice, nt.Started | nt.InLobby | nt.LobbyMoved):
            self._online.check_soon()
        self._front.notify(notice)

    def end(self, ending: Ending) -> None:
        if not self._ended.done():
            self._ended.set_result(ending)

    async def _settled(self) -> None:
        while self.runner.is_busy:
            await self._loop.finish_work()

    def _make_network(self, application: Application) -> "Online":
        # TLS is slow to import, and practice needs none.
        from skull_p2p.runtime.online import Online

        interface = self._invocation.interface
        return Online(self.peer, application.key, self._files, interface, self.show)

    def _front_ended(self, task: asyncio.Task[None]) -> None:
        error = None if task.cancelled() else task.exception()
        if error and not self._ended.done():
            self._ended.set_exception(error)

    def _goodbye(self) -> list[str]:
        journal, game = self._files.journal, self.peer.evening.running
        if journal and journal.stored.is_unfinished:
            return ["Your seat is kept. To come back, run skull-p2p resume"]
        if journal and journal.stored.is_abandoned and journal.stored.resumable:
            way_back = f"skull-p2p resume {journal.stored.note.game[:8]}"
            return [f"{CALLED_OFF} To go back to it all the same, run {way_back}"]
        return ["You have left the game."] if game and game.seat else []


def make_front(invocation: Invocation, files: GameFiles, *, tutorial: bool, online: bool) -> Front:
    args, watching = invocation.args, invocation.args.command == "watch"
    on_hide = files.note_hidden
    if args.json:
        from skull_p2p.console.fronts.stream import JsonFront

        return JsonFront(invocation.keyboard, watching, hidden=files.hidden, on_hide=on_hide)

    flags = {"hide": args.hide, "confirm": args.confirm}
    given = {name: value for name, value in flags.items() if value is not None}
    chosen = invocation.preferences
    chosen.remember(**given)
    # The coach talks about the learner's discs, so only the flag itself hides them there.
    hidden = given.get("hide", files.hidden or (bool(chosen.hide) and not tutorial))
    files.note_hidden(hidden)
    front: Front
    if args.plain:
        from skull_p2p.console.fronts.plain import PlainFront

        front = PlainFront(invocation.keyboard, watching, tutorial, hidden=hidden, on_hide=on_hide)
    else:
        from skull_p2p.console.screen.game_screen import GameScreen

        confirms = given.get("confirm", bool(chosen.confirm))
        front = GameScreen(args.ascii, tutorial, confirms, hidden=hidden, on_hide=on_hide)
        front.state.is_a_tv = watching
    if watching:
        front.view.typed_address = args.target or ""
    front.view.seats_friends = args.command == "practice" and args.lobby
    if online and chosen.hide is None and not given.get("hide"):
        front.ask_about_hiding(lambda hidden: chosen.remember(hide=hidden))
    return front
