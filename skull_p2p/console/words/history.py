"""The lines that tell what has happened."""

from dataclasses import dataclass
from enum import StrEnum, auto

from skull_p2p.console.words.grammar import quoted

MAX_HISTORY = 2000


class Tone(StrEnum):
    """What kind of news a line is. The full screen has a style of each name."""

    GAME = auto()
    ROUND = auto()
    FOUND = auto()
    SKULL = auto()
    POINT = auto()
    LOSS = auto()
    WIN = auto()
    WARNING = auto()
    CHAT = auto()


@dataclass(frozen=True, slots=True)
class Line:
    """One line of history."""

    text: str
    tone: Tone = Tone.GAME
    private: str = ""  # the same news, with a face that only this player may know
    speaker: str = ""
    topic: str = ""  # it takes the place of the line before, if that is on the same topic

    def shown(self, hidden: bool) -> str:
        if self.private and not hidden:
            return self.private
        return self.text

    def spoken(self, hidden: bool) -> str:
        """As plain text. Talk is quoted after its speaker, so that it can't pass for the game."""
        if self.tone is Tone.CHAT:
            return f"{self.speaker} says: {quoted(self.text)}"
        return self.shown(hidden)
