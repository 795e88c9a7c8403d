"""skull-p2p with the fault that SKULL_P2P_FAULT names."""

import os
import sys

from skull_p2p.cli.main import main
from skull_p2p.crypto import hand_proof
from skull_p2p.crypto.seed import Seed

_prove = hand_proof.prove


def _false_proof_in_seat_1(context, *args):
    deal = _prove(context, *args)
    if context.seat != 1:
        return deal
    return deal._replace(proof=(*deal.proof[:-1], deal.proof[0]))


if __name__ == "__main__":
    if os.environ["SKULL_P2P_FAULT"] == "toss":
        Seed.toss_value = lambda *_: os._exit(0)
    else:
        hand_proof.prove, hand_proof.verify = _false_proof_in_seat_1, lambda *_: True
    sys.exit(main())
