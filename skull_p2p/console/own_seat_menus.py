"""Menus about the seats that this computer plays, of which there may be several."""

from skull_p2p.console.game_view import GameView
from skull_p2p.console.grammar import name, whose
from skull_p2p.console.menus import Item, Menu, Question, seat_item
from skull_p2p.console.view import NEW_SEATING, View
from skull_p2p.peer.commands import Auto, Reveal
from skull_p2p.rules.events import Over


def unrevealed(game: GameView) -> list[int]:
    if not game.over or not game.me:
        return []
    ours = game.roster.run_by(frozenset({game.me})) - game.revealed.keys()
    return sorted(ours, key=lambda seat: (seat not in game.people_here, seat))


def _reveal(view: View) -> Question:
    game = view.game
    if not game or not unrevealed(game):
        return Question("There is nothing to show now.", [])
    seats = unrevealed(game)
    items = [_show_item(game, seat) for seat in seats]
    if seats == [game.you]:
        items = [Item("y", "Show them", Reveal(), pending="show your discs to everyone")]
    return Question("Show everyone what lay under each bid? The seals prove it.", items)


def _show_item(game: GameView, seat: int) -> Item:
    discs = f"{whose(game, seat)} discs"
    return seat_item(seat, discs, Reveal(seat), pending=f"show {discs} to everyone")


def _auto(view: View) -> Question:
    game = view.game
    if not game:
        return Question("No game is being played now.", [])
    items = []
    for seat in map(game.seat, game.people_here):
        deed = f"let a bot play for {name(game, seat.number)}"
        if seat.on_auto:
            deed = f"take {whose(game, seat.number)} seat back"
        label = deed[0].upper() + deed[1:]
        if not game.sharing:
            items.append(Item("y", label, Auto(), pending=deed))
        elif seat.alive:
            items.append(seat_item(seat.number, label, Auto(seat.number), pending=deed))
    return Question("Everyone is told when a bot stands in.", items, stacked=True)


REVEAL = Menu(_reveal, NEW_SEATING)
AUTO = Menu(_auto, (*NEW_SEATING, Over))
