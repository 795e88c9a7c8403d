"""What the full screen remembers besides the view. `Controls` changes it, and drawing reads it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from skull_p2p.console.history import Line
from skull_p2p.console.screen.pacing import Pacer
from skull_p2p.console.view import View

if TYPE_CHECKING:
    from skull_p2p.console.screen.panels import Panel


@dataclass
class State:
    """The open panel, the half-made choice, the scroll, and the notices that are held back."""

    view: View
    ascii_only: bool = False
    tutorial: bool = False
    pacer: Pacer = field(default_factory=Pacer)
    moment: Line | None = None  # the latest line of the game itself
    panel: "Panel | None" = None
    scroll: int = 0  # rows from where the history or the page opens
    chosen: int | None = None  # the move that the arrow keys are on
    digits: str = ""  # a first digit that could begin two numbers
    flash: str = ""  # the answer to the last key
    proofs: list[str] = field(default_factory=list)
