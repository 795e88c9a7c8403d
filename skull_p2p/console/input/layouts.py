"""Keys as other keyboard layouts send them."""

import unicodedata

# The letter that each key has on a Latin keyboard, for the Russian, Ukrainian and Greek layouts.
_SAME_KEY = str.maketrans(
    "йцукенгшщзфыівапролдячсмить" + "ςερτυθιοπασδφγηξκλζχψωβνμ",
    "qwertyuiopassdfghjklzxcvbnm" + "wertyuiopasdfghjklzxcvbnm",
)
# The digit on each key of the top row, where a digit needs Shift: French, Belgian, Czech and Slovak.
_SAME_KEY |= str.maketrans(
    "&é\"'(-è_çà" + "§" + "ěščřžýáí" + "ľť", "1234567890" + "6" + "23456789" + "25"
)


def latin(key: str) -> str:
    """The ASCII letter or digit on the key that sent `key`, or `key` itself if that isn't known."""
    if len(key) == 1 and key.isdecimal():
        return str(int(key))
    plain = unicodedata.normalize("NFKC", key).lower().translate(_SAME_KEY)
    return plain if len(plain) == 1 and plain.isascii() else key.lower()
