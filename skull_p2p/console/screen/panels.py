"""Pages and small menus that open over the table."""

from typing import NamedTuple

from skull_p2p.console import manual, reads, situation
from skull_p2p.console.screen import table, theme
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
from skull_p2p.console.view import View

PAGES = {
    "welcome": "Welcome",
    "help": "How to play",
    "reads": "What each player has shown",
    "proofs": "Proofs",
    "history": "History",
}
_SEAT_KEYS = "123456789abc"
_KEYS = (
    "Press the key on a button, click it, or use the arrows and Enter. h hides your discs, t talks, y taunts, m mutes,"
    " r shows what each player has done, l the history, a the proofs, d drops someone who has gone, and : takes"
    " a typed command."
)
_TOP = "If friends all see the same four words, they are at one table. The number counts the signed moves checked."


class Item(NamedTuple):
    key: str
    label: str
    command: str


def menu(name: str, view: View) -> tuple[str, list[Item]]:
    """A menu's question, and the command behind each answer."""
    players = view.lobby.players if view.lobby else view.game.roster.players if view.game else ()
    others = [seat for seat in range(1, len(players) + 1) if seat != view.me]
    people = [seat for seat in others if players[seat - 1].runner == seat]

    def seats(numbers: list[int], notes: dict[int, str]) -> list[Item]:
        return [
            Item(_SEAT_KEYS[n - 1], view.names[n - 1] + notes.get(n, ""), f"{name} {n}")
            for n in numbers
        ]

    match name:
        case "taunt":
            return "Say:", [
                Item(str(n), text, f"say {text}") for n, text in enumerate(manual.TAUNTS, 1)
            ]
        case "kick":
            return "Remove whom from the table?", seats(others, {})
        case "mute":
            return "Mute whom?", seats(
                people, {n: " (muted: undo)" for n in people if view.names[n - 1] in view.muted}
            )
        case "drop":
            here = [n for n in people if not view.seat(n).dropped]
            notes = {
                n: " (away)" if view.seat(n).away_since is not None else " (still connected)"
                for n in here
            }
            return "Go on without whom? All who stay must agree.", seats(here, notes)
        case _:
            return _quitting(view)


def _quitting(view: View) -> tuple[str, list[Item]]:
    game, lobby = view.game, view.lobby
    if lobby and lobby.hosting:
        if not game:
            return "Close the table? Everyone in the lobby is sent away.", [
                Item("y", "Close it", "leave")
            ]
        return "Quit? The next player becomes the host, and your bots go with you.", [
            Item("y", "Quit", "quit")
        ]
    if not (game and view.playing and view.me) or view.seat(view.me).dropped:
        return "Quit? Nobody has to wait for you.", [Item("y", "Quit", "quit")]
    mine = game.roster.run_by(frozenset({view.me}))
    if not any(view.seat(seat).alive for seat in mine):
        return "Quit? You are out, so the game goes on without you.", [Item("y", "Quit", "leave")]
    bots = [view.seat(seat).name for seat in sorted(mine - {view.me}) if view.seat(seat).alive]
    friends = [
        view.seat(seat).name
        for seat in sorted(game.roster.people - mine)
        if not view.seat(seat).dropped
    ]
    rivals = [seat.name for seat in view.seats if seat.alive and seat.number not in mine]
    waits = (
        f"{listed(friends)} must wait for you{', or vote to go on' * (len(friends) > 1)}."
        if friends
        else "The bots will wait."
    )
    then = (
        f"{rivals[0]} wins."
        if len(rivals) == 1
        else "The others play on."
        if rivals
        else "The game ends unfinished."
    )
    goes = f"{listed(bots)} must go with you. " if bots and friends else ""
    # Not `l`, which a player presses all evening for the log.
    return "Step away, or leave?", [
        Item("s", f"Step away, and come back with skull-p2p resume. {waits}", "quit"),
        Item("g", f"Give up your seat and leave for good. {goes}{then}", "leave"),
    ]


def menu_rows(state: State, width: int) -> list[Row]:
    question, items = menu(state.panel, state.view)
    rows = paragraph(question, width, "bold")
    if state.panel == "quit":
        for item in items:
            lines = paragraph(item.label, width, "", [Span(f" {item.key} ", "button"), Span(" ")])
            rows += [[span._replace(key=item.key) for span in line] for line in lines]
    else:
        rows += flow(
            ([Span(f" {i.key} ", "button", i.key), Span(f" {i.label}", "", i.key)] for i in items),
            width,
        )
    return [*rows, *flow([hint("escape", "never mind", "Esc")], width)]


def page(state: State, width: int, height: int) -> list[Row]:
    view, room = state.view, height - 3
    if state.panel == "history":
        body, more = table.history(state, width, room), True
    else:
        rows = {"welcome": _welcome, "help": _help, "reads": _reads, "proofs": _proofs}[
            state.panel
        ](state, width)
        # As in the history, a higher scroll is further up; here the top is zero.
        state.scroll = min(0, max(state.scroll, room - len(rows)))
        body, more = filled(rows[-state.scroll :], room), len(rows) > room
    if state.panel == "welcome":
        return [
            table.header(view, width),
            rule(width, "Welcome"),
            *body,
            [Span(" Press any key to begin. ", "banner")],
        ]
    keys = [hint("escape", "back", "Esc"), *[hint("down", "scroll", "↑↓")] * more]
    keys += [[Span(" It is your move. ", "banner", "escape")]] * bool(view.prompt)
    return [
        table.header(view, width),
        rule(width, PAGES[state.panel]),
        *body,
        *flow(keys, width)[:1],
    ]


def _welcome(state: State, width: int) -> list[Row]:
    back = f"seat{state.view.me}"
    pictures = [
        theme.picture(name, back, state.ascii_only)
        for name in ("flower", "flower", "flower", "skull", "back")
    ]
    gaps = ("   ", " ", " ", " ", "    face down: ")
    discs = [
        [
            span
            for gap, picture in zip(gaps, pictures, strict=True)
            for span in (Span(gap if row == 1 else " " * len(gap), "dim"), *picture[row])
        ]
        for row in range(4)
    ]
    closing = "You play two bots, and a coach tells you what to press. Your mat is the frame under your name."
    primer = [row for line in manual.PRIMER for row in paragraph(line, width)]
    return [[], *discs, [], *primer, [], *paragraph(closing, width, "coach bold")]


def _help(state: State, width: int) -> list[Row]:
    view = state.view
    settings = view.lobby.settings if view.lobby else view.game.settings if view.game else None
    sections = [
        *manual.RULES,
        *([("Table", situation.house_rules(settings))] if settings else []),
        ("Keys", _KEYS),
        ("Top line", _TOP),
    ]
    return [
        row
        for title, text in sections
        for row in paragraph(text, width, "", [Span(f"{title:<9}", "bold")])
    ]


def _reads(state: State, width: int) -> list[Row]:
    view = state.view
    columns = reads.COLUMNS if width >= 78 else reads.COLUMNS[-3:]
    name = 14
    room = max(0, width - name - sum(len(column) + 1 for column in columns) - 3)
    rows = [
        [
            Span(
                " " * (name + 1) + "".join(f" {column}" for column in columns) + "  latest flips",
                "dim",
            )
        ]
    ]
    for seat in view.seats:
        counts = view.reads.counts[seat.number]
        label = fit(
            [Span(shortened(f"{seat.number} {seat.name}", name), f"seat{seat.number} bold")], name
        )
        figures = [
            Span(f"{counts[c] or '·':>{len(c) + 1}}", "" if counts[c] else "dim") for c in columns
        ]
        shown = [theme.MARKS[face] for face in view.reads.shown[seat.number][::-1][:room]]
        rows.append([Span(" "), *label, *figures, Span("  "), *shown])
    return [*rows, [], *paragraph(reads.LEGEND, width, "dim")]


def _proofs(state: State, width: int) -> list[Row]:
    first, *rest = state.proofs or ["Checking every signature and proof again…"]
    return [
        *paragraph(first, width, "bold"),
        [],
        *(row for line in rest for row in paragraph(line, width)),
    ]
