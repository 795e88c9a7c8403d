"""What a player can ask of their peer. A command's family says which part of the peer obeys it."""

from dataclasses import field

from skull_p2p.peer.notices import StandIn
from skull_p2p.rules.moves import Move
from skull_p2p.value import Value
from skull_p2p.wire.settings import Settings


class AddBot(Value):
    """Ask a seat for one more bot of ours."""

    level: str | None = None


class Share(Value):
    """Ask a seat for another person, who plays on this computer."""

    name: str


class Second(Value):
    """Ask a second hand for a person at this computer. With no name it is for us."""

    name: str = ""


class Remove(Value):
    """Give up a seat that we run besides our own."""

    seat: int


class Rename(Value):
    """Go by another name."""

    name: str


class Start(Value):
    """Begin the game with the lobby as it stands."""


class Configure(Value):
    """Give the table these settings. Its id and its lock stay as they are."""

    settings: Settings


class SetPassword(Value):
    """Lock the table, or with no text open it."""

    text: str = field(repr=False)


class MoveSeat(Value):
    """Put a seat elsewhere in the circle."""

    seat: int
    to: int


class ShuffleSeats(Value):
    """Put the circle in a random order."""


class Kick(Value):
    """Remove a seat or a member from the table, and bar them."""

    key: bytes


class Unkick(Value):
    """Lift the bar on a person who was kicked."""

    name: str


class AnswerKnock(Value):
    """Let in someone who knocks, or send them away."""

    key: bytes
    admit: bool


class AnswerStandIn(Value):
    """Take over what a stand-in changed while we were apart, or keep our own table."""

    changes: StandIn  # as the player was shown them
    accept: bool


class Drop(Value):
    """Propose, or agree, to go on without these people."""

    seats: tuple[int, ...]


class Keep(Value):
    """Object to every standing proposal to drop someone."""


class Nudge(Value):
    """Ring at whoever the table waits for."""


class Point(Value):
    """Hold our hand over a mat, while the challenger chooses one."""

    at: int


class StartClock(Value):
    """The screen has asked the player whose turn it is."""


class Abandon(Value):
    """Call off a game that can't go on, for this computer. Nothing is signed."""


class GoBack(Value):
    """Return to the game that we have put aside."""


class Stir(Value):
    """The player has pressed a key, so they are still there. Any other command shows that too."""


class Auto(Value):
    """Have a bot play a person's seat on this computer, or take the seat back. 0 is our own."""

    seat: int = 0


class Skip(Value):
    """Let our bots play out a game that no person is in any more, with no pauses."""


class ShowDiscs(Value):
    """Show everyone the discs of a seat that we run, once the result is final. 0 is our own."""

    seat: int = 0


class Boast(Value):
    """Show everyone one seat's mat in one round. The round is named, as the screen may be behind."""

    seat: int
    round: int


class Rematch(Value):
    """Ask for a seat in the next game."""


class GiveUp(Value):
    """`leave`: the seat is gone for good."""


class StepAway(Value):
    """Ctrl-C and its kin: the seat is kept for `resume`."""


class Say(Value):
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
