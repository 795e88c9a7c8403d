"""A game's `.private` file, format 1: the player's own discs, those revealed, and who shared.

It lies beside the transcript, and only its owner can read it. It holds faces, and no secret that
would prove them to anyone else.
"""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from skull_p2p.peer.seat import KnownDiscs, PrivateRecord
from skull_p2p.rules.moves import Face
from skull_p2p.store.home import read_json, replace_file

FORMAT = 1
SUFFIX = ".private"
_MAX_BYTES = 256 * 1024
_FACES = {str(face): face for face in Face}


def save(transcript: Path, record: PrivateRecord) -> None:
    """It is a convenience, so failing to write it must not end a game."""
    seats = [
        {
            "seat": known.seat,
            "mats": {number: [*map(str, mat)] for number, mat in known.mats.items()},
            "lost": [*map(str, known.lost)],
            "revealed": known.is_revealed,
        }
        for known in record.discs
    ]
    data = {
        "format": FORMAT,
        "game": record.game.hex(),
        "own": record.own,
        "shared": record.shared,
        "seats": seats,
    }
    with suppress(OSError):
        replace_file(transcript.with_suffix(SUFFIX), json.dumps(data).encode())


def load(transcript: Path, game: bytes) -> PrivateRecord:
    """An empty record, if there is no sound one of this game."""
    data = read_json(transcript.with_suffix(SUFFIX), _MAX_BYTES)
    with suppress(KeyError, TypeError, ValueError, AttributeError, OverflowError):
        if (data["format"], data["game"]) == (FORMAT, game.hex()):
            shared = tuple(map(int, data["shared"]))
            discs = tuple(map(_known_discs, data["seats"]))
            return PrivateRecord(game, shared, discs, int(data["own"]))
    return PrivateRecord(game)


def _known_discs(data: Any) -> KnownDiscs:
    mats = {int(number): _faces(mat) for number, mat in data["mats"].items()}
    return KnownDiscs(int(data["seat"]), mats, _faces(data["lost"]), bool(data["revealed"]))


def _faces(words: Any) -> tuple[Face, ...]:
    return tuple(_FACES[word] for word in words)
