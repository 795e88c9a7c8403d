"""The table between games: the same people round it, with the winner, the standings, and a tick at whoever is ready."""

from collections import Counter
from functools import partial

from skull_p2p.console import room, situation
from skull_p2p.console.room import Guest
from skull_p2p.console.screen.draw import felt, foot, lobby, mats, parts, tabletop
from skull_p2p.console.screen.draw.mats import Look
from skull_p2p.console.screen.draw.plan import Plan, plan_for_a_screen
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal import spans
from skull_p2p.console.screen.terminal.sheet import Box, Sheet
from skull_p2p.console.screen.terminal.spans import Drawing, Row, Size, Span, paragraph
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.state.lobby_view import LobbySeat
from skull_p2p.console.view import View
from skull_p2p.console.words import coach, manual, news, table_settings
from skull_p2p.console.words.grammar import is_or_are, joined, listed, names, plural
from skull_p2p.console.words.history import Line, Tone
from skull_p2p.rules.table import MIN_SEATS

_NEW_MATCH = "The next game begins a new match."
_EMPTY = Look(name=(Span("empty", "dim"),), title=(Span("?", "dim"),), style="dim")


def draw(state: State, size: Size, now: float, menu: parts.RowsFor | None) -> Drawing | None:
    """None if the window is too small for it."""
    view = state.view
    guests = _from_our_seat(room.guests(view))
    plan = plan_for_a_screen(size, max(len(guests), MIN_SEATS), state.is_a_tv)
    if not plan or not (guests or view.lobby):
        return None
    sheet, score = Sheet(size.height), room.standings(view)
    sheet.put(Box(0, 0, size.width, 1), [parts.header(view, size.width, _mark(view))])
    looks = [_look(guest, score, state.ascii_only) for guest in guests]
    looks += [_EMPTY] * (len(plan.places) - len(looks))
    for look, place in zip(looks, plan.places, strict=True):
        sheet.put(place, mats.draw(look, plan.size, place.width))
    title, lines = _on_the_felt(state, plan)
    cloth = Size(plan.felt.width, plan.felt.height)
    sheet.put(plan.felt, felt.bearing(title, lines, cloth, state.ascii_only))
    own = _own_rows(state, plan, now, menu)
    if not menu and not plan.is_for_a_room:
        sheet.put(Box(0, size.height - 1, size.width, 1), parts.hints(view, size.width))
    dock = tabletop.dock_for(len(own), plan, size, has_hints=not menu)
    scroll = tabletop.put_history(sheet, state, plan, dock, partial(_tonight, view))
    sheet.cover(dock, own)
    rows = sheet.rows()
    places = {guest.seat.key: place for guest, place in zip(guests, plan.places, strict=False)}
    tabletop.put_bubbles(rows, state, places, plan, plan.felt)
    return Drawing(rows, scroll)


def _from_our_seat(guests: list[Guest]) -> list[Guest]:
    ours = next((place for place, guest in enumerate(guests) if guest.is_you), 0)
    return [*guests[ours:], *guests[:ours]]


def _mark(view: View) -> Span:
    game = view.result
    if game and game.compared and game.compared.differing:
        return parts.COPIES_DIFFER
    return Span("✓", "found") if game else Span("")


def _look(guest: Guest, score: Counter[str], ascii_only: bool) -> Look:
    seat = guest.seat
    wins = room.wins_of(seat.name, score)
    top = "tick" if guest.is_ready else ""
    stars = [Span(f" {wins}★", "star")] if wins else []
    not_yet = Span("" if seat.run_by else "looking", "dim")
    doing = Span("✓ ready", "found bold") if guest.is_ready else not_yet
    return Look(
        name=(
            Span(seat.name, f"{seat.colour} bold"),
            Span(" (you)" if guest.is_you else "", "dim"),
        ),
        title=(Span(seat.name, seat.colour), *stars),
        style=seat.colour,
        points=Span(f"★ {plural(wins, 'win')}" if wins else "", "win"),
        doing=doing,
        below=(_note(guest),),
        top="star" if guest.has_won else top,
        face_down=0 if guest.has_won or guest.is_ready else 1,
        is_doubled=guest.has_won,
        ascii_only=ascii_only,
    )


def _note(guest: Guest) -> Span:
    """The one that matters most."""
    seat = guest.seat
    if isinstance(seat, LobbySeat) and seat.same_address:
        return Span(situation.SAME_ADDRESS, "warning")
    if isinstance(seat, LobbySeat) and seat.older:
        return Span(situation.OLDER, "dim")
    if seat.is_second_hand:
        return Span("second hand", "dim")
    if seat.is_shared:
        return Span(f"with {seat.run_by}", "dim")
    if guest.has_won:
        return Span("WINNER", "win")
    if seat.run_by:
        return Span(joined(seat.level if isinstance(seat, LobbySeat) else "", "bot"), "dim")
    return Span("host" if isinstance(seat, LobbySeat) and seat.is_host else "", "dim")


def _on_the_felt(state: State, plan: Plan) -> tuple[Span, list[Line]]:
    view, game = state.view, state.view.result
    lines = [Line(situation.score(view))]
    if state.is_a_tv:
        lines += [Line(_whom_we_wait_for(view)), Line(_way_in(view))]
    champion = room.champion(view)
    if champion:
        crowning = f"{champion} takes the match!"
        return Span(crowning, "gold"), [Line(crowning, Tone.WIN), *lines, Line(_NEW_MATCH)]
    if game and game.over:
        winner = game.seat(game.seat(game.over.winner).owner).name
        return Span(f"{winner} wins", "gold"), [news.the_win(game, game.over), *lines]
    if not state.is_a_tv:
        return Span("Skull", "weave"), lines
    lines = [Line(_way_in(view), Tone.POINT), Line(situation.waiting(view))]
    if plan.felt.height > 2 * len(manual.PRIMER):
        lines += map(Line, manual.PRIMER)
    return Span(_join_command(view), "gold"), lines


def _join_command(view: View) -> str:
    is_announced = view.settings is None or view.settings.announce
    return joined("skull-p2p join", "" if is_announced else view.typed_address)


def _way_in(view: View) -> str:
    return f"To play, type {_join_command(view)}"


def _whom_we_wait_for(view: View) -> str:
    unready = [guest.seat for guest in room.guests(view) if not guest.is_ready]
    looking = [seat.name for seat in unready if not seat.run_by]
    if not looking:
        return situation.waiting(view)
    return f"{listed(looking)} {is_or_are(looking)} still looking."


def _own_rows(state: State, plan: Plan, now: float, menu: parts.RowsFor | None) -> list[Row]:
    view, width = state.view, plan.dock.width
    # This computer is about to sign the rules, so they are on the screen even above a menu.
    if menu:
        rules = table_settings.house_rules(view.lobby.settings) if view.lobby else ""
        return [*(paragraph(rules, width, "dim") if rules else []), *menu(width)]
    if plan.is_for_a_room:
        return parts.for_a_tv(state, width, now)
    if view.game:
        return _on_the_result(state, view.game, width)
    if not view.lobby:
        return lobby.foot_rows(state, width)
    own = lobby.foot_rows(state, width)
    if view.indirect:
        own = [*paragraph(news.indirect(view.indirect), width, "warning"), *own]
    # The house rules are about to be signed. The other facts have a place if that leaves the table whole.
    about = paragraph(table_settings.house_rules(view.lobby.settings), width, "dim")
    facts = [situation.table_rules(view.lobby), situation.watchers(view)]
    if view.lobby.hosting and view.listening and plan.history != plan.dock:
        facts.append("".join(situation.ways_in(view.listening, view.lobby.settings)[0]))
    for count in range(1, len(facts) + 1):
        more = paragraph(joined(*facts[:count]), width, "dim")
        if len(more) + len(own) <= plan.dock.height:
            about = more
    return [*about, *own]


def _on_the_result(state: State, game: GameView, width: int) -> list[Row]:
    view = state.view
    rows = parts.door_reminder(view, width)
    if game.compared and game.compared.differing:
        rows += paragraph(news.copies(game.compared, game), width, "warning bold")
    if state.tutorial:
        rows += paragraph(coach.advice(game, view.hidden), width, "coach bold")
    if state.flash:
        rows += paragraph(state.flash, width, "warning")
    if state.pending:
        return [*rows, *foot.pending(state.pending, width)]
    shown = [seat for seat in game.revealed if seat not in game.people_here]
    invitation = "Who was bluffing? Press w to show your discs."
    if shown:
        invitation = f"You can see what {names(game, shown)} had. Press e for the reveal."
    elif game.revealed or not game.me:
        invitation = "Press e for the reveal."
    return [*rows, *paragraph(invitation, width, "bold"), *parts.buttons(state, width)]


def _tonight(view: View, width: int) -> list[Row]:
    standings = situation.standings(view) or ["No game has been won yet."]
    return [spans.rule(width, "Tonight"), *spans.paragraphs(standings, width), []]
