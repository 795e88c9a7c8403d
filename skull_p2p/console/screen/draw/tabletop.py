"""The table screen: the seats round the felt, or in a list where mats don't fit, with the history beside them."""

from dataclasses import replace
from functools import partial

from skull_p2p.console import situation
from skull_p2p.console.pacing import Beat
from skull_p2p.console.screen.draw import felt, foot, mats, parts, seats, stage
from skull_p2p.console.screen.draw.plan import Plan, plan_for_a_screen
from skull_p2p.console.screen.draw.seats import Scene
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal import spans
from skull_p2p.console.screen.terminal.sheet import Box, Sheet, are_apart
from skull_p2p.console.screen.terminal.spans import Drawing, Row, Size, Span, cells
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.words.history import Tone

# The list is sized for the usual foot, so that it doesn't change shape as remarks come and go.
_ROWS_BESIDE_LIST = 9
_BESIDE_A_SHOW = 5  # rows: the header, the player's three and the keys
_LEAST_HISTORY = 4
_LEAST_SIDEBAR = 9
_WIDEST_BUBBLE = 48
_TALK = frozenset({Tone.CHAT})
_PLAY = frozenset(Tone) - _TALK


def draw(
    state: State, game: GameView, width: int, height: int, now: float, menu: parts.RowsFor | None
) -> Drawing:
    """`menu` takes the place of the hand and the keys."""
    turning = state.pacer.mat if state.pacer.beat is Beat.TURNING else 0
    hand_over = _hand_over(state, game, now)
    urging = {} if state.tutorial or state.pacer.beat is Beat.LINGERING else state.view.urging()
    is_match_point = bool(situation.at_match_point(state.view))
    acting = _acting(state, game)
    scene = Scene(game, now, state.ascii_only, turning, hand_over, acting, urging, is_match_point)
    plan = plan_for_a_screen(Size(width, height), len(game.seats), state.is_a_tv)
    if plan:
        return _seated(state, scene, plan, Size(width, height), menu)
    return _listed(state, scene, Size(width, height), menu)


def _acting(state: State, game: GameView) -> tuple[int, ...]:
    if not game.status or not game.running or state.pacer.busy or state.view.left_behind:
        return ()
    return game.status.waiting


def _hand_over(state: State, game: GameView, now: float) -> int:
    pacer = state.pacer
    if pacer.beat is not Beat.REACHING:
        return 0 if pacer.mat or not game.running else game.pointing
    # A bot sends no `point`, so on its way its hand passes over a neighbouring mat.
    others = [seat.number for seat in game.seats if seat.face_down and seat.number != pacer.mat]
    if others and game.seat(game.challenger).is_bot and pacer.progress(now) < 0.5:
        return min(others, key=lambda seat: (pacer.mat - seat) % len(game.seats))
    return pacer.mat


def _checks(game: GameView) -> Span:
    """One mark stands for every check. Friends compare the table words while the game is new."""
    if game.cheat:
        return Span("✘ cheating proved", "skull")
    if game.compared and game.compared.differing:
        return parts.COPIES_DIFFER
    if game.round == 1 and game.has_new_people and (len(game.roster.people) > 1 or not game.me):
        return Span(f"{game.words} ✓", "dim")
    return Span("✓", "found")


def _seated(
    state: State, scene: Scene, plan: Plan, size: Size, menu: parts.RowsFor | None
) -> Drawing:
    game = scene.game
    sheet = Sheet(size.height)
    sheet.put(
        Box(0, 0, size.width, 1), [parts.header_of_a_game(state.view, size.width, _checks(game))]
    )
    in_order = [*game.seats[game.nearest - 1 :], *game.seats[: game.nearest - 1]]
    places = dict(zip((seat.number for seat in in_order), plan.places, strict=True))
    for number, place in places.items():
        look = mats.in_play(scene, game.seat(number), plan.size, place.width)
        sheet.put(place, mats.draw(look, plan.size, place.width))
    if menu:
        own = menu(plan.dock.width)
    elif plan.is_for_a_room:
        own = parts.for_a_tv(state, size.width, scene.now)
    else:
        spare = plan.dock.height - (_LEAST_HISTORY if plan.history == plan.dock else 0)
        own = foot.draw(state, game, Size(plan.dock.width, spare), scene.now)
        sheet.put(Box(0, size.height - 1, size.width, 1), parts.hints(state.view, size.width))
    dock = dock_for(len(own), plan, size, has_hints=not menu)
    scroll = put_history(sheet, state, plan, dock, partial(_reads, game))
    middle = _put_felt(sheet, state, scene, plan.felt, size)
    sheet.cover(dock, own)
    rows = sheet.rows()
    put_bubbles(rows, state, {game.seat(n).key: box for n, box in places.items()}, plan, middle)
    return Drawing(rows, scroll)


def dock_for(rows: int, plan: Plan, size: Size, has_hints: bool) -> Box:
    """Where the player's rows go. Rows too many for the dock go on below it, and only then cover the table."""
    bottom = min(size.height - 1, max(plan.dock.bottom, plan.dock.y + rows))
    if plan.history != plan.dock:
        bottom = min(bottom, plan.dock.y + max(rows, plan.dock.height // 2 + 5))
    if plan.is_for_a_room or (rows > bottom - plan.dock.y and not has_hints):
        bottom = size.height
    return replace(plan.dock, y=bottom - rows, height=rows)


def _put_felt(sheet: Sheet, state: State, scene: Scene, box: Box, size: Size) -> Box:
    """Gives where it is, which is more than `box` during a show."""
    show = stage.show(state, scene.game, scene.now, box, most=size.height - _BESIDE_A_SHOW)
    if show:
        top = max(1, box.y - (show.height - box.height + 1) // 2)
        box = replace(box, y=top, height=show.height)
    elif not box.height:
        return box
    headline = felt.headline(state, scene.game)
    sheet.cover(box, felt.draw(scene, headline, box.width, box.height, show))
    return box


def put_bubbles(
    rows: list[Row], state: State, places: dict[bytes, Box], plan: Plan, middle: Box
) -> None:
    """Each begins with its speaker's name, and is drawn whole or not at all, so none can pass for another's.

    It stands in the air above their stack. `places` are by key, and `middle` is the felt as it is now.
    """
    drawn: list[Box] = []
    width = spans.width_of(rows[0])
    for key, bubble in reversed(state.bubbles.items()):
        if key not in places:
            continue
        place = places[key]
        text = f" {spans.shortened(bubble.text, min(_WIDEST_BUBBLE, width - 2))} "
        x = max(0, min(width - cells(text), place.x + (place.width - cells(text)) // 2))
        is_near = place.y >= plan.felt.bottom
        y = place.y - 1 if is_near else place.y + plan.size.title + 1
        if middle != plan.felt and middle.y <= y < middle.bottom:
            y = middle.bottom - 1 if is_near else middle.y  # on the rim, clear of the picture
        box = Box(x, y, cells(text), 1)
        if all(other.y != y or are_apart(other, box) for other in drawn):
            drawn.append(box)
            rows[y] = spans.overlaid(
                rows[y], x, [Span(text, f"{state.view.colours.get(key, 'dim')} turn")]
            )


def put_history(sheet: Sheet, state: State, plan: Plan, dock: Box, above: parts.RowsFor) -> int:
    """Gives how far it could be scrolled. A sidebar has other rows `above` it."""
    if plan.sidebar:
        panels = _sidebar(state, above(plan.sidebar.width), plan.sidebar.width, plan.sidebar.height)
        sheet.put(plan.sidebar, panels.rows)
        return panels.scroll
    box = plan.history
    if not box:
        return 0
    if box != plan.dock:
        told = parts.titled_history(state.view, Size(box.width, box.height), state.scroll, "So far")
    else:
        told = _above_the_foot(state, box.width, dock.y - box.y)
    sheet.put(box, told.rows)
    return told.scroll


def _above_the_foot(state: State, width: int, height: int) -> Drawing:
    """The history, and a rule under it unless that would take its only row."""
    if height < 1:
        return Drawing([])
    if height == 1:
        return parts.history(state.view, width, 1, state.scroll)
    told = parts.history(state.view, width, height - 1, state.scroll)
    label = parts.SCROLLED if told.scroll else ""
    return Drawing([*told.rows, spans.rule(width, label)], told.scroll)


def _listed(state: State, scene: Scene, size: Size, menu: parts.RowsFor | None) -> Drawing:
    width, height = size.width, size.height
    if menu:
        below = menu(width)
    else:
        below = foot.draw(state, scene.game, Size(width, 0), scene.now)
        below += parts.hints(state.view, width)
    header = parts.header_of_a_game(state.view, width, _checks(scene.game))
    top = [header, *seats.as_list(scene, width, height - _ROWS_BESIDE_LIST)]
    banner = _banner(state, scene, width)
    room = height - len(top) - len(banner) - len(below)
    told = _above_the_foot(state, width, room)
    rows = [*spans.filled(top, len(top) + min(room, 0)), *banner, *told.rows, *below]
    sheet = Sheet(height)
    sheet.put(Box(0, 0, width, height), rows[-height:])
    _put_felt(sheet, state, scene, Box(1, (height - len(below)) // 2, width - 2, 0), size)
    sheet.cover(Box(0, height - len(below), width, len(below)), below)
    return Drawing(sheet.rows(), told.scroll)


def _banner(state: State, scene: Scene, width: int) -> list[Row]:
    line = felt.headline(state, scene.game)
    if line.tone is not Tone.GAME:
        style = f"{line.tone} banner"
        texts = spans.wrap(line.text, width - 2)
        return [spans.fit([Span(text, style)], width, "centre", style) for text in texts]
    left = [Span(f" {line.text}", "bold")]
    right = [Span(f" {felt.discs_down(scene)} ", "dim")]
    clock = felt.time_left(scene)
    if clock:
        return [spans.spread(left, [Span(f" {clock} ·", "warning"), *right], width)]
    if spans.width_of([*left, *right]) <= width:
        return [spans.spread(left, right, width)]
    return spans.paragraph(line.text, width, "bold")


def _reads(game: GameView, width: int) -> list[Row]:
    return [spans.rule(width, "Reads"), *parts.reads(game, width), []]


def _sidebar(state: State, top: list[Row], width: int, height: int) -> Drawing:
    room = max(_LEAST_SIDEBAR, height - len(top))
    talk = parts.titled_history(state.view, Size(width, room // 3), state.scroll, "Talk", _TALK)
    if not any(talk.rows[1:]):
        talk.rows[1] = [Span(" Nobody has said anything.", "dim")]
    rest = Size(width, room - len(talk.rows) - 1)
    play = parts.titled_history(state.view, rest, state.scroll, "So far", _PLAY)
    return Drawing([*top, *talk.rows, [], *play.rows], max(talk.scroll, play.scroll))
