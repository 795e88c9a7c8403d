"""What each stored game came to for its player: `scorecards.json`, format 1.

An audit takes a tenth of a second, so its outcome is kept. The file can always be made again.
"""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from skull_p2p.store.games import StoredGame
from skull_p2p.store.home import read_json, replace_file

FORMAT = 1
_FILE = "scorecards.json"
_MAX_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Scorecard:
    """One seat's part in one game. The defaults are for a transcript that proves nothing."""

    bots: int = 0  # a bit for each seat, from the lowest
    winner: int = 0
    left: int = 0
    dropped: int = 0
    challenges: int = 0
    challenges_won: int = 0
    bluffs_caught: int = 0
    traps: int = 0

    def is_bot(self, seat: int) -> bool:
        return bool(self.bots >> (seat - 1) & 1)


_FIELDS = {field.name for field in fields(Scorecard)}


def scorecards(
    home: Path, games: Sequence[StoredGame], score: Callable[[StoredGame], Scorecard]
) -> list[Scorecard]:
    """One for each of `games`. `score` is asked only about transcripts that are new, or have changed."""
    before = _read(home)
    kept, cards = dict(before), []
    for game in games:
        name, stamp = game.transcript.name, _stamp(game.transcript)
        card = _card_in(kept.get(name), stamp)
        if not card:
            card = score(game)
            kept[name] = {"stamp": stamp, "card": asdict(card)}
        cards.append(card)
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


def _card_in(entry: Any, stamp: list[int]) -> Scorecard | None:
    match entry:
        case {"stamp": kept_stamp, "card": dict(card)} if kept_stamp == stamp:
            is_sound = card.keys() == _FIELDS and all(type(each) is int for each in card.values())
            return Scorecard(**card) if is_sound else None
    return None


def _read(home: Path) -> dict[str, Any]:
    match read_json(home / _FILE, _MAX_BYTES):
        case {"format": version, "games": dict(games)} if version == FORMAT:
            return games
    return {}
