"""A game as one NumPy record, so that compiled code can play thousands side by side.

Unlike in `skull_p2p.rules`, seats count from 0 and the hidden discs are here too.
"""

import numpy as np

from skull_p2p.bots.dossier import Habit
from skull_p2p.bots.temper import Temper
from skull_p2p.rules.table import MAX_SEATS

NOBODY = -1
HABITS = len(Habit)
TRAITS = len(Temper._fields)
LOG_LENGTH = 256

# Phases. Showing, picking and naming take no decision of the network's, and happen at once.
OPENING, STACKING, BIDDING, FLIPPING, DISCARDING, OVER = range(6)

# Events, in the order of `bridge.EVENTS`.
ROUND, PLACED, BID_MADE, PASSED, CHALLENGER, FLIPPED = range(6)
SCORED, LOST, ELIMINATED, DROPPED, VOID = range(6, 11)

# Who plays a seat.
LEARNER = 0  # the network that is being trained
TEMPERED = 1  # a network, bent by the `Temper` in `traits`
SCRIPTED = 2  # `sparring.play_script`, with its tendencies in `traits`
GUEST = 3  # a Python bot

SEAT = np.dtype(
    [
        ("player", "i8"),
        ("traits", "f8", (TRAITS,)),
        ("forgets", "i8"),  # it is shown no tallies
        # Public
        ("discs", "i8"),
        ("points", "i8"),
        ("dropped", "i8"),
        ("placed", "i8"),
        ("flipped", "i8"),
        ("passed", "i8"),
        # Hidden
        ("skulls", "i8"),
        ("skull_at", "i8"),  # its place on the mat, from 1 at the bottom, or 0
        # As in `Conduct` and `Dossier`
        ("bids", "i8"),
        ("last_bid", "i8"),
        ("opened", "i8"),
        ("leapt", "i8"),
        ("declined", "i8"),
        ("yielded", "i8"),
        ("keeps_skull", "f8"),
        ("flowers_since", "i8"),
        ("discarded_since", "i8"),
        ("hits", "f8", (HABITS,)),
        ("chances", "f8", (HABITS,)),
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("size", "i8"),
        ("skull_owner_leads", "i8"),
        ("bid_own_stack", "i8"),
        ("round", "i8"),
        ("leader", "i8"),
        ("phase", "i8"),
        ("turn", "i8"),
        ("bid", "i8"),
        ("bidder", "i8"),
        ("on_mats", "i8"),
        ("flipped", "i8"),
        ("winner", "i8"),
        ("seats", SEAT, (MAX_SEATS,)),
        ("logged", "i8"),  # how many events there have been
        ("log", "i2", (LOG_LENGTH, 3)),  # a ring of the latest: kind, seat and number
    ],
    align=True,
)
