"""What a command is made of. `commands.py` lists them all."""

from collections.abc import Callable
from dataclasses import dataclass

from skull_p2p.console import menus
from skull_p2p.console.actions import Action
from skull_p2p.console.view import View

Reader = Callable[[str, View], Action]


@dataclass(frozen=True)
class When:
    """The part of the evening that a command belongs to."""

    heading: str
    holds: Callable[[View], bool]


@dataclass(frozen=True)
class Key:
    """A command on the full screen. With no `menu` or `prompt`, the key does what the word does."""

    name: str
    button: str = ""  # its label among the buttons
    hint: str = ""  # its label on the bottom row
    spare: bool = False  # a narrow screen leaves the hint out
    shown: Callable[[View], bool] = lambda view: True  # whether the button or hint is of use now
    during_suspense: bool = False  # it works while flips are being shown, and does not skip them
    menu: Callable[[View], menus.Menu] | None = None
    pending: str = ""  # it takes effect after a grace, and is called this meanwhile
    prompt: str = ""  # it asks for the rest of the line, under this label


@dataclass(frozen=True)
class Command:
    """One thing that a player can type or press."""

    name: str
    when: When
    help: str  # it follows the name, or the key: "adds a bot"
    read: Reader | None  # from the rest of the line; None if it can't be typed
    key: Key | None = None
    takes: str = ""  # what follows the name, as `help` spells it
    verbatim: bool = False  # what follows keeps its case and spacing
    aliases: tuple[str, ...] = ()


def just(action: Action) -> Reader:
    return lambda rest, view: action
