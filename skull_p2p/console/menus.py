"""What a key asks before its command is sent. Drawing them is the full screen's business."""

from collections.abc import Callable
from dataclasses import dataclass

from skull_p2p.console import drops, manual
from skull_p2p.console.actions import Action, Mute
from skull_p2p.console.game_view import GameView
from skull_p2p.console.grammar import joined, listed, names
from skull_p2p.console.sentences import GONE_ON
from skull_p2p.console.view import NEW_SEATING, View
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Drop, GiveUp, Say, StepAway
from skull_p2p.rules.events import Over

_SEAT_KEYS = "123456789abc"
_MOST_EFFECTS = 4


@dataclass(frozen=True)
class Item:
    """One answer to a menu's question."""

    key: str
    label: str
    action: Action
    other_keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """A menu as it stands now."""

    text: str
    items: list[Item]
    warnings: tuple[str, ...] = ()
    stacked: bool = False  # each item has rows of its own


@dataclass(frozen=True)
class Menu:
    """A panel at the foot of the screen. Its question follows the view while it is open."""

    question: Callable[[View], Question]
    closed_by: tuple[type, ...] = ()  # the notices that make it out of date


def of_other_seats(text: str, action: Callable[[int], Action]) -> Menu:
    """A menu that asks for any seat but the player's own."""

    def question(view: View) -> Question:
        others = [seat for seat in view.seats if seat.number != view.me]
        items = [_seat_item(seat.number, seat.name, action(seat.number)) for seat in others]
        return Question(text, items)

    return Menu(question, NEW_SEATING)


def _seat_item(seat: int, label: str, action: Action) -> Item:
    return Item(_SEAT_KEYS[seat - 1], label, action)


def _taunt(view: View) -> Question:
    taunts = enumerate(manual.TAUNTS, 1)
    return Question("Say:", [Item(str(number), text, Say(text)) for number, text in taunts])


def _mute(view: View) -> Question:
    items = []
    for seat in view.seats:
        if seat.number != view.me and not seat.run_by:
            note = " (muted: undo)" if seat.name in view.muted else ""
            items.append(_seat_item(seat.number, seat.name + note, Mute(seat.name)))
    return Question("Mute whom?", items)


def _drop(view: View) -> Question:
    text = "Go on without whom? All who stay must agree."
    game = view.game
    if not game:
        return Question(text, [])
    people = _other_people(game)
    items = []
    for seat in people:
        note = "away" if seat in game.away_since else "still connected"
        items.append(_seat_item(seat, f"{game.seat(seat).name} ({note})", Drop(seat)))
    effects = _effects(game, people, name_owners=True)
    if len(effects) > _MOST_EFFECTS:
        effects = _effects(game, people, name_owners=False)
    return Question(text, items, effects)


def _effects(game: GameView, people: list[int], name_owners: bool) -> tuple[str, ...]:
    """What each choice would do, on top of the drops that the player has already asked for."""
    alike: dict[str, list[int]] = {}
    for seat in people:
        effect = drops.effect(game, {seat, *game.agreed}, name_owners)
        if effect:
            alike.setdefault(effect, []).append(seat)
    return tuple(f"Without {names(game, seats, 'or')}: {effect}" for effect, seats in alike.items())


def _other_people(game: GameView) -> list[int]:
    return [seat for seat in sorted(game.roster.people - {game.me}) if not game.seat(seat).dropped]


def _quit(view: View) -> Question:
    if view.lobby and view.lobby.hosting:
        if not view.latest_game:
            text = "Close the table? Everyone in the lobby is sent away."
            return _yes_or_no(text, "Close it", GiveUp())
        text = "Quit? The next player becomes the host, and your bots go with you."
        return _yes_or_no(text, "Quit", StepAway())
    game = view.game
    if not game or not game.has_a_say:
        return _yes_or_no("Quit? Nobody has to wait for you.", "Quit", StepAway())
    mine = game.roster.run_by(frozenset({game.me}))
    if not any(game.seat(seat).alive for seat in mine):
        return _yes_or_no("Quit? You are out, so the game goes on without you.", "Quit", GiveUp())
    step_away = "Step away, and come back with skull-p2p resume."
    give_up = "Give up your seat and leave for good."
    if view.left_behind:
        step_away = joined(step_away, GONE_ON)
    else:
        step_away = joined(step_away, _who_waits(game))
        give_up = joined(give_up, _after_leaving(game, mine))
    # Not `l`, which a player presses all evening for the log.
    items = [Item("s", step_away, StepAway()), Item("g", give_up, GiveUp())]
    return Question("Step away, or leave?", items, stacked=True)


def _yes_or_no(text: str, label: str, action: Action) -> Question:
    return Question(text, [Item("y", label, action, other_keys=("q", "enter"))], stacked=True)


def _who_waits(game: GameView) -> str:
    friends = _other_people(game)
    if not friends:
        return "The bots will wait."
    if len(friends) == 1:
        return f"{names(game, friends)} must wait for you."
    return f"{names(game, friends)} must wait for you, or vote to go on."


def _after_leaving(game: GameView, mine: frozenset[int]) -> str:
    living = [seat for seat in game.seats if seat.alive]
    bots = [seat.name for seat in living if seat.run_by and seat.number in mine]
    rivals = [seat.name for seat in living if seat.number not in mine]
    sentences = []
    if bots and _other_people(game):
        sentences.append(f"{listed(bots)} must go with you.")
    if len(rivals) == 1:
        sentences.append(f"{rivals[0]} wins.")
    elif rivals:
        sentences.append("The others play on.")
    else:
        sentences.append("The game ends unfinished.")
    return joined(*sentences)


TAUNT = Menu(_taunt)
MUTE = Menu(_mute, NEW_SEATING)
DROP = Menu(_drop, (*NEW_SEATING, nt.Back, nt.Kept, nt.Cheat, Over))
QUIT = Menu(_quit)
