"""A name or title as a player types it, and what to tell them when it won't do."""

from skull_p2p.errors import UsageError
from skull_p2p.wire import names
from skull_p2p.wire.characters import SELECTORS, composed
from skull_p2p.wire.names import NAME_LENGTH, TITLE_LENGTH, NameProblem, clean, folded

_REASONS = {
    NameProblem.TOO_LONG: f"it is longer than {NAME_LENGTH} characters",
    NameProblem.NOT_CLEAN: "it has invisible or control characters, or too many marks on a letter",
    NameProblem.NO_LETTER: "it needs a letter, so that it can't be taken for a seat number",
    NameProblem.GAME_TEXT: "with {found!r} in it, it could pass for the game's own text",
    NameProblem.RESERVED: "the game uses that word itself",
}


def checked_name(typed: str, advice: str = "Choose another with --name.") -> str:
    """The name to sit down with. Raises `UsageError` if there is none."""
    name = _spaced(typed)
    cleaned = clean(name)
    # Keyboards leave stray selectors about, and nobody can see one to delete it.
    if _without_selectors(cleaned) == _without_selectors(name):
        name = cleaned
    problem = names.name_problem(name)
    if problem is None:
        return name
    reason = _REASONS[problem].format(found=names.game_text_in(name))
    raise UsageError(f"That name can't be used: {reason}. {advice}", "bad-name")


def checked_title(typed: str, what: str) -> str:
    title = names.clean_title(typed)
    if not title or title != clean(typed):
        message = f"{what} takes a name of 1 to {TITLE_LENGTH} visible characters."
        raise UsageError(message, "bad-name")
    return title


def gist(text: str) -> str:
    """What is left of a title however its spaces, quotes and dashes were typed."""
    return "".join(filter(str.isalnum, folded(text))).replace("ʼ", "") or folded(text).strip()


def _without_selectors(text: str) -> str:
    return _spaced("".join(char for char in text if char not in SELECTORS))


def _spaced(text: str) -> str:
    words = names.with_plain_spaces(composed(text)).split(" ")
    return " ".join(word for word in words if word)
