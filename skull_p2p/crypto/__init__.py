"""Keys, seals, hand proofs and the toss. It knows nothing of Skull's rules: a face is the bit 0 or 1.

Each round a seat shuffles its discs into slots, publishes a commitment to each, and proves that they hold the discs
that it owns (`hand_proof.py`; start there). To place the disc in slot 3, it publishes that number and a hash of the
disc (`seal.py`). At the flip it gives out the face and the slot's secret, which must open both the seal and the
commitment.
"""
