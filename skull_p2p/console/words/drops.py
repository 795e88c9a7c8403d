"""What a drop would do now. It turns face-down discs into flowers, so it can decide a game."""

from collections.abc import Collection

from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.words.grammar import agreeing, listed, name, names, spelled, subject
from skull_p2p.rules import events as ev
from skull_p2p.rules import play
from skull_p2p.rules.table import POINTS_TO_WIN, Phase, Table

_OPENERS = {"Nobody", "Nothing", "The", "Their", "This", "You"}


def effect(game: GameView, people: Collection[int], name_owners: bool = True) -> str:
    """What going on without `people` and their bots would do. Empty until the table is known."""
    if not game.status or not people:
        return ""
    table = game.status.table
    with_bots = game.roster.run_by(frozenset(people))
    going = sorted(seat for seat in with_bots if not table.seat(seat).dropped)
    try:
        after, events = play.drop(table, going)
    except play.IllegalMove:
        return "Nobody who owns a disc would be left, so the game could not go on."
    if ev.Over(after.winner, "last-standing") in events:
        return f"{subject(game, after.winner)} would win the game, as the last one standing."
    if ev.Void() in events:
        return "This round would be abandoned, and everyone would take their discs back."
    owners = [seat for seat in going if table.seat(seat).face_down]
    if owners and table.phase in (Phase.FLIPPING, Phase.SHOWING):
        discs = "Their face-down discs would count as flowers"
        if name_owners:
            discs = _forfeits(game, table, owners)
        text = f"{discs}, and {_need(game, table)}."
        if ev.Scored(table.bidder) in events:
            return f"{text} That would settle it at once."
        return text
    if after.round != table.round:
        return f"The next round would begin, led by {name(game, after.leader)}."
    if after.turn != table.turn:
        return f"{subject(game, after.turn)} would pick the disc that is lost instead."
    return "Nothing would change in this round."


def effect_without(game: GameView, people: Collection[int]) -> str:
    """The effect, after the names of those who would go."""
    text = effect(game, people)
    if not text:
        return ""
    return without(names(game, people), text)


def in_question(game: GameView) -> list[int]:
    """The people whom the player is being asked, or offered, to drop."""
    if not game.has_a_say:
        return []
    if game.proposed:
        return game.proposed
    if game.status and game.status.majority:
        return sorted(game.away_since)
    return []


def _forfeits(game: GameView, table: Table, owners: list[int]) -> str:
    whose = [f"{game.seat(seat).name}'s" for seat in owners if seat != game.me]
    if game.me in owners:
        whose.insert(0, "Your")
    count = sum(table.seat(seat).face_down for seat in owners)
    if count == 1:
        return f"{listed(whose)} disc would count as a flower"
    return f"{listed(whose)} {spelled(count, 'disc')} would count as flowers"


def _need(game: GameView, table: Table) -> str:
    challenger = table.bidder
    needs = f"{name(game, challenger)} {agreeing(game, challenger, 'need')}"
    flowers = spelled(table.bid - table.flipped, "flower")
    if table.seat(challenger).points + 1 == POINTS_TO_WIN:
        return f"{needs} {flowers} to win"
    return f"{needs} {flowers} for a point"


def without(who: str, effect: str) -> str:
    """One sentence of both. A name keeps its capital."""
    first, _, rest = effect.partition(" ")
    return f"Without {who}, {first.lower() if first in _OPENERS else first} {rest}"
