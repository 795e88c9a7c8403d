"""How the protocol grows without a new version.

A link on which TLS selects `ALPN` swaps two lists of features in its handshake, and ignores frames
that it does not know. Any other link may end in 1.0.0, and is sent version 1's frames alone.
"""

ALPN = "skull-p2p/1+features"

NEWS = "news"
DETAILS = "details"
ASKERS = "askers"
HANDS = "hands"
DISCS = "discs"
OURS = frozenset({NEWS, DETAILS, ASKERS, HANDS, DISCS})

MAX_FEATURES = 32
FEATURE_BYTES = 32

Features = frozenset[str]
VERSION_1: Features = frozenset()
LATEST: Features = OURS | {ALPN}


def shared_with(theirs: tuple[str, ...]) -> Features:
    """What a link that selected `ALPN` can do, given the other end's list."""
    return OURS.intersection(theirs) | {ALPN}
