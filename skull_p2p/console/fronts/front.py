"""What every front end does, and the half that the two line-by-line ones share."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from pathlib import Path

from skull_p2p.console import situation
from skull_p2p.console.fronts.keyboard import Keyboard
from skull_p2p.console.fronts.playback import Replay, whole_story
from skull_p2p.console.input import answers, intents, verbs
from skull_p2p.console.input.intents import Ask, Hide, Hint, Intent, Mute, Sender
from skull_p2p.console.input.parser import parse
from skull_p2p.console.view import Showing, View
from skull_p2p.console.words.history import Line
from skull_p2p.errors import SkullError
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import StartClock, StepAway, Stir

Settled = Callable[[], Awaitable[None]]
OnHide = Callable[[bool], None]

_HIDDEN = (
    "Your discs are hidden. Type peek to be told them for a moment, and play them as x and c."
    " Type show to stop hiding them."
)


class Front(ABC):
    """Shows a peer's notices to a player, and carries out what the player means."""

    view_type = View

    def __init__(self, *, hidden: bool, on_hide: OnHide) -> None:
        """`hidden` says how the discs start out, and `on_hide` hears of each change."""
        self.view = self.view_type(hidden)
        self.send: Sender = lambda command: None  # until the front end is given a peer
        self.was_interrupted = False  # so the whole program is to end, and not only this table
        self._on_hide = on_hide
        self._on_answer: OnHide = lambda hidden: None

    def ask_about_hiding(self, on_answer: OnHide) -> None:
        """Ask in the lobby whether others can see the screen, until the player answers."""
        self.view.asks_about_hiding = True
        self._on_answer = on_answer

    @abstractmethod
    def notify(self, notice: nt.Notice) -> None: ...

    @abstractmethod
    async def run(self, settled: Settled) -> None:
        """Take the player's input until cancelled. `settled` waits for notices that are due."""

    def interrupt(self) -> None:
        """Ctrl-C, SIGTERM or a closed terminal."""
        self.was_interrupted = True
        self.send(StepAway())

    def stir(self) -> None:
        """The player has pressed a key. On a result screen, that keeps them from being passed over as the host."""
        game = self.view.game
        if self.view.left_behind or (game and not game.running):
            self.send(Stir())

    def start_the_clock_at(self, notice: nt.Notice) -> None:
        """For a notice that has just been shown. A prompt that is covered starts it when it is uncovered."""
        game = self.view.game
        if isinstance(notice, nt.Prompt) and game and game.prompt and game.settings.turn_ms:
            self.send(StartClock())

    def standings(self) -> list[str]:
        """What a player who goes is left with."""
        return situation.standings(self.view)

    def carry_out(self, intent: Intent | None) -> None:
        """The one interpreter, for a typed line and for a key."""
        match intent:
            case None:
                pass
            case Ask():
                self.answer(intent)
            case intents.Peek():
                self.peek()
            case Hide():
                self.hide(intent)
            case Hint():
                self.give_hint(intent)
            case Mute():
                self.reply("mute", [self._mute(intent)])
            case intents.Uncover():
                self.uncover()
            case intents.Rewatch():
                self.rewatch()
            case intents.Several(commands):
                for command in commands:
                    self.send(command)
            case _:
                self.send(intent)

    @abstractmethod
    def reply(self, topic: str, lines: list[str]) -> None:
        """Show the console's own answer to a command."""

    @abstractmethod
    def peek(self) -> None: ...

    @abstractmethod
    def give_hint(self, hint: Hint) -> None: ...

    @abstractmethod
    def rewatch(self) -> None: ...

    def answer(self, ask: Ask) -> None:
        self.reply(ask.topic, ask.answer(self.view, self.time()))

    def uncover(self) -> None:
        if self.view.game:
            self.view.game.uncover(self.time())
        self.send(StartClock())

    def hide(self, hide: Hide) -> None:
        if hide.is_answer:
            self.view.asks_about_hiding = False
            self._on_answer(hide.hidden)
        if hide.hidden != self.view.hidden:
            self.view.hidden = hide.hidden
            self._on_hide(hide.hidden)

    def replay_of_the_last_game(self) -> Replay:
        assert self.view.latest_game
        return Replay(Path(self.view.latest_game.transcript), self.view.colours)

    def time(self) -> float:
        return time.monotonic()

    def _mute(self, mute: Mute) -> str:
        """Mute someone, or undo that. Gives the word on which it was."""
        self.view.toggle_mute(mute.key, mute.name)
        if mute.key not in self.view.muted:
            return f"{mute.name} is heard again."
        return f"{mute.name} is muted. Mute them again to undo it."


class LineFront(Front):
    """A front end that reads a command a line, and only ever appends to its output."""

    def __init__(
        self, keyboard: Keyboard, watching: bool, *, hidden: bool, on_hide: OnHide
    ) -> None:
        super().__init__(hidden=hidden, on_hide=on_hide)
        self._keyboard = keyboard
        self._watching = watching
        self._takes_input = asyncio.Event()
        self._interrupted = asyncio.Event()

    @abstractmethod
    def tell(self, notice: nt.Notice, line: Line | None) -> None:
        """Write a notice that the view has taken, and that added `line` to the history."""

    @abstractmethod
    def complain(self, error: SkullError) -> None:
        """Write why a line was not understood."""

    def notify(self, notice: nt.Notice) -> None:
        if not self._takes_input.is_set() and self._is_admission(notice):
            self._takes_input.set()
        if self.view.is_news(notice):
            self.tell(notice, self.view.take(notice, time.monotonic()))

    def write(self, text: str) -> None:
        try:
            self._keyboard.write(text)
        except OSError:
            self._stop_reading()

    async def run(self, settled: Settled) -> None:
        # Input waits for a table, so that a refusal is told before an empty input ends the program.
        await self._takes_input.wait()
        while (line := await self._keyboard.line()) is not None:
            # A line that was typed ahead is read against what the last one led to.
            await settled()
            self.stir()
            self.obey(line)
            # A flood of lines must not starve the links.
            await asyncio.sleep(0)
        if self._watching:
            await self._interrupted.wait()
        self.send(StepAway())

    def obey(self, line: str) -> None:
        try:
            self.carry_out(parse(line, self.view))
        except SkullError as error:
            self.complain(error)

    def answer(self, ask: Ask) -> None:
        if ask.topic == verbs.HAND.name and self.view.hidden:
            self.reply_in_private(ask.topic, *ask.answer(self.view, 0))
        else:
            super().answer(ask)

    def peek(self) -> None:
        self.reply_in_private("peek", answers.peek(self.view))

    def hide(self, hide: Hide) -> None:
        super().hide(hide)
        if hide.hidden:
            self.reply("hide", [_HIDDEN])
        else:
            self.reply("show", ["Your discs are in view."])

    def give_hint(self, hint: Hint) -> None:
        lines = [hint.line, *hint.figures] if hint.wants_figures else [hint.line]
        if self.view.hidden:
            self.reply_in_private("hint", " ".join(lines))
        else:
            self.reply("hint", lines)

    def rewatch(self) -> None:
        self.reply("replay", whole_story(self.replay_of_the_last_game()))

    def reply_in_private(self, topic: str, text: str) -> None:
        """An answer that a neighbour must not be able to read later."""
        self.reply(topic, [text])

    def interrupt(self) -> None:
        self._stop_reading()

    def _is_admission(self, notice: nt.Notice) -> bool:
        """Whether the notice shows that there is a table to give input to."""
        if isinstance(notice, nt.NoLobby):
            # While the host is only being called or asked, a refusal may still come.
            is_first = self.view.showing is Showing.NOTHING
            is_waiting = not is_first and notice.delay is nt.Delay.GAME_ON
            return is_waiting or notice.delay is nt.Delay.KNOCKING
        return isinstance(notice, nt.InLobby | nt.Started | nt.Tossing | nt.Cheat)

    def _stop_reading(self) -> None:
        self.was_interrupted = True
        self._interrupted.set()
        self._takes_input.set()
        self._keyboard.end()
