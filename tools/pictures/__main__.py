"""Makes the README's pictures from the real program in a pseudo-terminal: `python -m tools.pictures`."""

import argparse
import tempfile
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

from PIL import Image

from tests.processes import ROOT, Room
from tests.screen.terminal import ENTER, Terminal
from tools.pictures.film import Film
from tools.pictures.painter import paint

FOLDER = ROOT / "docs" / "pictures"
FRIENDS = ("Ben", "Chloé", "Dev", "Emi", "Femi")
_BEFORE_A_KEY = 1.2  # time to read the question; under 0.6 s, a key is taken for typing
_TO_THINK = 0.8


def save(terminal, path):
    paint(terminal.screen).quantize(128, Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


def ben(player, moves, _):
    """Outbids Ana, dithers over the mats, and trusts her disc."""
    if "flip 1" in moves:
        time.sleep(4 * _TO_THINK)  # Ana's screen is still showing his own flip
        for seat in (3, 4, 3, 1):
            player.type(f"point {seat}")
            time.sleep(_TO_THINK)
    return _first_of(("bid 3" if "pass" in moves else "place flower", "flip 1", "pass"), moves)


def timid(moves, _):
    return _first_of(("place flower", "pass"), moves)


def _first_of(wishes, moves):
    time.sleep(_TO_THINK)
    return next((move for move in wishes if move in moves), moves[0])


@contextmanager
def lobby(columns, lines, friends):
    """Ana's terminal, and the friends who have joined her."""
    options = ("host", "--name", "Ana", "--port", 0)
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Terminal(Path(folder), *options, columns=columns, lines=lines)) as ana,
        closing(Room(Path(folder))) as room,
    ):
        room.port = int(ana.wait(r"127\.0\.0\.1:(\d+)")[1])
        guests = []
        for name in FRIENDS[:friends]:
            guest = room.join(name)
            guests.append(guest.autoplay(choose=partial(ben, guest) if name == "Ben" else timid))
            ana.wait(name)
        guests[1].type("say first time, be gentle")
        ana.wait("gentle")
        yield ana, guests


def start(ana):
    time.sleep(_BEFORE_A_KEY)
    ana.press(ENTER)
    ana.wait("Put one disc")
    return Film(ana)


def move(ana, film, key):
    film.pause(_BEFORE_A_KEY)
    ana.press(key)
    film.pause(0.15)
    # Once the move is made, Enter would skip the suspense.
    if "Your move." in ana.text:
        ana.press(ENTER)


def lay_the_trap(ana, film):
    move(ana, film, "s")
    film.until("Add a disc, or bid")


def spring_it(ana, film, guests):
    move(ana, film, "1")
    film.until("Can you flip")
    guests[0].type("say Ana never bluffs")
    move(ana, film, "p")
    film.until("a SKULL")
    film.pause(0.5)


def play_to_the_reveal(ana, guests):
    """Ana bluffs whenever she can, and everyone then shows their discs."""
    for guest in guests:
        guest.autoplay(choose=_bold if guest is guests[0] else timid)
    ana.play("WINNER", _bluffing)
    ana.wait("show mine")
    for guest in guests:
        guest.type("reveal")
    ana.tap("w", "The reveal")
    time.sleep(_BEFORE_A_KEY)
    ana.wait("BLUFF!")


def _bluffing(keys, _):
    return next(key for key in ("p", "1", "s", *keys) if key in keys)


def _bold(moves, _):
    return _first_of(("bid 2", "place flower", "flip 3"), moves)


def make(out):
    with lobby(80, 24, friends=3) as (ana, _):
        save(ana, out / "lobby.png")
        lay_the_trap(ana, start(ana))
        save(ana, out / "bidding.png")
    with lobby(120, 32, friends=3) as (ana, guests):
        lay_the_trap(ana, start(ana))
        film = Film(ana)
        spring_it(ana, film, guests)
        film.save(out / "round.gif")
    with lobby(200, 55, friends=5) as (ana, guests):
        film = start(ana)
        lay_the_trap(ana, film)
        spring_it(ana, film, guests)
        save(ana, out / "skull.png")
    with lobby(120, 32, friends=3) as (ana, guests):
        start(ana)
        play_to_the_reveal(ana, guests)
        save(ana, out / "reveal.png")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=FOLDER, metavar="FOLDER")
    out = parser.parse_args().out
    out.mkdir(parents=True, exist_ok=True)
    make(out)


if __name__ == "__main__":
    main()
