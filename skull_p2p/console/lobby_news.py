"""A table's settings in words, and what has changed from one lobby to the next."""

from skull_p2p.console.grammar import joined, listed, quoted, seconds
from skull_p2p.console.history import Line, Tone
from skull_p2p.console.lobby_view import LobbyView
from skull_p2p.peer.game.turns import table_level
from skull_p2p.wire.frames import Settings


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


def watchers_rule(lobby: LobbyView) -> str:
    if not lobby.settings.watchers:
        return "Nobody may watch."
    return "Onlookers may watch, but not talk." if lobby.quiet else "Onlookers may watch and talk."


def level_rule(settings: Settings) -> str:
    return f"Bots play at level {table_level(settings)}."


def changes(before: LobbyView, after: LobbyView) -> Line | None:
    rules = [
        rule(after.settings)
        for rule in (leader_rule, bid_rule, clock_rule, links_rule)
        if rule(before.settings) != rule(after.settings)
    ]
    others = [now for was, now in zip(_others(before), _others(after), strict=True) if was != now]
    if before.locked and not after.locked:
        others.append("The table has no password any more.")
    others += _seats(before, after)
    if rules:
        return Line(joined("The rules have changed.", *rules, *others), Tone.WARNING)
    return Line(joined(*others)) if others else None


def _others(lobby: LobbyView) -> list[str]:
    title = f"The table is now called {quoted(lobby.settings.title)}."
    return [title, watchers_rule(lobby), level_rule(lobby.settings)]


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
