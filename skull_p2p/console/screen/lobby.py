"""The lobby screen: who is here, how friends get in, and the game in five lines."""

from skull_p2p.console import manual, situation
from skull_p2p.console.screen import table
from skull_p2p.console.screen.spans import (
    Row,
    Span,
    filled,
    fit,
    flow,
    hint,
    paragraph,
    rule,
    shortened,
)
from skull_p2p.console.screen.state import State
from skull_p2p.console.sentences import listed
from skull_p2p.peer.notices import InLobby
from skull_p2p.rules.table import MAX_SEATS, MIN_SEATS

_COLUMN = 38


def draw(state: State, width: int, height: int, menu: list[Row]) -> list[Row]:
    view, lobby = state.view, state.view.lobby
    top = [table.header(view, width, situation.score(view))]
    if view.tossing:
        waiting = f"Tossing for who starts. Waiting for {listed(view.tossing.missing)}."
    else:
        waiting = situation.lobby_wait(lobby) if lobby else "Sitting down…"
    foot = [
        rule(width),
        *paragraph(state.flash or waiting, width, "warning bold" if state.flash else "bold"),
        *(flow(_buttons(lobby), width) if lobby and not view.tossing else []),
        *flow(
            [*[hint("t", "talk")] * bool(view.me), hint("?", "rules and keys"), hint("q", "quit")],
            width,
        ),
    ]
    foot = [rule(width), *menu] if menu else foot
    if lobby:
        top += [[], *_seats(lobby, width), []]
        if lobby.hosting and view.listening:
            top += paragraph(
                "skull-p2p join", width, "bold", [Span("Friends on this Wi-Fi type: ")]
            )
            top += paragraph(
                situation.how_to_join(view.listening),
                width,
                "bold",
                [Span("If that finds nothing: ")],
            )
        top += paragraph(situation.house_rules(lobby.settings), width, "dim")
        primer = [
            rule(width, "How to play"),
            *(row for line in manual.PRIMER for row in paragraph(line, width)),
        ]
        if len(top) + len(primer) + len(foot) + 2 * bool(view.history) <= height:
            top += primer
    room = height - len(top) - len(foot) - 1
    talk = [rule(width), *table.history(state, width, room)] if room > 0 and view.history else []
    return [*filled([*top, *talk], height - len(foot)), *foot][-height:]


def _seats(lobby: InLobby, width: int) -> list[Row]:
    seats: list[Row] = []
    for number, player in enumerate(lobby.players, 1):
        if player.runner != number:
            role = f"bot, run by {lobby.players[player.runner - 1].name}"
        else:
            role = ", ".join(
                ["you"] * (number == lobby.seat)
                + ["host"] * (number == 1 and not lobby.waiting_for)
            )
        name = Span(f" {number:>2} ● {shortened(player.name, 20)}", f"seat{number} bold")
        seats.append([name, Span(f" ({role})" if role else "", "dim")])
    wanted = lobby.settings.players or MIN_SEATS
    seats += [
        [Span(f" {number:>2} ○ empty", "dim")] for number in range(len(seats) + 1, wanted + 1)
    ]
    columns = 1 if len(seats) <= 4 else max(2, min(3, width // _COLUMN))
    depth = -(-len(seats) // columns)
    return [
        [span for seat in seats[row::depth] for span in fit(seat, width // columns)]
        for row in range(depth)
    ]


def _buttons(lobby: InLobby) -> list[Row]:
    offered = [
        ("enter", "start", lobby.hosting and len(lobby.players) >= MIN_SEATS),
        ("b", "add a bot", lobby.seat and len(lobby.players) < MAX_SEATS),
        ("k", "kick", lobby.hosting and len(lobby.players) > 1),
    ]
    return [
        [Span(f" {key.replace('enter', 'Enter')} ", "button", key), Span(f" {label} ", "bold", key)]
        for key, label, on in offered
        if on
    ]
