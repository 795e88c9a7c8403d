"""The whole screen: an open page, a slide, the room, the table or the lobby, with any menu at its foot."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from skull_p2p.console import situation
from skull_p2p.console.input import answers, verbs
from skull_p2p.console.input.menus import Item, Menu
from skull_p2p.console.screen.draw import grid, lobby, offers, parts, podium, room, slides, tabletop
from skull_p2p.console.screen.draw.plan import is_for_a_room
from skull_p2p.console.screen.draw.state import Act, Body, Page, State
from skull_p2p.console.screen.terminal import spans, theme
from skull_p2p.console.screen.terminal.spans import Drawing, Row, Size, Span, hint, paragraph
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.view import NEW_SEATING, View
from skull_p2p.console.words import decision, manual, table_settings
from skull_p2p.console.words.grammar import listed
from skull_p2p.peer.notices import Started
from skull_p2p.rules.events import Over

_WIDEST_PAGE = 100
_KEY = 8
_WITH_WORDS = 60
_MARKS = "By a name, @2 means that they play at seat 2's computer, and (z) that a bot stands in."
_CHECKS = "The ✓ on the top line says that every move so far has been checked, and was fair."
_GRACE = "A key plays its move after half a second. Enter plays it at once, and any other key takes it back."


def draw_screen(state: State, width: int, height: int, now: float) -> Drawing:
    view, panel = state.view, state.panel
    if isinstance(panel, Page):
        column = width if panel in (GRID, PODIUM) else min(width, _WIDEST_PAGE)
        page = _draw_page(panel, state, column, height)
        return Drawing(spans.centred(page.rows, column, width), page.scroll)
    menu = partial(menu_rows, panel, view) if panel else None
    size = Size(width, height)
    if view.result and state.slide.act is not Act.ROOM:
        return slides.draw(state, view.result, size, now, menu)
    in_the_room = room.draw(state, size, now, menu) if _is_between_games(state, size) else None
    if in_the_room:
        return in_the_room
    if view.game:
        return tabletop.draw(state, view.game, width, height, now, menu)
    return lobby.draw(state, width, height, menu)


def _is_between_games(state: State, size: Size) -> bool:
    """The last flip has its moment first. Someone who has yet to play gets a lobby with the rules in it."""
    view = state.view
    if view.game:
        return view.result is not None and not isinstance(state.pacer.lingering, Over)
    if state.is_a_tv and is_for_a_room(size):
        return True
    return view.latest_game is not None


def page_for(topic: str) -> Page | None:
    for page in PAGES:
        if any(verb.name == topic for verb in page.opened_by):
            return page
    return None


def tabs_of(page: Page) -> tuple[Page, ...]:
    return next((tabs for tabs in _TABS if page in tabs), (page,))


def _draw_page(page: Page, state: State, width: int, height: int) -> Drawing:
    body = page.body(state, width, height - 3)
    if page.closing:
        foot = [Span(f" {page.closing} ", "banner")]
    else:
        foot = _page_foot(state.view, page, body.scrolls or page.opens_at_end)
    tabs = [
        Span(f" {tab.title} ", "banner" if tab is page else "dim", f"tab {tab.title}")
        for tab in tabs_of(page)
    ]
    rows = [
        parts.header(state.view, width),
        spans.overlaid(spans.rule(width), 3, tabs),
        *body.rows,
        foot,
    ]
    return Drawing([spans.fit(row, width) for row in rows], body.scroll)


def menu_rows(menu: Menu, view: View, width: int) -> list[Row]:
    question = menu.question(view)
    rows = [
        *paragraph(question.text, width, "bold"),
        *spans.paragraphs(question.warnings, width, "warning"),
    ]
    if question.stacked:
        for item in question.items:
            lines = paragraph(item.label, width, "", [_key(item), Span(" ")])
            rows += [spans.pressing(line, item.key) for line in lines]
    else:
        items = [
            spans.pressing([_key(each), Span(f" {each.label}")], each.key)
            for each in question.items
        ]
        rows += spans.flow(items, width)
    return [*rows, *spans.flow([hint("escape", question.closing, "Esc")], width)]


def _key(item: Item) -> Span:
    return Span(f" {item.key} ", "button")


def _page_foot(view: View, page: Page, scrolls: bool) -> Row:
    row = [Span(" "), *hint("escape", "back", "Esc"), Span("  ")]
    if len(tabs_of(page)) > 1:
        row += [*hint("right", "more", "←→"), Span("  ")]
    if scrolls:
        row += [*hint("down", "scroll", "↑↓"), Span("  ")]
    if view.awaits_a_move:
        return [*row, Span(" It is your move. ", "banner", "escape")]
    return [*row, Span(situation.waiting(view), "dim")]


def _from_the_top(all_rows: Callable[[State, int], list[Row]]) -> Body:
    def body(state: State, width: int, height: int) -> Drawing:
        rows = all_rows(state, width)
        scroll = max(0, min(state.scroll, len(rows) - height))
        return Drawing(spans.filled(rows[scroll:], height), scroll, scrolls=len(rows) > height)

    return body


def _welcome(state: State, width: int) -> list[Row]:
    def disc(name: str) -> list[Row]:
        return theme.picture(name, "seat1", state.ascii_only)

    rows: list[Row] = [[]]
    label = "    face down: "
    pictures = zip(disc("flower"), disc("skull"), disc("back"), strict=True)
    for index, (flower, skull, back) in enumerate(pictures):
        between = Span(label if index == 1 else " " * len(label), "dim")
        rows.append([Span("   "), *[*flower, Span(" ")] * 3, *skull, between, *back])
    rows += [[], *spans.paragraphs(manual.PRIMER, width)]
    closing = (
        "You play two bots, and a coach tells you what to press."
        " Your mat is the frame under your name."
    )
    return [*rows, [], *paragraph(closing, width, "coach bold")]


def _keys(state: State, width: int) -> list[Row]:
    """What works at this moment: the key, the word to type after a colon, and what they do."""
    view, game = state.view, state.view.game
    table = []
    if game and game.prompt:
        keys = " ".join(map(offers.key_of, decision.offered(game, view.hidden)))
        effect = f"{decision.choices(game, view.hidden)}. {_GRACE}"
        table.append((spans.shortened(keys, _KEY - 1), "your move", effect))
    by_key: dict[str, list[verbs.Verb]] = {}
    for verb in verbs.at_hand(view):
        by_key.setdefault(parts.key_name(verb.key) if verb.key else verb.under, []).append(verb)
    for key, (first, *others) in by_key.items():
        also = f"; and has {listed(verb.name for verb in others)}" if others else ""
        if key:
            table.append((key, first.usage, first.help + also))
    table.append((":", "", "takes any of these words, typed"))
    rows = []
    for key, usage, effect in table:
        lead = [Span(f"{key:<{_KEY}}", "key")]
        if width >= _WITH_WORDS:
            lead.append(Span(f"{usage:<{verbs.USAGE_WIDTH}}", "dim"))
        rows += paragraph(effect, width, "", lead)
    return rows


def _rules(state: State, width: int) -> list[Row]:
    sections = dict(manual.RULES)
    if state.view.settings:
        sections["Table"] = table_settings.house_rules(state.view.settings)
    sections["Marks"] = f"{_CHECKS} {_MARKS}"
    rows = []
    for title, text in sections.items():
        rows += paragraph(text, width, "", [Span(f"{title:<9}", "bold")])
    return rows


def _of_the_game(draw: Callable[[GameView, int], list[Row]]) -> Body:
    def all_rows(state: State, width: int) -> list[Row]:
        game = state.view.latest_game
        return draw(game, width) if game else paragraph(answers.NO_GAME, width)

    return _from_the_top(all_rows)


def _proofs(state: State, width: int) -> list[Row]:
    verdict, *details = state.proofs or ["Checking every signature and proof again…"]
    details += answers.links(state.view, 0)
    return [*paragraph(verdict, width, "bold"), [], *spans.paragraphs(details, width)]


def _history(state: State, width: int, height: int) -> Drawing:
    return parts.history(state.view, width, height, state.scroll)


def _podium(state: State, width: int, height: int) -> Drawing:
    """The steps go by the match, if there is one, so the whole evening has a line too."""
    evening = spans.paragraphs(situation.standings(state.view)[:1], width)
    steps = podium.draw(state.view, Size(width, max(1, height - len(evening))), state.ascii_only)
    return Drawing(spans.filled([*steps, *evening], height))


def _grid(state: State, width: int, height: int) -> Drawing:
    def rows(game: GameView, width: int) -> list[Row]:
        return grid.draw(game, Size(width, height), state.ascii_only)

    return _of_the_game(rows)(state, width, height)


WELCOME = Page("Welcome", _from_the_top(_welcome), closing="Press any key to begin.")
KEYS = Page("Keys", _from_the_top(_keys), (verbs.HELP,))
RULES = Page("Rules", _from_the_top(_rules), (verbs.RULES,))
HISTORY = Page("History", _history, (verbs.HISTORY,), opens_at_end=True)
READS = Page("Reads", _of_the_game(parts.reads), (verbs.READS,), NEW_SEATING)
PODIUM = Page("Evening", _podium, (verbs.SCORE,), (Started,))
PROOFS = Page("Proofs", _from_the_top(_proofs), (verbs.PROOFS,), NEW_SEATING)
GRID = Page("What everyone had", _grid, (verbs.RECAP,), NEW_SEATING)
_TABS = ((KEYS, RULES), (HISTORY, READS, PODIUM, PROOFS))  # the arrows go from one to the next
PAGES = (WELCOME, GRID, *chain(*_TABS))
