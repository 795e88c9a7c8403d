"""Plurals, lists and verbs. The player is "you" only by the seat numbers of the game in hand."""

from collections.abc import Iterable, Sized

from skull_p2p.console.state.game_view import GameView

NUMBER_WORDS = (
    *("one", "two", "three", "four", "five", "six"),
    *("seven", "eight", "nine", "ten", "eleven", "twelve"),
)
_SINGLE_QUOTES = str.maketrans(dict.fromkeys('"“”„‟″‶˝ˮʺ״〃〝〞＂❝❞', "'"))
_IRREGULAR = {"are": "is", "have": "has", "pass": "passes"}


def plural(count: int, thing: str) -> str:
    if count == 1:
        return f"1 {thing}"
    return f"{count} {thing}s"


def counted(count: int, thing: str) -> str:
    """As `plural`, with none as it is said: "no points"."""
    if count == 0:
        return f"no {thing}s"
    return plural(count, thing)


def seconds(milliseconds: int) -> str:
    if milliseconds == 1000:
        return "1 second"
    return f"{milliseconds / 1000:g} seconds"


def spelled(count: int, thing: str) -> str:
    """As `plural`, with a small number in words."""
    if count == 1:
        return f"one {thing}"
    if 1 < count <= len(NUMBER_WORDS):
        return f"{NUMBER_WORDS[count - 1]} {thing}s"
    return plural(count, thing)


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = [*items] or ["nobody"]
    if not first:
        return last
    return f"{', '.join(first)} {joiner} {last}"


def is_or_are(subjects: Sized) -> str:
    return "is" if len(subjects) == 1 else "are"


def quoted(text: str) -> str:
    """Someone else's words, which can't close the quotation themselves."""
    return '"' + text.translate(_SINGLE_QUOTES) + '"'


def joined(*sentences: str) -> str:
    """Those that are not empty, one after another."""
    return " ".join(filter(None, sentences))


def name(game: GameView, seat: int) -> str:
    return "you" if seat == game.you else game.seat(seat).name


def names(game: GameView, seats: Iterable[int], joiner: str = "and") -> str:
    return listed((name(game, seat) for seat in seats), joiner)


def subject(game: GameView, seat: int) -> str:
    return "You" if seat == game.you else game.seat(seat).name


def whose(game: GameView, seat: int) -> str:
    return "your" if seat == game.you else f"{game.seat(seat).name}'s"


def agreeing(game: GameView, seat: int, verb: str) -> str:
    if seat == game.you:
        return verb
    return _IRREGULAR.get(verb, verb + "s")


def does(game: GameView, seat: int, verb: str) -> str:
    """A subject and its verb: "You bid", "Ben bids"."""
    return f"{subject(game, seat)} {agreeing(game, seat, verb)}"
