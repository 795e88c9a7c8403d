"""What the full screen remembers besides the view. `Controls` changes it, and drawing reads it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from skull_p2p.console.input.intents import Intent
from skull_p2p.console.input.menus import Menu
from skull_p2p.console.input.verbs import Verb
from skull_p2p.console.pacing import Pacer
from skull_p2p.console.screen.terminal.spans import Drawing
from skull_p2p.console.view import View
from skull_p2p.console.words.history import Line
from skull_p2p.peer.notices import Prompt

Body = Callable[["State", int, int], Drawing]  # from the state, a width and a height


@dataclass(frozen=True)
class Page:
    """A panel that takes the whole screen."""

    title: str
    body: Body
    opened_by: tuple[Verb, ...] = ()
    closed_by: tuple[type, ...] = ()  # the notices that make it out of date
    opens_at_end: bool = False
    closing: str = ""  # it takes the place of the keys on the bottom row


Panel = Page | Menu


@dataclass(frozen=True)
class Pending:
    """What a key will do, unless it is taken back."""

    action: Intent
    label: str
    due: float | None  # None if it waits for Enter
    cancelled_by: tuple[type, ...]  # the notices that make it out of date

    def put_off_until(self, time: float) -> "Pending":
        return self if self.due is None else replace(self, due=max(self.due, time))


class Bubble(NamedTuple):
    """A name and its words, which stand at that seat for a while."""

    text: str
    until: float


class Act(Enum):
    """The parts of the show after a game."""

    ROOM = auto()  # no slide: the table between games
    ROUND = auto()
    GRID = auto()
    PODIUM = auto()


class Slide(NamedTuple):
    """What the show after a game has on the screen, and since when."""

    act: Act = Act.ROOM
    round: int = 0
    since: float = 0.0


@dataclass
class State:
    """The open panel, the half-made choice, the scroll, and the notices that are held back."""

    view: View
    ascii_only: bool = False
    tutorial: bool = False
    confirms: bool = False  # a move waits for Enter
    is_skimming: bool = False  # moments fly by, so a skull that filled the table would flash
    is_a_tv: bool = False  # nobody sits at it
    is_typing: bool = False  # a line has the keys, so no button works
    keys_until: float = 0.0  # a TV lists its keys only for a while after one is pressed
    slide: Slide = field(default_factory=Slide)
    moment: Line | None = None  # the latest line of the game itself
    panel: Panel | None = None
    scroll: int = 0  # rows from where the history or the page opens
    chosen: int | None = None  # the move that the arrow keys are on
    digits: str = ""  # a first digit that could begin two numbers
    pending: Pending | None = None
    peek_until: float | None = None
    peeked_at: Prompt | None = None  # the decision whose letters the player has seen
    flash: str = ""  # the answer to the last key
    hint: list[str] = field(default_factory=list)  # for the standing prompt
    urged: int = 0  # the mat that the player points at, while someone else chooses
    picked: int = 0  # the disc that the player took blind in this round
    bubbles: dict[bytes, Bubble] = field(default_factory=dict)  # by key, the latest last
    proofs: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.pacer = Pacer(self.view)
