"""One secret seed a game, from which a client derives every secret that it must still know after a crash.

The seed reaches the disk once, before anything is signed. No later write can then lose a secret, and a
move needs one fsync and not two. Proof nonces and hidden choices are not derived: each is drawn fresh.
"""

import hmac
from typing import NamedTuple

from skull_p2p.crypto.curve import scalar_from_64_bytes
from skull_p2p.crypto.hand_proof import Context, Opening
from skull_p2p.crypto.labels import Label, labelled


class Seed(NamedTuple):
    secret: bytes

    def toss_value(self, game: bytes, seat: int) -> bytes:
        return self._derive(Label.TOSS_VALUE, game, seat)[:32]

    def shuffle(self, context: Context, discs: int, skulls: int) -> tuple[Opening, ...]:
        """The slots of a deal. Flowers are alike, so a shuffle is just a uniform place for the skull."""
        place = int.from_bytes(self._derive(Label.SHUFFLE, *context), "big") % discs
        return tuple(
            Opening(skulls * (slot == place), scalar_from_64_bytes(self._derive(Label.BLIND, *context, slot)))
            for slot in range(discs)
        )

    def _derive(self, label: Label, *fields: object) -> bytes:
        return hmac.digest(self.secret, labelled(label, *fields), "sha512")

    def __repr__(self) -> str:
        return "Seed(hidden)"
