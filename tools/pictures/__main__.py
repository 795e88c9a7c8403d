"""Makes the README's pictures from the real program in a pseudo-terminal: `python -m tools.pictures`."""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from tests.processes import ROOT, Room
from tests.screen.terminal import ENTER, Terminal
from tools.pictures.painter import paint

FOLDER = ROOT / "docs" / "pictures"


def save(terminal, path):
    paint(terminal.screen).quantize(64).save(path, optimize=True)


def ben(moves, _):
    """Outbids Ana, and trusts her disc."""
    wishes = ("bid 3" if "pass" in moves else "place flower", "flip 1", "pass")
    return next((move for move in wishes if move in moves), moves[0])


def timid(moves, _):
    return next((move for move in ("place flower", "pass") if move in moves), moves[0])


def play(folder, out):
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
        save(ana, out / "lobby.png")
        ana.press(ENTER)
        ana.wait("Put one disc")
        ana.press("s")
        ana.wait("Careful")
        save(ana, out / "bidding.png")
        ana.press("1")
        ana.wait("The bid is 3.*Can you")
        guests[0].type("say Ana never bluffs")
        ana.press("p")
        ana.wait("a SKULL")
        save(ana, out / "skull.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=FOLDER, metavar="FOLDER")
    out = parser.parse_args().out
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        play(Path(temporary), out)


if __name__ == "__main__":
    main()
