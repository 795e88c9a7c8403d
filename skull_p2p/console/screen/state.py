"""What the full screen remembers besides the view: the open panel, the half-made choice, the scroll."""

from dataclasses import dataclass, field

from skull_p2p.console.screen.pacing import Pacer
from skull_p2p.console.view import Line, View


@dataclass
class State:
    view: View
    ascii_only: bool = False
    tutorial: bool = False
    pacer: Pacer = field(default_factory=Pacer)
    moment: Line | None = None  # the latest line of the game itself
    panel: str = ""
    scroll: int = 0
    chosen: int | None = None  # the move that the arrow keys are on
    digits: str = ""  # a first digit that could begin two numbers
    flash: str = ""  # the answer to the last key
    proofs: list[str] = field(default_factory=list)
