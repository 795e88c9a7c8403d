"""A table's password, by SPAKE2. It is never sent, and each try tests one guess."""

import hmac
import unicodedata

from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

from skull_p2p.crypto.labels import Label, labelled


class Exchange:
    """One side of it. `binding` names the TLS certificate and the caller, so nobody can sit in the middle."""

    def __init__(self, password: str, binding: bytes, calling: bool) -> None:
        side = SPAKE2_A if calling else SPAKE2_B
        secret = unicodedata.normalize("NFC", password).encode()
        self._spake = side(secret, idA=binding, idB=Label.PASSWORD.text.encode())
        self.message: bytes = self._spake.start()

    def finish(self, theirs: bytes) -> tuple[bytes, bytes] | None:
        """The caller's and the listener's confirmation, which match only if the passwords do."""
        try:
            key = self._spake.finish(theirs)
        except (SPAKEError, NotOnCurve, ValueError, AssertionError):
            return None
        caller, listener = (hmac.digest(key, labelled(Label.PASSWORD, side), "sha256") for side in (0, 1))
        return caller, listener
