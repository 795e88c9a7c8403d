"""Where the table screen puts things, at every size."""

import asyncio
import io
import re
from itertools import combinations
from math import atan2, tau

import pyte
import pytest
from prompt_toolkit.application import Application
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.layout import HSplit, Layout, Window
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import Style

from skull_p2p.console.screen.draw import foot, mats, panels
from skull_p2p.console.screen.draw.plan import plan_for
from skull_p2p.console.screen.terminal import art, spans, theme
from skull_p2p.console.screen.terminal.canvas import Canvas
from skull_p2p.console.screen.terminal.spans import width_of
from skull_p2p.peer import notices as nt
from skull_p2p.rules import events as ev
from skull_p2p.rules.moves import Flip
from tests.console import moments
from tests.console.seen import Screen, at_table, notices_of_a_game, started, status

SIZES = [(60, 18), (80, 24), (120, 35), (200, 55)]
every_size = pytest.mark.parametrize("size", SIZES, ids=str)
few_and_many = pytest.mark.parametrize("seats", [3, 6, 8, 12])


def lines_of(rows):
    return ["".join(span.text for span in row) for row in rows]


def where(screen, size, text):
    """The one place that has it, outside the sidebar."""
    plan = plan_for(*size, len(screen.view.game.seats))
    edge = plan.sidebar.x if plan.sidebar else size[0]
    lines = [line[:edge] for line in lines_of(screen.rows(*size))]
    ((x, y),) = [(line.index(text), y) for y, line in enumerate(lines) if text in line]
    return x, y


@every_size
@few_and_many
def test_every_moment_of_a_game_fits_and_shows_every_seat_and_what_to_press(size, seats):
    screen = Screen()
    for notice in notices_of_a_game(seats):
        screen.take(notice)
        if screen.view.lobby or not isinstance(notice, nt.Prompt | ev.Flipped | ev.Over):
            continue
        rows = screen.rows(*size)
        text = "\n".join(lines_of(rows))
        assert len(rows) == size[1] and max(map(width_of, rows)) <= size[0], text
        label = "{1}" if screen.view.result else "{0} {1}"
        named = [label.format(seat.number, seat.name[:2]) in text for seat in screen.view.seats]
        assert all(named), text
        assert "q quit" in text, text
        if screen.view.prompt:
            clicks = {span.click for row in rows for span in row if not isinstance(span.click, str)}
            legal = set(screen.view.prompt.moves)
            assert clicks <= legal, text
            assert screen.view.prompt.moves[-1] in clicks, text


@every_size
@few_and_many
@pytest.mark.parametrize("moment", moments.ALL)
def test_every_screen_fills_its_window_and_has_an_ascii_form(size, seats, moment):
    screen = moment(seats)
    screen.state.ascii_only = True
    rows = screen.rows(*size)
    assert len(rows) == size[1] and max(map(width_of, rows)) <= size[0]
    assert "".join(lines_of(rows)).replace("é", "e").translate(theme.ASCII).isascii()


@every_size
@few_and_many
def test_the_players_rows_and_a_menus_are_shown_whole(size, seats):
    plan = plan_for(*size, seats)
    width = plan.dock.width if plan else size[0]
    screen = moments.bidding(seats)
    screen.state.flash = "A remark that goes on and on. " * 9
    own = foot.draw(screen.state, screen.view.game, spans.Size(width, 0), screen.now)
    assert all(line in screen.text(*size) for line in lines_of(own))
    screen = moments.menu(seats)
    own = panels.menu_rows(screen.state.panel, screen.view, width)
    assert all(line in screen.text(*size) for line in lines_of(own))


@pytest.mark.parametrize("seats", range(3, 13))
def test_no_two_boxes_overlap_or_leave_the_window(seats):
    for width in range(40, 260, 7):
        for height in range(12, 75, 3):
            plan = plan_for(width, height, seats)
            if not plan:
                continue
            boxes = {*plan.places, plan.felt, plan.dock, plan.history, plan.sidebar} - {None}
            assert len(set(plan.places)) == seats and plan.dock.width >= 40
            assert all(box.x >= 0 and box.right <= width for box in boxes)
            assert all(box.y >= 1 and box.bottom < height for box in boxes)
            for a, b in combinations(boxes, 2):
                assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
@few_and_many
@pytest.mark.parametrize("me", [0, 1, 3])
def test_play_goes_clockwise_from_the_player_at_the_bottom(size, seats, me):
    screen = moments.opening(seats, me)
    felt = plan_for(*size, seats).felt
    spots = [where(screen, size, f"{seat.number} {seat.name}") for seat in screen.view.seats]
    assert spots[max(me, 1) - 1][1] == max(y for _, y in spots)
    angles = [atan2(y - felt.y, x - felt.x - felt.width / 2) for x, y in spots]
    turns = [
        (after - angle) % tau for angle, after in zip(angles, [*angles[1:], angles[0]], strict=True)
    ]
    assert sum(turns) == pytest.approx(tau)


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
@few_and_many
def test_a_remark_moves_neither_the_mats_nor_the_buttons(size, seats):
    screen = moments.bidding(seats)
    before = [where(screen, size, text) for text in ("1 Ana", "2 Ben", " p  pass")]
    screen.state.flash = "A remark that goes on and on. " * 3
    assert [where(screen, size, text) for text in ("1 Ana", "2 Ben", " p  pass")] == before


@few_and_many
def test_a_big_window_has_the_moves_beside_the_mat_and_reads_and_talk_at_the_side(seats):
    size = SIZES[-1]
    screen = moments.bidding(seats)
    mine = plan_for(*size, seats).places[0]
    x, y = where(screen, size, " p  pass")
    assert x > mine.right and mine.y < y < mine.bottom
    assert re.search("(?s)Reads.*Talk.*Ben never bluffs.*So far.*Ben bids 4", screen.text(*size))


@pytest.mark.parametrize("scale", [size.scale for size in mats.SIZES if size.scale])
@pytest.mark.parametrize("ascii_only", [False, True])
def test_each_disc_makes_a_stack_taller(scale, ascii_only):
    def height(count):
        lines = lines_of(art.stack(scale, count, "", ascii_only))
        return 2 * len(lines) - (bool(lines) and set(lines[0]) <= set(" ▄"))

    heights = [height(count) for count in range(5)]
    assert heights == sorted(set(heights)) and heights[-1] <= scale.height


@pytest.mark.parametrize("size", SIZES[1:], ids=str)
@few_and_many
def test_a_mat_has_a_mark_for_each_disc_on_it(size, seats):
    screen = moments.bidding(seats)
    lines = lines_of(screen.rows(*size))
    for seat, box in zip(screen.view.seats, plan_for(*size, seats).places, strict=True):
        mat = "".join(line[box.x : box.right] for line in lines[box.y : box.bottom - 1])
        assert mat.count("●") == seat.placed


@every_size
def test_discs_that_are_down_count_before_the_opening_is_complete(size):
    text = moments.opening(4, turn_ms=60_000).text(*size)
    assert "3 discs down" in text and "60s left" in text


@every_size
def test_the_bid_and_the_flowers_found_are_in_the_middle(size):
    assert "Ben bids 4 · 9 discs down" in moments.bidding(3).text(*size)
    assert "found ✿ ✿ ✿ ○" in moments.skull(3).text(*size)


def test_the_list_of_seats_names_its_columns_and_keeps_stars_from_numbers():
    text = moments.bidding(12).text(60, 18)
    assert "mat  owns" in text and re.search("3 Chloé★ +●●●● +4 ", text)
    assert not re.search(r"\d[☆★]", text)


@every_size
@few_and_many
def test_a_click_on_a_mat_flips_it(size, seats):
    rows = at_table(Flip(2), seats=seats).rows(*size)
    assert any(span.text == "2 Ben" and span.click == Flip(2) for row in rows for span in row)


def test_someone_who_plays_alone_is_shown_no_table_words():
    alone = Screen(started(runners=(1, 1, 1)), ev.Round(1, 1), status())
    assert "a b c d" not in alone.text().splitlines()[0]
    assert "a b c d ✓" in at_table().text().splitlines()[0]


@pytest.mark.slow
@every_size
@pytest.mark.parametrize("typing", [0, 1])
def test_each_frame_replaces_the_last_and_a_line_being_typed_moves_nothing(
    size, typing, monkeypatch
):
    # On Windows, only Windows Terminal is sent every glyph as it is.
    monkeypatch.setenv("WT_SESSION", "1")
    width, height = size
    terminal = pyte.Screen(width, height)
    written = io.StringIO()
    screens = [moment(seats) for moment in moments.ALL for seats in (3, 12)]

    async def show_each():
        canvas = Canvas(lambda *asked: screens[0].rows(*asked), print, print, print)
        app = Application(
            Layout(HSplit([canvas, Window(height=typing)])),
            Style.from_dict(theme.STYLES),
            full_screen=True,
            input=DummyInput(),
            output=Vt100_Output(written, lambda: Size(height, width), enable_cpr=False),
        )
        while screens:
            start = written.tell()
            with set_app(app):
                app.renderer.render(app, app.layout)
            pyte.Stream(terminal).feed(written.getvalue()[start:])
            wanted = [line.ljust(width) for line in lines_of(screens.pop(0).rows(*size))]
            assert terminal.display[: height - typing] == wanted[: height - typing]

    asyncio.run(show_each())
