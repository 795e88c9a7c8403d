"""What a line or a key can come to: a command for the peer, or one that the console keeps."""

from collections.abc import Callable
from dataclasses import dataclass, field

from skull_p2p.bots.advice import Advice
from skull_p2p.console.view import View
from skull_p2p.errors import SkullError
from skull_p2p.peer.commands import Command as PeerCommand
from skull_p2p.value import Value

Sender = Callable[[PeerCommand], None]
Answer = Callable[[View, float], list[str]]


class BadCommand(SkullError):
    """A line that is wrong or early. It has changed nothing, and its text says what is right."""

    code = "bad-command"


@dataclass(frozen=True)
class Ask:
    """A question that the console answers by itself."""

    topic: str
    answer: Answer = field(compare=False)


class Hide(Value):
    """Keep the player's discs off the screen, or stop doing so."""

    hidden: bool
    is_answer: bool = False  # to whether others can see the screen, and so to be remembered


class Hint(Value):
    """What a hard bot would do with the standing prompt, and why."""

    advice: Advice
    line: str
    figures: list[str]
    wants_figures: bool = False


class Mute(Value):
    """Stop hearing someone, or hear them again."""

    key: bytes
    name: str


class Peek(Value):
    """Show the player's discs for a moment."""


class Uncover(Value):
    """On a shared computer, the player whose turn it is has the screen to themselves."""


class Rewatch(Value):
    """Go through the game that has just ended."""


class Several(Value):
    """Commands that one answer sends together."""

    commands: tuple[PeerCommand, ...]


Intent = PeerCommand | Ask | Hide | Hint | Mute | Peek | Uncover | Rewatch | Several
