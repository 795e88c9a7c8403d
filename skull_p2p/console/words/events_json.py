"""Game events as JSON, the same for a player, a watcher and an audit."""

import json

from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Face

Json = dict[str, object]

_GAME_EVENTS: dict[type, str] = {
    ev.Round: "round",
    ev.Placed: "placed",
    ev.BidMade: "bid",
    ev.Passed: "passed",
    ev.Challenger: "challenger",
    ev.Flipped: "flipped",
    ev.Scored: "scored",
    ev.Lost: "lost",
    ev.Eliminated: "eliminated",
    ev.Dropped: "dropped",
    ev.Void: "void",
    ev.Over: "over",
}
# Valid in JSON as they are, but a terminal obeys them, or a reader splits lines at them.
_ESCAPED = {
    code: f"\\u{code:04x}"
    for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def dumps(value: Json) -> str:
    line = _ENCODER.encode(value)
    return line if line.isascii() and line.isprintable() else line.translate(_ESCAPED)


def game_event(event: ev.Event) -> Json:
    line: Json = {"event": _GAME_EVENTS[type(event)]}
    for name in event.__match_args__:
        value = getattr(event, name)
        if value is not None and value is not False:
            line[name] = str(value) if isinstance(value, Face) else value
    return line
