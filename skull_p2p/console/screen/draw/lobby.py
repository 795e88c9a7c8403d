"""The lobby as a list: for someone who has yet to play, with the game in five lines, and for a small window."""

from skull_p2p.console import room, situation
from skull_p2p.console.input import verbs
from skull_p2p.console.screen.draw import foot, parts
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal import art, spans
from skull_p2p.console.screen.terminal.spans import Drawing, Row, Span, fit, paragraph
from skull_p2p.console.state import hiding
from skull_p2p.console.state.lobby_view import LobbySeat, LobbyView
from skull_p2p.console.view import View
from skull_p2p.console.words import manual, news, table_settings
from skull_p2p.console.words.grammar import joined
from skull_p2p.rules.table import MIN_SEATS
from skull_p2p.wire.names import NAME_LENGTH

_WIDEST, _TALLEST = 92, 28
_LEAST_UNDER_SIGN = 24
_NAME_WIDTH = 48
_COLUMN = 38
_ONE_COLUMN_SEATS = 4


def draw(state: State, width: int, height: int, menu: parts.RowsFor | None) -> Drawing:
    """A big window gets a sign, and a column in its middle, so that the buttons stay near."""
    header = parts.header(state.view, width, Span(situation.score(state.view), "dim"))
    column = min(width, _WIDEST)
    sign = _sign(column, height - 1 - _LEAST_UNDER_SIGN, state.ascii_only)
    spare = height - 1 - len(sign)
    body = _body(state, column, min(spare, _TALLEST), menu)
    above = max(0, spare - _TALLEST) // 2
    rows = [header, *[[]] * above, *spans.centred([*sign, *body.rows], column, width)]
    return Drawing(spans.filled(rows, height), body.scroll)


def _sign(width: int, height: int, ascii_only: bool) -> list[Row]:
    """The game's name between a flower and a skull, as large as fits."""
    if ascii_only or width < _WIDEST:
        return []
    name = art.lettering("SKULL", "bold")
    for flower, skull in zip(art.FACES["flower"], art.FACES["skull"], strict=True):
        tall = len(flower) // 2
        if tall + 1 > height:
            continue
        middle = spans.filled([*[[]] * ((tall - len(name) + 1) // 2), *name], tall)
        lines = zip(art.blocks(flower, "flower"), middle, art.blocks(skull, "skull"), strict=True)
        rows = [[*left, *fit(word, _NAME_WIDTH, "centre"), *right] for left, word, right in lines]
        return [[], *(fit(row, width, "centre") for row in rows)]
    return []


def _body(state: State, width: int, height: int, menu: parts.RowsFor | None) -> Drawing:
    view = state.view
    top: list[Row] = []
    keys = menu(width) if menu else [*foot_rows(state, width), *parts.hints(view, width)]
    below = [spans.rule(width), *keys]
    if view.lobby:
        least_talk = 2 if view.history else 0
        top = _top(view, view.lobby, width, height - least_talk - len(below))
    if view.lobby and len(top) + len(below) > height:
        # Whatever else is cut off, the rules that this computer is about to sign are not.
        rules = paragraph(table_settings.house_rules(view.lobby.settings), width, "dim")
        top, below = [*rules, *_seats(view, view.lobby, width)], below[len(rules) - height :]
    spare = height - len(top) - len(below) - 1
    scroll = 0
    if spare > 0 and view.history:
        talk = parts.history(view, width, spare, state.scroll)
        top += [spans.rule(width), *talk.rows]
        scroll = talk.scroll
    rows = [*spans.filled(top, height - len(below)), *below]
    return Drawing(rows[-height:], scroll)


def _top(view: View, lobby: LobbyView, width: int, height: int) -> list[Row]:
    """The seats, the table's facts and how to play. Blank rows give way before that last part does."""
    seats, facts = _seats(view, lobby, width), about(view, lobby, width)
    primer = [spans.rule(width, "How to play"), *spans.paragraphs(manual.PRIMER, width)]
    spare = height - len(seats) - len(facts) - len(primer)
    if view.latest_game or spare < 0:
        return [[], *seats, [], *facts]
    above: list[Row] = [[]] if spare > 1 else []
    between: list[Row] = [[]] if spare > 0 else []
    return [*above, *seats, *between, *facts, *primer]


def foot_rows(state: State, width: int) -> list[Row]:
    view = state.view
    rows = paragraph(state.flash, width, "warning bold") if state.flash else []
    rows += parts.door_reminder(view, width)
    if view.shows_hiding_question:
        answers = [spans.hint("y", "yes, hide my discs"), spans.hint("n", "no")]
        rows += spans.flow([[Span(hiding.QUESTION, "coach bold")], *answers], width)
    if verbs.offers_second_hand(view):
        rows += paragraph("For a second hand, press a and then 1.", width, "coach bold")
    if state.pending:
        rows += foot.pending(state.pending, width)
    else:
        rows += [*paragraph(situation.waiting(view), width, "bold"), *parts.buttons(state, width)]
    return rows


def about(view: View, lobby: LobbyView, width: int) -> list[Row]:
    rows = []
    facts = joined(situation.table_rules(lobby), situation.watchers(view))
    if lobby.hosting and view.listening:
        for lead, command in situation.ways_in(view.listening, lobby.settings):
            rows += paragraph(command, width, "bold", [Span(lead)])
        if not view.watchers:
            facts = joined(facts, situation.on_a_tv(lobby.settings))
    rows += paragraph(facts, width, "dim")
    if view.indirect:
        rows += paragraph(news.indirect(view.indirect), width, "warning")
    return rows


def _seats(view: View, lobby: LobbyView, width: int) -> list[Row]:
    looking = [guest.seat for guest in room.guests(view) if not guest.is_ready]
    count = max(len(lobby.seats) + len(looking), lobby.settings.players or MIN_SEATS)
    columns = 1
    if count > _ONE_COLUMN_SEATS:
        columns = max(2, min(3, width // _COLUMN))
    each = width // columns
    seats = [_seat(seat, lobby, each) for seat in lobby.seats]
    for seat in looking:
        seats.append([Span(f"    ● {seat.name}", seat.colour), Span(" (still looking)", "dim")])
    for number in range(len(seats) + 1, count + 1):
        seats.append([Span(f" {number:>2} ○ empty", "dim")])
    return spans.in_columns([fit(seat, each) for seat in seats], columns)


def _seat(seat: LobbySeat, lobby: LobbyView, width: int) -> Row:
    notes = []
    if seat.is_second_hand:
        notes.append("second hand")
    elif seat.is_shared:
        notes.append(f"on {seat.run_by}'s computer")
    elif seat.run_by:
        notes.append(joined(seat.level, f"bot, run by {seat.run_by}"))
    if seat.number == lobby.me:
        notes.append("you")
    if seat.is_host:
        notes.append("host")
    if seat.older:
        notes.append(situation.OLDER)
    if seat.same_address:
        notes.append(situation.SAME_ADDRESS)
    style = f"{seat.colour} bold"
    number = Span(f" {seat.number:>2} ● ", style)
    remark = f" ({', '.join(notes)})" if notes else ""
    note = Span(remark, "warning" if seat.same_address else "dim")
    longest = NAME_LENGTH
    if seat.older or seat.same_address:  # a long name must not push that mark out of its column
        longest = max(6, min(longest, width - spans.width_of([number, note])))
    return [number, Span(spans.shortened(seat.name, longest), style), note]
