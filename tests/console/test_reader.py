"""Every key is meant: what a terminal sends besides keys, double presses, layouts, and lists that change."""

import asyncio

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import DummyOutput

from skull_p2p.cli.arguments import Arguments, build_parser
from skull_p2p.console.fronts.choice import CLOSED, Choice, Option, choose_plainly
from skull_p2p.console.fronts.keyboard import MAX_LINE, Keyboard
from skull_p2p.console.fronts.playback import Replay
from skull_p2p.console.fronts.reader import Pastes, Sequences
from skull_p2p.console.input import lobby_menus
from skull_p2p.console.input.layouts import latin
from skull_p2p.console.input.switches import OFF, ON
from skull_p2p.console.screen.menu_screen import MenuScreen
from skull_p2p.console.screen.replay_screen import Projector
from skull_p2p.console.screen.terminal.rhythm import Rhythm, Spot, Stroke
from skull_p2p.console.screen.terminal.shell import Shell
from skull_p2p.peer import commands as do
from skull_p2p.rules.moves import Bid
from tests.console.seen import Plain, Screen, at_table, lobby
from tests.processes import ROOT

NOISE = {
    "a colour": "\x1b]11;rgb:1c1c/1c1c/1c1c\x1b\\",
    "a colour with a bell": "\x1b]11;rgb:1c1c/1c1c/1c1c\x07",
    "a version": "\x1bP>|tmux 3.3a\x1b\\",
    "attributes": "\x1b[?62;1;4c",
    "focus": "\x1b[I",
    "an unknown key": "\x1b[57399;1u",
    "a keypad key": "\x1bOq",
}


def keys_of(*reads):
    """What is left of text that comes in these pieces, a millisecond apart."""
    parsed, meant, sequences, pastes = [], [], Sequences(), Pastes()
    parser = Vt100Parser(parsed.append)
    for moment, text in enumerate([*reads, None]):
        now = moment / 1000
        parser.flush() if text is None else parser.feed(pastes.shortened(text, now))
        meant += sequences.taken_out_of(parsed[:], now)
        parsed.clear()
    return meant


@pytest.mark.parametrize("noise", NOISE.values(), ids=NOISE)
def test_what_a_terminal_says_by_itself_is_no_key_however_it_is_split(noise):
    for cut in range(len(noise)):
        keys = keys_of("a" + noise[:cut], noise[cut:] + "b")
        assert [key.key for key in keys] == ["a", "b"], cut


def test_escape_and_ctrl_c_are_keys_and_a_sequence_that_never_ends_takes_no_later_key():
    assert [key.key for key in keys_of("\x1b")] == [Keys.Escape]
    assert [key.key for key in keys_of("\x1b]11\x03")] == [Keys.ControlC]
    assert [key.key for key in keys_of("\x1b]", *[""] * 300, "p")] == ["p"]


@pytest.mark.parametrize("piece", [1024, 1000, 7])
@pytest.mark.parametrize("length", [5, MAX_LINE, 20 * MAX_LINE])
def test_a_paste_is_whole_or_plainly_too_long(piece, length):
    text = f"\x1b[200~{'x' * length}\x1b[201~p"
    paste, key = keys_of(*(text[at : at + piece] for at in range(0, len(text), piece)))
    assert key.key == "p"
    assert len(paste.data) == length or MAX_LINE < len(paste.data) < 3 * MAX_LINE


@pytest.fixture(autouse=True)
def no_key_before(monkeypatch):
    monkeypatch.setattr(Shell, "rhythm", Rhythm())


def menu_of(options):
    with create_app_session(DummyInput(), DummyOutput()):
        menu = MenuScreen(Choice("Which?", lambda: options, name="Ana"), ascii_only=False)
    menu._look()
    return menu


@pytest.mark.parametrize("keys", [("1", "1"), ("enter", "enter"), ("#0", "#1")], ids=str)
@pytest.mark.parametrize(("gap", "second"), [(0.15, None), (1, "a")])
def test_a_double_press_or_click_answers_one_page(monkeypatch, keys, gap, second):
    pages = [menu_of([Option("a", "a"), Option("b", "a")]) for _ in keys]
    for page, key, now in zip(pages, keys, (0, gap), strict=True):
        monkeypatch.setattr("time.monotonic", lambda now=now: now)
        if key.startswith("#"):
            page._hear_a_click(key, Spot(5, 5))
        else:
            page._hear(key)
    assert [page._chosen for page in pages] == ["a", second]


def test_a_double_enter_that_ends_a_line_chooses_nothing_and_ends_no_second_line(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 0)
    menu, lines = menu_of([Option("a", "a")]), []
    menu._hear("a")
    menu._end_line("enter")
    menu._hear("enter")
    menu.ask_line("Another:", lines.append)
    menu._end_line("enter")
    assert menu._chosen is None and menu.is_typing and not lines


def test_the_second_of_two_clicks_at_one_spot_means_what_the_first_did():
    rhythm = Rhythm()
    clicks = [("s", Spot(5, 1), 0), ("p", Spot(6, 1), 0.2), ("f", Spot(9, 1), 0.4)]
    clicks.append(("enter", Spot(9, 1), 5))
    assert [rhythm.hear_a_click(*click)[0] for click in clicks] == ["s", "s", "f", "enter"]


def test_a_double_press_in_a_replay_counts_once():
    replay = Replay(ROOT / "protocol/vectors/fair/three-people.skull")
    projector, rhythm = Projector(replay, False), Rhythm()
    for now in (1, 1.1):
        projector.press(" ", rhythm.hear(" ", now), now)
    assert projector.next_step is not None


@pytest.mark.parametrize(("keys", "chosen"), [(["enter"], "b"), (["3"], "c"), (["1"], None)])
def test_when_a_table_closes_the_cursor_and_the_numbers_stay_with_the_others(keys, chosen):
    tables = [Option(name, name) for name in "abc"]
    menu = menu_of(tables)
    menu.press("down", Stroke.LONE)
    del tables[0]
    menu._look()
    for key in keys:
        menu.press(key, Stroke.LONE)
    assert menu._chosen == chosen


def test_a_plain_list_does_not_join_a_table_that_has_closed(capsys):
    tables, typed = [Option(name, name) for name in "ab"], iter(["", "1", "2"])

    class Typist(Keyboard):
        async def line(self):
            tables[:] = tables[-1:]
            return next(typed)

    assert asyncio.run(choose_plainly(Choice("Which?", lambda: tables), Typist())) == "b"
    assert CLOSED in capsys.readouterr().out


def test_each_key_that_a_menu_offers_works_as_it_comes_from_the_keyboard():
    screen = at_table()
    screen.press("m")
    *_, last = screen.state.panel.question(screen.view).items
    screen.press(latin(last.key))
    assert [*screen.view.muted.values()] == ["Every bot"]


def test_in_the_lobby_an_answer_and_a_menu_key_both_count_unless_they_begin_a_word():
    def after(keys):
        screen = Screen(lobby("Ana", "Ben"))
        screen.view.asks_about_hiding = True
        screen.type_keys(keys, 0.1)
        screen.wait(1)
        return screen.view.asks_about_hiding, screen.state.panel

    assert after("no") == (False, lobby_menus.OPTIONS)
    assert after("not") == (True, None)


@pytest.mark.parametrize(("sent", "bid"), [("é", 2), ('"', 3), ("ě", 2), ("&", 1)])
def test_a_top_row_key_is_its_digit_on_any_layout(sent, bid):
    screen = at_table(Bid(1), Bid(2), Bid(3))
    screen.press(latin(sent))
    assert screen.sent == [Bid(bid)]


@pytest.mark.parametrize("word", [*OFF, "No", "FALSE"])
def test_each_word_for_off_is_off_for_every_setting_and_flag(word):
    front = Plain(lobby("Ana", "Ben"))
    for name in ("password", "match", "turn-time", "watchers", "door"):
        assert front.type(f"set {name} {word}") == []
    password, *changes = front.sent
    assert password == do.SetPassword("")
    for change, name in zip(changes, ("match", "turn_ms", "watchers", "door"), strict=True):
        assert getattr(change.settings, name) == 0
    flags = build_parser().parse_args(["host", "--match", word, "--turn-time", word], Arguments())
    assert flags.match == flags.turn_time == 0


@pytest.mark.parametrize("word", [*ON, "Yes"])
def test_a_word_for_on_is_not_taken_for_the_password(word):
    front = Plain(lobby("Ana", "Ben"))
    (refusal,) = front.type(f"set password {word}")
    assert "the password itself" in refusal
    assert front.sent == []
