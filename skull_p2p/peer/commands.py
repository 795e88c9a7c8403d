"""What a player can ask of their peer. A command's family says which part of the peer obeys it."""

from dataclasses import dataclass, field

from skull_p2p.peer.notices import StandIn
from skull_p2p.rules.moves import Move
from skull_p2p.wire.settings import Settings


@dataclass(frozen=True)
class AddBot:
    """Ask a seat for one more bot of ours."""

    level: str | None = None


@dataclass(frozen=True)
class Share:
    """Ask a seat for another person, who plays on this computer."""

    name: str


@dataclass(frozen=True)
class Second:
    """Ask a second hand for a person at this computer. With no name it is for us."""

    name: str = ""


@dataclass(frozen=True)
class Remove:
    """Give up a seat that we run besides our own."""

    seat: int


@dataclass(frozen=True)
class Rename:
    """Go by another name."""

    name: str


@dataclass(frozen=True)
class Start:
    """Begin the game with the lobby as it stands."""


@dataclass(frozen=True)
class Configure:
    """Give the table these settings. Its id and its lock stay as they are."""

    settings: Settings


@dataclass(frozen=True)
class SetPassword:
    """Lock the table, or with no text open it."""

    text: str = field(repr=False)


@dataclass(frozen=True)
class MoveSeat:
    """Put a seat elsewhere in the circle."""

    seat: int
    to: int


@dataclass(frozen=True)
class ShuffleSeats:
    """Put the circle in a random order."""


@dataclass(frozen=True)
class Kick:
    """Remove a seat or a member from the table, and bar them."""

    key: bytes


@dataclass(frozen=True)
class Unkick:
    """Lift the bar on a person who was kicked."""

    name: str


@dataclass(frozen=True)
class AnswerKnock:
    """Let in someone who knocks, or send them away."""

    key: bytes
    admit: bool


@dataclass(frozen=True)
class AnswerStandIn:
    """Take over what a stand-in changed while we were apart, or keep our own table."""

    changes: StandIn  # as the player was shown them
    accept: bool


@dataclass(frozen=True)
class Drop:
    """Propose, or agree, to go on without these people."""

    seats: tuple[int, ...]


@dataclass(frozen=True)
class Keep:
    """Object to every standing proposal to drop someone."""


@dataclass(frozen=True)
class Nudge:
    """Ring at whoever the table waits for."""


@dataclass(frozen=True)
class Point:
    """Hold our hand over a mat, while the challenger chooses one."""

    at: int


@dataclass(frozen=True)
class StartClock:
    """The screen has asked the player whose turn it is."""


@dataclass(frozen=True)
class Abandon:
    """Call off a game that can't go on, for this computer. Nothing is signed."""


@dataclass(frozen=True)
class GoBack:
    """Return to the game that we have put aside."""


@dataclass(frozen=True)
class Stir:
    """The player has pressed a key, so they are still there. Any other command shows that too."""


@dataclass(frozen=True)
class Auto:
    """Have a bot play a person's seat on this computer, or take the seat back. 0 is our own."""

    seat: int = 0


@dataclass(frozen=True)
class Skip:
    """Let our bots play out a game that no person is in any more, with no pauses."""


@dataclass(frozen=True)
class ShowDiscs:
    """Show everyone the discs of a seat that we run, once the result is final. 0 is our own."""

    seat: int = 0


@dataclass(frozen=True)
class Boast:
    """Show everyone one seat's mat in one round. The round is named, as the screen may be behind."""

    seat: int
    round: int


@dataclass(frozen=True)
class Rematch:
    """Ask for a seat in the next game."""


@dataclass(frozen=True)
class GiveUp:
    """`leave`: the seat is gone for good."""


@dataclass(frozen=True)
class StepAway:
    """Ctrl-C and its kin: the seat is kept for `resume`."""


@dataclass(frozen=True)
class Say:
    """A line of talk."""

    text: str


GuestCommand = AddBot | Share | Second | Remove | Rename
HostCommand = Start | Configure | SetPassword | MoveSeat | ShuffleSeats | Kick | Unkick
GameCommand = Move | Drop | Keep | Nudge | Point | Auto | Skip
EveningCommand = Rematch | Abandon | GoBack | Stir | GiveUp | StepAway
Command = (
    GuestCommand
    | HostCommand
    | AnswerKnock
    | AnswerStandIn
    | GameCommand
    | EveningCommand
    | Say
    | StartClock
    | ShowDiscs
    | Boast
)
