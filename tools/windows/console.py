"""The real program in Wine's console, which is itself drawn in a pseudo-terminal."""

import re

from tests.screen.terminal import END, Terminal, cautious


class Console(Terminal):
    """Keys go one at a time: on Windows, text that arrives with an Enter is taken for a paste."""

    def is_marked(self, cell):
        """A console has no reverse video, so the colours themselves are swapped."""
        return cell.bg not in ("default", "black")

    def play(self, until, choose=cautious):
        while not re.search(until, self.wait(f"{until}|Your move\\.|skips ahead").string):
            self.pause()
            before = self.wait("").string
            if "skips ahead" in before:
                self.press(END)
            elif "Your move." in before:
                self.press(choose(self.buttons(), before))
            else:
                continue
            self.wait(re.escape(before), absent=True)
