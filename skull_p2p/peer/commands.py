"""What a player can ask of their peer. A command's family says which part of the peer obeys it."""

from dataclasses import dataclass

from skull_p2p.rules.moves import Move


@dataclass(frozen=True)
class AddBot:
    """Ask a seat for one more bot of ours."""

    level: str | None = None


@dataclass(frozen=True)
class Start:
    """Begin the game with the lobby as it stands."""


@dataclass(frozen=True)
class Kick:
    """Remove a seat from the lobby, and bar it."""

    seat: int


@dataclass(frozen=True)
class Unkick:
    """Lift the bar on a person who was kicked."""

    name: str


@dataclass(frozen=True)
class Drop:
    """Propose, or agree, to go on without a person."""

    seat: int


@dataclass(frozen=True)
class Keep:
    """Speak against every standing proposal to drop someone."""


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


GuestCommand = AddBot
HostCommand = Start | Kick | Unkick
GameCommand = Move | Drop | Keep
EveningCommand = Rematch | GiveUp | StepAway
Command = GuestCommand | HostCommand | GameCommand | EveningCommand | Say
