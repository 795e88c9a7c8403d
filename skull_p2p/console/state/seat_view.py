"""Who sits at a seat, which is told in the same way in a lobby and in a game."""

from dataclasses import dataclass


@dataclass
class SeatView:
    """A person, a person's second hand, or a bot."""

    number: int
    name: str
    key: bytes
    run_by: str  # empty for a person at their own computer
    owner: int  # the seat whose second hand this is, or else its own number
    colour: str
    is_shared: bool = False  # a person plays it, on its runner's computer

    @property
    def is_second_hand(self) -> bool:
        return self.owner != self.number

    @property
    def is_bot(self) -> bool:
        return bool(self.run_by) and not self.is_shared and not self.is_second_hand
