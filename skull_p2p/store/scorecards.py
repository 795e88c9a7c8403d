"""What each stored game came to, seat by seat: `scorecards.json`, format 3.

An audit takes a tenth of a second, so its outcome is kept. The file can always be made again from the
transcripts, and that is also how an earlier format is brought up to date.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from skull_p2p.store.games import StoredGame
from skull_p2p.store.home import read_json, replace_file

FORMAT = 3
_FILE = "scorecards.json"
_MAX_BYTES = 64 * 1024 * 1024


class Part(NamedTuple):
    """One seat's part in a game."""

    person: int  # the seat of whoever played it: its own, or its first hand's. 0 for a bot
    is_here: int  # at this computer
    challenges: int = 0
    challenges_won: int = 0
    bluffs_caught: int = 0
    traps: int = 0


class Scorecard(NamedTuple):
    """One game. The defaults are for a transcript that proves nothing."""

    parts: tuple[Part, ...] = ()
    winner: int = 0
    left: int = 0  # these two are about this computer's own seat
    dropped: int = 0
    culprit: int = 0

    @property
    def victor(self) -> int:
        """The seat that the win counts for, which for a second hand is its first."""
        return self.winner and (self.parts[self.winner - 1].person or self.winner)


def scorecards(
    home: Path, games: Sequence[StoredGame], score: Callable[[StoredGame], Scorecard]
) -> list[Scorecard]:
    """One for each of `games`. `score` is asked only about transcripts that are new, or have changed."""
    before = _read(home)
    kept, cards = dict(before), []
    try:
        for game in games:
            name, stamp = game.transcript.name, _stamp(game.transcript)
            card = _card_in(kept.get(name), stamp, len(game.note.players))
            if not card:
                card = score(game)
                kept[name] = {"stamp": stamp, "card": card}
            cards.append(card)
    finally:  # what was done before a Ctrl-C need not be done again
        if kept != before:
            data = json.dumps({"format": FORMAT, "games": kept}).encode()
            with suppress(OSError):
                replace_file(home / _FILE, data, durably=False)
    return cards


def _stamp(path: Path) -> list[int]:
    with suppress(OSError):
        status = path.stat()
        return [status.st_size, status.st_mtime_ns]
    return []


def _card_in(entry: Any, stamp: list[int], seats: int) -> Scorecard | None:
    with suppress(TypeError, ValueError, KeyError):
        parts, *rest = entry["card"]
        card = Scorecard(tuple(Part(*part) for part in parts), *rest)
        numbers = [*rest, *(number for part in card.parts for number in part)]
        if entry["stamp"] == stamp and all(type(each) is int and each >= 0 for each in numbers):
            named = [card.winner, card.culprit, *(part.person for part in card.parts)]
            return card if max(named) <= len(card.parts) and len(card.parts) in (0, seats) else None
    return None


def _read(home: Path) -> dict[str, Any]:
    match read_json(home / _FILE, _MAX_BYTES):
        case {"format": version, "games": dict(games)} if version == FORMAT:
            return games
    return {}
