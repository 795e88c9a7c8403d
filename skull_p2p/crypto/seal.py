"""A seal fixes one placed disc. It is the hash of a line of text, so that a player can check it by hand."""

import hashlib

from skull_p2p.crypto.labels import Label


def seal_text(game: bytes, round_number: int, seat: int, slot: int, face: int, secret: bytes) -> str:
    return (
        f"{Label.SEAL.text} game={game.hex()} round={round_number} seat={seat} slot={slot}"
        f" face={('flower', 'skull')[face]} secret={secret.hex()}"
    )


def seal(game: bytes, round_number: int, seat: int, slot: int, face: int, secret: bytes) -> bytes:
    return hashlib.sha256(seal_text(game, round_number, seat, slot, face, secret).encode("ascii")).digest()
