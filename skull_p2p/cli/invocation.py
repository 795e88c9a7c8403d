"""What the commands share: the arguments, the data folder, the player's name, and ways to ask the player."""

import getpass
import os
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from skull_p2p import system
from skull_p2p.cli.arguments import Arguments
from skull_p2p.console.words.naming import checked_name
from skull_p2p.errors import UsageError
from skull_p2p.store import home
from skull_p2p.store.preferences import Preferences
from skull_p2p.wire.limits import PASSWORD_BYTES
from skull_p2p.wire.names import NAME_LENGTH, clean, name_problem

if TYPE_CHECKING:  # these import asyncio, which `audit` and its kin do without
    from skull_p2p.console.fronts.choice import Choice
    from skull_p2p.console.fronts.keyboard import Keyboard

T = TypeVar("T")
Running = Coroutine[Any, Any, int]  # a command under way, which will give its exit code


class Invocation:
    """One run of the program."""

    def __init__(self, args: Arguments) -> None:
        self.args = args
        self.home = home.home()
        self.on_stop: Callable[[], object] = lambda: None
        self.was_interrupted = False
        self.last_words: list[str] = []  # of the latest table, for the menu

    @cached_property
    def preferences(self) -> Preferences:
        chosen = Preferences(self.home)
        try:
            advice = f"Mend {chosen.name_file}, or delete it."
            chosen.name = chosen.name and checked_name(chosen.name, advice)
        except UsageError as error:
            chosen.name, chosen.warnings[chosen.name_file] = "", str(error)
        return chosen

    @cached_property
    def keyboard(self) -> "Keyboard":
        from skull_p2p.console.fronts.keyboard import Keyboard

        if system.has_terminal() and not self.args.json:
            from skull_p2p.console.fronts.editor import Editor

            return Editor()
        return Keyboard()

    @cached_property
    def interface(self) -> str | None:
        from skull_p2p.net.addresses import checked_interface

        return checked_interface(self.args.interface) if self.args.interface else None

    @property
    def name(self) -> str:
        """The name given, or the last one given, or the login name."""
        if self.args.name is not None:
            return checked_name(self.args.name)
        login = ""
        with suppress(OSError, KeyError):
            login = clean(getpass.getuser(), NAME_LENGTH).capitalize()
        return self.preferences.name or ("Player" if name_problem(login) else login)

    def prepare(self) -> str:
        """Check what a seat needs, before anyone is kept waiting. Gives the player's name."""
        name = self.name
        home.check_writable(self.home / "games")
        if self.args.name is not None:
            self.preferences.remember_name(name)
        return name

    async def choose(self, choice: "Choice[T]") -> T | None:
        if self.args.plain:
            from skull_p2p.console.fronts.choice import choose_plainly

            return await choose_plainly(choice, self.keyboard)
        from skull_p2p.console.screen.menu_screen import MenuScreen

        screen = MenuScreen(choice, self.args.ascii)
        chosen = await screen.choose()
        self.was_interrupted |= screen.was_interrupted
        return chosen

    def part(self, lines: list[str]) -> None:
        """Say a last word, once a front end has stopped. Under `--json` the output is for events alone."""
        self.last_words = lines
        if lines and not self.args.json:
            with suppress(OSError):  # the terminal has gone
                print(*lines, sep="\n", flush=True)

    @property
    def can_ask_for_a_password(self) -> bool:
        at_keyboard = sys.stdin is not None and sys.stdin.isatty()
        return at_keyboard and (self.args.password or not self.args.json)

    def password(self, needed: bool = False) -> str:
        """The table's password, if `--password` was given or a person is there to ask for a `needed` one."""
        if not (self.args.password or (needed and self.can_ask_for_a_password)):
            return ""
        password = os.environ.get("SKULL_P2P_PASSWORD", "")
        if not password and self.can_ask_for_a_password:
            return self.ask_for_password("The table's password: ")
        return _checked_password(password)

    def ask_for_password(self, question: str) -> str:
        with interruptible(), suppress(EOFError):
            return _checked_password(getpass.getpass(question))
        return _checked_password("")


@contextmanager
def interruptible() -> Iterator[None]:
    """For work that holds up the event loop, which is what would otherwise act on Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _checked_password(typed: str) -> str:
    password = typed.encode(errors="replace").decode()
    if not 0 < len(password.encode()) <= PASSWORD_BYTES:
        message = f"A password has 1 to {PASSWORD_BYTES} bytes. Type it, or set SKULL_P2P_PASSWORD."
        raise UsageError(message, "bad-password")
    return password
