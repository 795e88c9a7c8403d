"""Keys, seals, hand proofs and the toss. It knows nothing of Skull's rules: a face is the bit 0 or 1."""
