"""Ending the program, once the others have what they need from us."""

from dataclasses import dataclass

from skull_p2p.peer.effects import Outbox
from skull_p2p.peer.game.game import Game, SeatState
from skull_p2p.peer.troubles import Trouble


@dataclass(frozen=True)
class Departure:
    """The player's wish to go: by when, and whether they typed `leave`."""

    deadline: float
    giving_up: bool

    def settle(self, outbox: Outbox, game: Game | None) -> None:
        if not game or not owes_a_word(game):
            outbox.exit()
        elif outbox.now < self.deadline:
            return
        elif self.giving_up and game.seated and not game.votes.may_leave:
            outbox.exit(Trouble.LEAVING_IN_A_VOTE)
        elif self.giving_up and not game.ended:
            outbox.warn(Trouble.LEAVE_UNHEARD)
            outbox.exit()
        else:
            outbox.exit()


def owes_a_word(game: Game) -> bool:
    """Whether our last signature has yet to reach another player."""
    return game.seat_state in (SeatState.LEAVING, SeatState.PARTING)
