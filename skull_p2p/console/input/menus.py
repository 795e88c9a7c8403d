"""What a key asks before its command is sent. Drawing them is the full screen's business."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from skull_p2p.console.input.intents import Intent, Mute, Several
from skull_p2p.console.input.layouts import latin
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import EVERY_BOT, EVERY_WATCHER, NEW_SEATING, View
from skull_p2p.console.words import drops, manual
from skull_p2p.console.words.grammar import joined, listed, name, names, whose
from skull_p2p.console.words.news import GONE_ON
from skull_p2p.peer import commands as peer
from skull_p2p.peer import notices as nt
from skull_p2p.peer.commands import Boast, Command, Drop, GiveUp, ShowDiscs, StepAway
from skull_p2p.rules.events import Over

SEAT_LETTERS = ("a", "b", "c")
SEAT_KEYS = (*"123456789", *SEAT_LETTERS)
_MOST_EFFECTS = 4
_CARRYING = (
    "The others reach each other through your computer. If they can't without it, the game stops"
    " until you resume."
)
MUTE_WATCHERS = Mute(EVERY_WATCHER, "Every watcher")
MUTE_BOTS = Mute(EVERY_BOT, "Every bot")


@dataclass(frozen=True)
class Unfinished:
    """The start of a typed command. The rest is asked for under `label`."""

    start: str
    label: str


@dataclass(frozen=True)
class Item:
    """One answer to a menu's question."""

    key: str
    label: str
    action: "Intent | Menu | Unfinished"
    other_keys: tuple[str, ...] = ()
    pending: str = ""  # for an answer that can't be undone: what it is called during its grace
    keeps_open: bool = False

    def __post_init__(self) -> None:
        assert latin(self.key) == self.key, "on some keyboards that key is a digit"


@dataclass(frozen=True)
class Question:
    """A menu as it stands now."""

    text: str
    items: list[Item]
    warnings: tuple[str, ...] = ()
    stacked: bool = False  # each item has rows of its own
    closing: str = "never mind"


@dataclass(frozen=True)
class Menu:
    """A panel at the foot of the screen. Its question follows the view while it is open."""

    question: Callable[[View], Question]
    closed_by: tuple[type, ...] = ()  # the notices that make it out of date
    is_about_the_round: bool = False  # so it must not be answered while the screen is behind


def drop(view: View) -> Menu:
    """Whether to agree, if someone has proposed a drop. Otherwise, whom to propose."""
    game = view.game
    if game and game.has_a_say and game.unanswered:
        return confirm_drop(tuple(game.unanswered))
    return DROP


def confirm_drop(seats: tuple[int, ...]) -> Menu:
    def question(view: View) -> Question:
        game = view.game
        if not game:
            return Question("No game is being played now.", [])
        without = f"without {names(game, seats)}"
        yes = Item("y", f"Go on {without}", Drop(seats), pending=f"go on {without}")
        effect = drops.effect(game, {*seats, *game.agreed})
        return Question(f"Go on {without}?", [yes], (effect,), stacked=True)

    return replace(DROP, question=question)


def seat_item(seat: int, label: str, action: Intent | Menu, pending: str = "") -> Item:
    return Item(SEAT_KEYS[seat - 1], label, action, pending=pending)


def _taunt(view: View) -> Question:
    taunts = enumerate(manual.TAUNTS, 1)
    return Question("Say:", [Item(str(number), text, peer.Say(text)) for number, text in taunts])


def _mute(view: View) -> Question:
    items = []
    for seat in view.seats:
        if seat.number != view.me and not seat.run_by:
            note = " (muted: undo)" if seat.key in view.muted else ""
            items.append(seat_item(seat.number, seat.name + note, Mute(seat.key, seat.name)))
    for sign, group in (("0", MUTE_WATCHERS), ("x", MUTE_BOTS)):
        note = " (muted: undo)" if group.key in view.muted else ""
        if view.watchers or group is MUTE_BOTS:
            items.append(Item(sign, group.name + note, group))
    return Question("Mute whom?", items)


def _drop(view: View) -> Question:
    game = view.game
    call_off = Item("0", "Call it off: nobody wins", peer.Abandon(), pending="call the game off")
    if not game or not game.me:
        text = "Call off this game? Only the host can, and its players play on."
        return Question(text, [call_off])
    people = _other_people(game)
    offers = [call_off] if game.may_abandon else []
    if len(people) == 1:
        text = f"Neither of two players can drop the other, so {names(game, people)} stays."
        return Question(text, offers)
    items = []
    for seat in people:
        note = "away" if seat in game.away_since else "still connected"
        name = game.seat(seat).name
        items.append(seat_item(seat, f"{name} ({note})", Drop((seat,)), f"go on without {name}"))
    away = tuple(seat for seat in people if seat in game.away_since)
    if len(away) > 1:
        without = f"go on without {names(game, away)}"
        items.append(Item("y", "Everyone who is away", Drop(away), pending=without))
    effects = _effects(game, people, name_owners=True)
    if len(effects) > _MOST_EFFECTS:
        effects = _effects(game, people, name_owners=False)
    text = "Go on without whom? It takes more than half of the players."
    return Question(text, [*items, *offers], effects)


def _effects(game: GameView, people: list[int], name_owners: bool) -> tuple[str, ...]:
    """What each choice would do, on top of the drops that the player has already asked for."""
    alike: dict[str, list[int]] = {}
    for seat in people:
        effect = drops.effect(game, {seat, *game.agreed}, name_owners)
        if effect:
            alike.setdefault(effect, []).append(seat)
    return tuple(drops.without(names(game, seats, "or"), effect) for effect, seats in alike.items())


def _other_people(game: GameView) -> list[int]:
    return [seat for seat in sorted(game.roster.people - {game.me}) if not game.seat(seat).dropped]


def _quit(view: View) -> Question:
    if view.lobby and view.lobby.hosting:
        guests = [seat for seat in view.lobby.seats[1:] if not seat.run_by]
        if not view.latest_game and not guests:
            return yes_or_no("Close the table?", "Close it", GiveUp())
        has_bots = any(seat.run_by == view.lobby.host and seat.is_bot for seat in view.lobby.seats)
        text = joined(
            "Quit? The next player becomes the host.", "Your bots go too." if has_bots else ""
        )
        return yes_or_no(text, "Quit", StepAway())
    game = view.game
    if not game or not game.has_a_say:
        return yes_or_no("Quit? Nobody has to wait for you.", "Quit", StepAway())
    mine = game.roster.run_by(frozenset({game.me}))
    is_carrying = bool(game.status and game.status.carrying)
    warnings = (_CARRYING,) if is_carrying else ()
    if not any(game.seat(seat).alive for seat in mine):
        text = "Quit? You are out, so the game goes on without you."
        if is_carrying:
            text = "Quit? You are out."
        return replace(yes_or_no(text, "Quit", GiveUp()), warnings=warnings)
    step_away = "Step away, and come back with skull-p2p resume."
    give_up = "Give up your seat and leave for good."
    if view.left_behind:
        step_away = joined(step_away, GONE_ON)
    else:
        step_away = joined(step_away, _who_waits(game))
        give_up = joined(give_up, _after_leaving(game, mine))
    items = [
        Item("1", step_away, StepAway(), pending="step away"),
        Item("2", give_up, GiveUp(), pending="leave for good"),
    ]
    computers = {game.roster.player(seat.number).runner for seat in game.seats if seat.alive}
    rivals = computers - {game.me}
    is_deserted = view.left_behind and len(rivals) == 1
    if is_deserted or (game.status and game.status.is_stalled):
        # `GiveUp` calls a stalled game off too, but would be a resignation if the other moved during the grace.
        call_off = Several((peer.Abandon(), StepAway()))
        label = "Call the game off, and quit. Nobody wins."
        items[1] = Item("2", label, call_off, pending="call it off")
    return Question("Step away, or leave?", items, warnings, stacked=True)


def yes_or_no(text: str, label: str, action: Intent) -> Question:
    item = Item("y", label, action, other_keys=("q", "enter"), pending=label[0].lower() + label[1:])
    return Question(text, [item], stacked=True)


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
DROP = Menu(_drop, (*NEW_SEATING, nt.Back, nt.Kept, nt.Cheat, Over), is_about_the_round=True)
QUIT = Menu(_quit)


def unrevealed(game: GameView) -> list[int]:
    if not game.over or not game.me:
        return []
    ours = game.roster.run_by(frozenset({game.me})) - set(game.revealed)
    return sorted(ours, key=lambda seat: (seat not in game.people_here, seat))


def reveal(view: View) -> Menu:
    game = view.result
    assert game
    return _showing("what lay under each bid", game, unrevealed(game), ShowDiscs)


def show_mine(view: View) -> Intent | None:
    """What one key shows. On a shared computer a menu must ask whose."""
    game = view.result
    if not game or game.sharing or not unrevealed(game):
        return None
    return Several(tuple(map(ShowDiscs, unrevealed(game))))


def may_boast(game: GameView) -> list[int]:
    number = game.ended_round
    had_discs = [seat for seat in game.people_here if game.mat(seat, number)]
    return [seat for seat in had_discs if (seat, number) not in game.shown_mats]


def boast(view: View) -> Menu:
    """It holds the round that had ended when it opened, so that no later one can come under a key."""
    game = view.game
    assert game
    number = game.ended_round
    what = f"what you had in round {number}"
    return _showing(what, game, may_boast(game), lambda seat: Boast(seat, number))


def confirm_showing(command: Boast | ShowDiscs) -> Menu:
    when = f"round {command.round}" if isinstance(command, Boast) else "every round"
    yes = Item("y", "Show them", command, pending="show those discs to everyone")
    return Menu(lambda _: Question(f"Show everyone the discs of {when}?", [yes]), NEW_SEATING)


def _showing(what: str, game: GameView, seats: list[int], show: Callable[[int], Command]) -> Menu:
    """One yes shows all of a person's seats. On a shared computer each answers for their own."""
    if game.sharing:
        items = []
        for seat in seats:
            discs = f"{whose(game, seat)} discs"
            items.append(seat_item(seat, discs, show(seat), f"show {discs} to everyone"))
    else:
        all_ours = Several(tuple(map(show, seats)))
        items = [Item("y", "Show them", all_ours, pending="show your discs to everyone")]
    question = Question(f"Show everyone {what}? Their computers check it.", items)
    if not seats:
        question = Question("There is nothing to show now.", [])
    return Menu(lambda _: question, NEW_SEATING)


def _auto(view: View) -> Question:
    game = view.game
    if not game:
        return Question("No game is being played now.", [])
    items = []
    for seat in map(game.seat, game.people_here):
        if seat.is_second_hand:
            continue
        deed = f"let a bot play for {name(game, seat.number)}"
        if seat.on_auto:
            deed = f"take {whose(game, seat.number)} seat back"
        label = deed[0].upper() + deed[1:]
        if not game.sharing:
            items.append(Item("y", label, peer.Auto(), pending=deed))
        else:
            items.append(seat_item(seat.number, label, peer.Auto(seat.number), pending=deed))
    text = f"Everyone is told when a bot stands in. Its level is {game.settings.level}."
    return Question(text, items, stacked=True)


AUTO = Menu(_auto, (*NEW_SEATING, Over))
