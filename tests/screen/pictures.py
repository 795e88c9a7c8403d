"""Makes the README's pictures from the real program in a pseudo-terminal: `python -m tests.screen.pictures`."""

import tempfile
from contextlib import closing
from pathlib import Path

from tests.processes import ROOT, Room
from tests.screen.painter import paint
from tests.screen.terminal import ENTER, Terminal

FOLDER = ROOT / "docs" / "pictures"


def save(terminal, name):
    paint(terminal.screen).quantize(64).save(FOLDER / f"{name}.png", optimize=True)


def ben(moves, _):
    """Outbids Ana, and trusts her disc."""
    wishes = ("bid 3" if "pass" in moves else "place flower", "flip 1", "pass")
    return next((move for move in wishes if move in moves), moves[0])


def timid(moves, _):
    return next((move for move in ("place flower", "pass") if move in moves), moves[0])


def main(folder):
    with (
        closing(Terminal(folder, "host", "--name", "Ana", "--port", 0, "--no-announce")) as ana,
        closing(Room(folder)) as room,
    ):
        room.port = int(ana.wait(r"127\.0\.0\.1:(\d+)")[1])
        guests = []
        for name in ("Ben", "Chloé", "Dev"):
            guests.append(room.join(name).autoplay(choose=ben if name == "Ben" else timid))
            ana.wait(name)
        guests[1].type("say first time, be gentle")
        ana.wait("gentle")
        save(ana, "lobby")
        ana.press(ENTER)
        ana.wait("Put one disc")
        ana.press("s")
        ana.wait("Careful")
        save(ana, "bidding")
        ana.press("1")
        ana.wait("The bid is 3.*Can you")
        guests[0].type("say Ana never bluffs")
        ana.press("p")
        ana.wait("a SKULL")
        save(ana, "skull")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
