"""The whole screen: a page if one is open, or else the table or the lobby, with any menu at its foot."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from skull_p2p.console import situation
from skull_p2p.console.input import answers, verbs
from skull_p2p.console.input.menus import Item, Menu
from skull_p2p.console.screen.draw import lobby, parts, tabletop
from skull_p2p.console.screen.draw.state import Body, Page, State
from skull_p2p.console.screen.terminal import theme
from skull_p2p.console.screen.terminal.spans import (
    Drawing,
    Row,
    Span,
    centred,
    filled,
    fit,
    flow,
    hint,
    paragraph,
    pressing,
    rule,
    shortened,
    width_of,
)
from skull_p2p.console.state import game_view
from skull_p2p.console.view import NEW_SEATING, View
from skull_p2p.console.words import manual, recap

_NAME_COLUMN = 14
_USAGE_COLUMN = 16
_MARKS = "By a name, @2 means that they play at seat 2's computer, and (z) that a bot stands in."
_TOP_LINE = (
    "If friends all see the same four words, they are at one table."
    " The number counts the signed moves checked."
)


def page_for(topic: str) -> Page | None:
    for page in PAGES:
        if any(verb.name == topic for verb in page.opened_by):
            return page
    return None


def draw_page(page: Page, state: State, width: int, height: int, waiting: str) -> Drawing:
    body = page.body(state, width, height - 3)
    if page.closing:
        foot = [Span(f" {page.closing} ", "banner")]
    else:
        foot = _page_foot(state.view, body.scrolls or page.opens_at_end, waiting)
    rows = [parts.header(state.view, width), rule(width, page.title), *body.rows, fit(foot, width)]
    return Drawing(rows, body.scroll)


def menu_rows(menu: Menu, view: View, width: int) -> list[Row]:
    question = menu.question(view)
    rows = paragraph(question.text, width, "bold")
    for warning in question.warnings:
        rows += paragraph(warning, width, "warning")
    if question.stacked:
        for item in question.items:
            lines = paragraph(item.label, width, "", [_key(item), Span(" ")])
            rows += [pressing(line, item.key) for line in lines]
    else:
        items = [
            pressing([_key(item), Span(f" {item.label}")], item.key) for item in question.items
        ]
        rows += flow(items, width)
    return [*rows, *flow([hint("escape", question.closing, "Esc")], width)]


def _key(item: Item) -> Span:
    return Span(f" {item.key} ", "button")


def _page_foot(view: View, scrolls: bool, waiting: str) -> Row:
    row = [Span(" "), *hint("escape", "back", "Esc"), Span("  ")]
    if scrolls:
        row += [*hint("down", "scroll", "↑↓"), Span("  ")]
    if view.awaits_a_move:
        return [*row, Span(" It is your move. ", "banner", "escape")]
    return [*row, Span(waiting, "dim")]


def _from_the_top(all_rows: Callable[[State, int], list[Row]]) -> Body:
    def body(state: State, width: int, height: int) -> Drawing:
        rows = all_rows(state, width)
        scroll = max(0, min(state.scroll, len(rows) - height))
        return Drawing(filled(rows[scroll:], height), scroll, scrolls=len(rows) > height)

    return body


def _welcome(state: State, width: int) -> list[Row]:
    def disc(name: str) -> list[Row]:
        return theme.picture(name, f"seat{state.view.me}", state.ascii_only)

    rows: list[Row] = [[]]
    label = "    face down: "
    pictures = zip(disc("flower"), disc("skull"), disc("back"), strict=True)
    for index, (flower, skull, back) in enumerate(pictures):
        between = Span(label if index == 1 else " " * len(label), "dim")
        rows.append([Span("   "), *[*flower, Span(" ")] * 3, *skull, between, *back])
    rows.append([])
    for line in manual.PRIMER:
        rows += paragraph(line, width)
    closing = (
        "You play two bots, and a coach tells you what to press."
        " Your mat is the frame under your name."
    )
    return [*rows, [], *paragraph(closing, width, "coach bold")]


def _help(state: State, width: int) -> list[Row]:
    sections = {title: [text] for title, text in manual.RULES.items()}
    if state.view.settings:
        sections["Table"] = [situation.house_rules(state.view.settings)]
    sections["Keys"] = _keys()
    sections["Marks"] = [_MARKS]
    sections["Top line"] = [_TOP_LINE]
    rows = []
    for title, (first, *rest) in sections.items():
        rows += paragraph(first, width, "", [Span(f"{title:<9}", "bold")])
        for text in rest:
            rows += paragraph(text, width, "", [Span(" " * 9)])
    return rows


def _keys() -> list[str]:
    groups: dict[str, list[str]] = {}
    for verb in verbs.VERBS:
        if verb.key:
            use = f"{parts.key_name(verb.key)} {verb.help}"
            groups.setdefault(verb.when.heading, []).append(use)
    return [
        "Press the key on a button, click it, or use the arrows and Enter.",
        *(f"{heading}: {'; '.join(uses)}." for heading, uses in groups.items()),
        "A move is shown for half a second before it is played. Any other key takes it back, and"
        " Enter plays it at once.",
        "For any typed command, press the colon. Type :help for the list.",
    ]


def _typed_commands(state: State, width: int) -> list[Row]:
    rows = paragraph(manual.MOVES, width)
    usages = {f"{each.name} {each.takes}": each.help for each in verbs.VERBS if each.read}
    for usage, effect in usages.items():
        rows += paragraph(effect, width, "", [Span(f"{usage:<{_USAGE_COLUMN}}", "bold")])
    return rows


def _reads(state: State, width: int) -> list[Row]:
    game = state.view.latest_game
    if not game:
        return paragraph(answers.NO_GAME, width)
    columns = game_view.COLUMNS if width >= 78 else game_view.COLUMNS[-3:]
    headings = "".join(f" {column}" for column in columns)
    rows = [[Span(f" {' ' * _NAME_COLUMN}{headings}  latest flips", "dim")]]
    for seat in game.seats:
        name = shortened(f"{seat.number} {seat.name}", _NAME_COLUMN)
        row = [Span(" "), *fit([Span(name, f"seat{seat.number} bold")], _NAME_COLUMN)]
        counts = game.reads.counts.get(seat.number, Counter())
        row += [_figure(counts[column], len(column) + 1) for column in columns]
        row.append(Span("  "))
        latest_first = game.reads.shown.get(seat.number, [])[::-1]
        room = max(0, width - width_of(row))
        rows.append([*row, *(theme.MARKS[face] for face in latest_first[:room])])
    return [*rows, [], *paragraph(game_view.LEGEND, width, "dim")]


def _figure(count: int, width: int) -> Span:
    if count:
        return Span(f"{count:>{width}}")
    return Span(f"{'·':>{width}}", "dim")


def _recap(state: State, width: int) -> list[Row]:
    game = state.view.latest_game
    if not game:
        return paragraph(answers.NO_GAME, width)
    rows = [row for line in recap.rounds(game) for row in paragraph(line, width)]
    rows += [[], *paragraph(recap.bluffs(game), width)]
    rows += paragraph(recap.turning_point(game), width, "bold")
    for seat in game.revealed:
        rows += [[], *paragraph(recap.revealed(game, seat), width, f"seat{seat} bold")]
        rows += [row for line in recap.revealed_mats(game, seat) for row in paragraph(line, width)]
    return rows


def _proofs(state: State, width: int) -> list[Row]:
    verdict, *details = state.proofs or ["Checking every signature and proof again…"]
    rows = [*paragraph(verdict, width, "bold"), []]
    for line in details:
        rows += paragraph(line, width)
    return rows


def _history(state: State, width: int, height: int) -> Drawing:
    return parts.history(state.view, width, height, state.scroll)


WELCOME = Page("Welcome", _from_the_top(_welcome), closing="Press any key to begin.")
HELP = Page("How to play", _from_the_top(_help), (verbs.RULES,))
TYPED = Page("What you can type after a colon", _from_the_top(_typed_commands), (verbs.HELP,))
READS = Page("What each player has shown", _from_the_top(_reads), (verbs.READS,), NEW_SEATING)
RECAP = Page("The game in brief", _from_the_top(_recap), (verbs.RECAP,), NEW_SEATING)
PROOFS = Page("Proofs", _from_the_top(_proofs), (verbs.PROOFS,), NEW_SEATING)
HISTORY = Page("History", _history, (verbs.HISTORY,), opens_at_end=True)
PAGES = (WELCOME, HELP, TYPED, READS, RECAP, PROOFS, HISTORY)


_WIDEST_PAGE = 100


def draw_screen(state: State, width: int, height: int, now: float) -> Drawing:
    view, panel = state.view, state.panel
    if isinstance(panel, Page):
        return _in_a_column(panel, state, width, height, situation.waiting(view))
    menu = partial(menu_rows, panel, view) if panel else None
    if view.game:
        return tabletop.draw(state, view.game, width, height, now, menu)
    return lobby.draw(state, width, height, menu)


def _in_a_column(panel: Page, state: State, width: int, height: int, waiting: str) -> Drawing:
    """In a column that is narrow enough to read."""
    column = min(width, _WIDEST_PAGE)
    drawing = draw_page(panel, state, column, height, waiting)
    return Drawing(centred(drawing.rows, column, width), drawing.scroll)
