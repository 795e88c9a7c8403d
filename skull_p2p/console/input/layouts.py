"""Keys as other keyboard layouts send them."""

import unicodedata

# The letter that each key has on a Latin keyboard, for the Russian, Ukrainian and Greek layouts.
_SAME_KEY = str.maketrans(
    "йцукенгшщзфыівапролдячсмить" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopassdfghjklzxcvbnm" + "wertyuiopasdfghjklzxcvbnm",
)


def latin(key: str) -> str:
    """The ASCII letter or digit on the key that sent `key`, or `key` itself if that isn't known."""
    if len(key) == 1 and key.isdecimal():
        return str(int(key))
    plain = unicodedata.normalize("NFKC", key).lower().translate(_SAME_KEY)
    return plain if len(plain) == 1 and plain.isascii() else key.lower()
