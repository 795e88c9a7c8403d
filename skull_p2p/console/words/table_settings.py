"""A table's settings in words, and what has changed from one lobby to the next."""

from collections import Counter
from collections.abc import Callable, Iterable

from skull_p2p.console.state.lobby_view import LobbyView
from skull_p2p.console.words.grammar import joined, listed, plural, quoted, seconds
from skull_p2p.console.words.history import Line, Tone
from skull_p2p.peer.notices import StandIn
from skull_p2p.wire.settings import Door, Settings, Watchers


def leader_rule(settings: Settings) -> str:
    leader = "the skull's owner" if settings.skull_owner_leads else "the bidder"
    return f"After a skull, {leader} leads."


def bid_rule(settings: Settings) -> str:
    opening = "your own stack's height" if settings.bid_own_stack else "1"
    return f"Bids open at {opening}."


def clock_rule(settings: Settings) -> str:
    if not settings.turn_ms:
        return "There is no turn clock."
    return f"You have {seconds(settings.turn_ms)} for a turn."


def links_rule(settings: Settings) -> str:
    return "Guests link to each other." if settings.direct else "All traffic goes through the host."


def watchers_rule(settings: Settings) -> str:
    return {
        Watchers.NO: "Nobody may watch.",
        Watchers.YES: "Watchers may watch and talk.",
        Watchers.QUIET: "Watchers may watch, but not talk.",
    }[settings.watchers]


def door_rule(settings: Settings) -> str:
    if settings.door is Door.ASK:
        return "Newcomers knock, and the host lets them in."
    return "The door is open."


def level_rule(settings: Settings) -> str:
    return f"Bots play at level {settings.level}."


def match_rule(settings: Settings) -> str:
    if not settings.match:
        return "Each game stands alone, with no match."
    return f"The first to win {plural(settings.match, 'game')} takes the match."


def house_rules(settings: Settings) -> str:
    sentences = [leader_rule(settings), bid_rule(settings)]
    if settings.turn_ms:
        sentences.append(clock_rule(settings))
    if not settings.direct:
        sentences.append(links_rule(settings))
    return joined(*sentences)


def changes(before: LobbyView, after: LobbyView) -> Line | None:
    rules = _changed(_RULES, before.settings, after.settings)
    others = [*_changed(_OTHERS, before.settings, after.settings), *_seats(before, after)]
    if rules:
        return Line(joined("The rules have changed.", *rules, *others), Tone.WARNING)
    return Line(joined(*others)) if others else None


def stand_ins_changes(changes: StandIn) -> str:
    """All that a yes would take over."""
    ours, theirs, deeds = changes.ours, changes.theirs, []
    if changes.admitted:
        deeds.append(f"let in {listed(name or 'someone' for name in changes.admitted)}")
    if changes.barred:
        deeds.append(f"kicked {listed(name or 'someone' for name in changes.barred)}")
    if theirs.lock != ours.lock:
        deeds.append("set a password" if theirs.lock else "removed the password")
    if theirs._replace(lock=ours.lock) != ours:
        deeds.append("changed the settings")
    for winner, games in Counter(changes.winners).items():
        deeds.append(f"saw {winner or 'someone'} win {plural(games, 'game')}")
    if changes.began_a_game:
        deeds.append("began a game")
    who = changes.name or "A guest"
    claim = f"{who} says that, while you were away, they {listed(deeds)}."
    return joined(claim, *_changed((*_RULES, *_OTHERS, _flags), ours, theirs))


def _title(settings: Settings) -> str:
    return f"The table is now called {quoted(settings.title)}."


def _flags(settings: Settings) -> str:
    """What only `host`'s flags set, so that no honest stand-in changes it."""
    start = f"at {settings.players} seats" if settings.players else "on Enter"
    announced = "announced" if settings.announce else "not announced"
    pause = seconds(settings.bot_ms)
    return f"Games start {start}, bots pause {pause}, and the table is {announced}."


_RULES = (leader_rule, bid_rule, clock_rule, links_rule)
_OTHERS = (_title, watchers_rule, door_rule, level_rule, match_rule)


def _changed(
    rules: Iterable[Callable[[Settings], str]], before: Settings, after: Settings
) -> list[str]:
    return [rule(after) for rule in rules if rule(before) != rule(after)]


def _seats(before: LobbyView, after: LobbyView) -> list[str]:
    names = {seat.key: seat.name for seat in before.seats}
    stayed = [seat for seat in after.seats if seat.key in names]
    renamed = [seat for seat in stayed if seat.name != names[seat.key]]
    sentences = [f"{names[seat.key]} is now called {seat.name}." for seat in renamed]
    circle = [seat.key for seat in stayed]
    old_circle = [key for key in names if key in circle]
    turns = [old_circle[first:] + old_circle[:first] for first in range(len(old_circle))]
    if circle and circle not in turns:
        sentences.append(f"The order is now {listed(seat.name for seat in after.seats)}.")
    return sentences
