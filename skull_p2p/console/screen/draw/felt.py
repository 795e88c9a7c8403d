"""The middle of the table: the bid, the flowers found so far, and the headline."""

from skull_p2p.console import situation
from skull_p2p.console.pacing import Beat
from skull_p2p.console.screen.draw import seats
from skull_p2p.console.screen.draw.seats import Scene
from skull_p2p.console.screen.draw.stage import Show
from skull_p2p.console.screen.draw.state import State
from skull_p2p.console.screen.terminal import art, letters, spans
from skull_p2p.console.screen.terminal.spans import Row, Size, Span, width_of
from skull_p2p.console.state.game_view import GameView
from skull_p2p.console.words import decision
from skull_p2p.console.words.grammar import does, plural, whose
from skull_p2p.console.words.history import Line, Tone

_TONES = {
    Tone.SKULL: "alarm",
    Tone.LOSS: "alarm",
    Tone.WARNING: "alarm",
    Tone.FOUND: "petal",
    Tone.POINT: "cheer",
    Tone.WIN: "cheer",
}
_ROWS_FOR_WORDS = 3  # the facts, and a headline that may wrap
_FIGURE_FROM, _AIRY_FROM, _DOUBLE_FROM = 8, 12, 14
_MOST_PIPS = 12
_MATCH_POINT = (Span("MATCH POINT", "chalk"),)


def draw(scene: Scene, headline: Line, width: int, height: int, show: Show | None) -> list[Row]:
    room = width - 2 * min(height, 8)
    cloth = show.cloth if show else "felt"
    if show:
        room = width - height
        lines = [*show.picture, _facts(scene, room)]
        lines += _headline(headline, room, max(1, height - len(lines) - 1))
        first = max(0, (height - len(lines) + 1) // 2)
    else:
        lines = _figure(scene, room, height)
        gap: list[Row] = [[]] if height >= _AIRY_FROM else []
        first = (height - len(lines) - len(gap) - _ROWS_FOR_WORDS + 1) // 2
        if height == _ROWS_FOR_WORDS:
            first = 0
        lines += [_facts(scene, room), *gap]
        lines += _headline(headline, room, height - first - len(lines))
    return _laid(lines, first, width, height, cloth)


def bearing(title: Span, lines: list[Line], size: Size, ascii_only: bool) -> list[Row]:
    """A felt between games: as many of `lines` as fit, and above them a title in large letters if that fits too."""
    room, inside = size.width - 2 * min(size.height, 8), max(size.height - 2, min(size.height, 2))
    words: list[Row] = []
    for line in filter(lambda line: line.text, lines):
        if len(words) < inside:
            words += _headline(line, room, inside - len(words))
    spare = inside - len(words) - (size.height >= _AIRY_FROM)
    if not ascii_only and letters.fits((title,), room, spare):
        gap: list[Row] = [[]] if size.height >= _AIRY_FROM else []
        words = [*letters.large((title,), room, spare), *gap, *words]
    return _laid(words, (size.height - len(words)) // 2, size.width, size.height, "felt")


def _laid(lines: list[Row], first: int, width: int, height: int, cloth: str) -> list[Row]:
    rows = list(art.table_top(width, height, cloth))
    for y, line in zip(range(first, height), lines, strict=False):
        on_cloth = [span._replace(style=f"{cloth} {span.style}") for span in line]
        rows[y] = spans.overlaid(rows[y], max(0, width - width_of(line)) // 2, on_cloth)
    return rows


def _figure(scene: Scene, width: int, height: int) -> list[Row]:
    """The bid in large figures. It has the same rows whatever it shows."""
    game = scene.game
    bid = (Span(_bid(game), "gold" if game.bid else "weave"),)
    if height < _FIGURE_FROM - 1 or scene.ascii_only:
        return []
    if height < _FIGURE_FROM:
        return letters.large(bid, width, 3) if letters.fits(bid, width, 3) else [[]] * 3
    zoom = 2 if height >= _DOUBLE_FROM else 1
    if game.over:
        figure = art.lettering("★", "gold", zoom)
    elif game.bid and zoom > 1 and letters.fits(bid, width, 4 * zoom):
        figure = tuple(spans.filled(letters.large(bid, width, 4 * zoom), 4 * zoom))
    elif game.bid:
        figure = art.lettering(str(game.bid), "gold", zoom)
    elif scene.is_match_point and letters.fits(_MATCH_POINT, width, 4 * zoom):
        figure = tuple(spans.filled(letters.large(_MATCH_POINT, width, 4 * zoom), 4 * zoom))
    else:
        figure = _watermark(width, zoom)
    if height >= _AIRY_FROM:
        return [*figure, []]
    return list(figure)


def _watermark(width: int, zoom: int) -> art.Picture:
    """The game's name, smaller if it must be."""
    figure = art.lettering("SKULL", "weave", zoom)
    if width_of(figure[0]) <= width:
        return figure
    small = art.lettering("SKULL", "weave")
    margin: art.Picture = ([],) * ((len(figure) - len(small)) // 2)
    if width_of(small[0]) <= width:
        return (*margin, *small, *margin)
    return ([],) * len(figure)


def _facts(scene: Scene, width: int) -> Row:
    game = scene.game
    if not game.running:
        return _dotted([[Span("Game over", "chalk")]])
    facts = [[Span(_bid(game), "gold" if game.bid else "chalk")]]
    if game.challenger:
        facts.append(_found(game))
    else:
        facts.append([Span(discs_down(scene), "chalk")])
    clock = time_left(scene)
    if clock:
        facts.append([Span(clock, "gold")])
    row = _dotted(facts)
    if width_of(row) > width:
        row = _dotted(facts[1:])
    return spans.fit(row, min(width, width_of(row)))


def _dotted(facts: list[Row]) -> Row:
    row = [span for fact in facts for span in (Span(" · ", "chalk"), *fact)]
    return [Span(" "), *row[1:], Span(" ")]


def _found(game: GameView) -> Row:
    if game.bid > _MOST_PIPS:
        return [Span(f"found {game.found} of {game.bid}", "petal")]
    missing = game.bid - game.found
    return [Span("found", "chalk"), Span(" ✿" * game.found, "petal"), Span(" ○" * missing, "chalk")]


def _headline(line: Line, width: int, height: int) -> list[Row]:
    texts = list(spans.wrap(line.text, width - 2))
    if len(texts) > height:
        texts[height - 1 :] = [spans.shortened(" ".join(texts[height - 1 :]), width - 2)]
    return [[Span(f" {text} ", _TONES.get(line.tone, "bold"))] for text in texts]


def headline(state: State, game: GameView) -> Line:
    view, pacer = state.view, state.pacer
    if view.leaving:
        return Line(situation.waiting(view))
    if pacer.beat is Beat.REACHING:
        return Line(f"{does(game, game.challenger, 'choose')} a mat…")
    if pacer.mat:
        stakes = " This could end the game!" if game.could_end_now else ""
        return Line(_suspense(game, pacer.mat) + stakes)
    if state.moment and (pacer.lingering or not game.running):
        return Line(state.moment.text, state.moment.tone)
    prompt = game.prompt or game.covered
    if prompt and not view.left_behind and not game.pointing:
        return Line(decision.whose_move(game, prompt))
    return Line(situation.waiting(view))


def _suspense(game: GameView, owner: int) -> str:
    if owner != game.challenger:
        disc = f"{whose(game, owner)} disc"
    elif owner == game.you:
        disc = "a disc of your own"
    else:
        disc = "a disc of their own"
    return f"{does(game, game.challenger, 'flip')} {disc}…"


def _bid(game: GameView) -> str:
    for seat in game.seats:
        if game.bid and seat.bid == game.bid:
            return f"{does(game, seat.number, 'bid')} {game.bid}"
    return "No bid yet"


def discs_down(scene: Scene) -> str:
    count = sum(seats.face_down(scene, seat) + len(seat.shown) for seat in scene.game.seats)
    return f"{plural(count, 'disc')} down"


def time_left(scene: Scene) -> str:
    """Nothing, unless a turn's clock is running."""
    left = scene.game.seconds_left(scene.now)
    return "" if left is None or not scene.acting else f"{left}s left"
