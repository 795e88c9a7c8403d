"""Seeded texts, made mostly of the characters that the rules treat specially."""

import random

WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
PIECES = [
    *'aeBIlx17#.!:" \t\n\x1b\x9bßſςϹΝеᎪ𝐁Ａ花がگकကᄀ\u1161\u11a8❤👩🚀🏽',
    *"\u00a0\u2000\u3000\u1680\u2028\u200b\u202e\ufeff\u034f\u3164\u2800\udcff\ue000",
    *"\u200c\u200d\u200d\ufe0e\ufe0f\ufe00\u20e3\u180b\U000e0100\U000e0067\U000e007f",
    *"\u0301\u0301\u0323\u0344\u0345\u094d\u064e\u103b\u102c\u0f73\u3099",
    # Unassigned in Unicode 14: a heart, two marks, a letter that decomposes, and a pair that compose.
    *"\U0001fa77\u0ece\U0001e08f\U0001e030\U000105d2\u0307",
    "you",
    WALES,
]


def texts(count):
    rng = random.Random(1)
    for _ in range(count):
        pieces = [*rng.sample(PIECES, 4), "a", chr(rng.randrange(0x20000))]
        yield "".join(rng.choices(pieces, k=rng.choice([1, 2, 3, 4, 6, 9, 22, 35])))
