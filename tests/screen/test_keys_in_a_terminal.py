"""What real keyboards and terminals send by mistake, given to the real program."""

import re

import pytest

from tests.screen.terminal import ENTER, ESCAPE

PRACTICE = ("practice", "--name", "Ana", "--bot-delay", 0, "--bots", 2)
HOST = ("host", "--name", "Ana", "--port", 0, "--no-announce", "--bot-delay", 0)
SLIPS = {
    "Option and Right": "\x1bf",
    "keypad 3": "\x1bOs",
    "Shift and Enter": "\x1b[13;2u",
    "Alt and 2": "\x1b2",
    "F5": "\x1b[15~",
    "a paste": "\x1b[200~s\r\x1b[201~",
    "a paste with no brackets": "so 2\r",
    "a word": "sure?",
    "a short word": "so",
    "a held key": "f" * 30,
    "a move taken back": "s\x1b",
}


@pytest.fixture
def signed(tmp_path):
    """How much the transcript holds: it grows with every move."""
    return lambda: sum(path.stat().st_size for path in tmp_path.glob("home/games/*.skull"))


def leading(terminal, *flags):
    """The tutorial's learner always leads, and the bots have placed before they do."""
    ana = terminal("practice", "--tutorial", "--bot-delay", 0, *flags)
    ana.wait("any key")
    ana.press(ENTER)
    ana.wait("Put one disc face down")
    return ana


@pytest.mark.slow
def test_no_slip_makes_a_move(terminal, signed):
    ana = leading(terminal)
    ana.press("f" + ENTER)
    ana.wait("Add a disc, or bid")
    before = signed()
    clicks = {
        "a middle click": ana.click_on("skull  ", button=1),
        "a right click": ana.click_on("skull  ", button=2),
        "a drag": ana.click_on("skull  ", dragged_by=9),
        "a click while talking": "t" + ana.click_on("skull  ") + ENTER,
    }
    for slip, keys in (SLIPS | clicks).items():
        ana.press(keys)
        if "word" in slip:
            ana.wait("press t")
        ana.tap("?", then="Keys")
        ana.press(ESCAPE)
        ana.wait("Add a disc, or bid")
        assert signed() == before, slip
    ana.press("2")
    ana.wait("[Yy]ou bid 2")
    assert signed() > before


@pytest.mark.parametrize("way", ["key", "click"])
def test_a_double_press_puts_down_one_disc(terminal, way):
    ana = leading(terminal)
    ana.press(2 * ("f" if way == "key" else ana.click_on("flower  ")))
    ana.wait("Add a disc, or bid")
    ana.tap(":status" + ENTER, then="Add a disc, or bid")
    assert "3 discs down" in ana.text


@pytest.mark.slow
@pytest.mark.parametrize(("face", "bid"), [("а", "２"), ("ｆ", "2")])
def test_other_layouts_play(terminal, face, bid):
    ana = leading(terminal)
    ana.tap(face, then="Add a disc, or bid")
    ana.tap(bid, then="[Yy]ou bid 2")


def test_option_and_left_while_talking_stays_in_the_line(terminal, signed):
    ana = leading(terminal)
    before = signed()
    ana.press("thi")
    ana.wait("Say: +hi")
    ana.press("\x1bb")
    ana.tap("s", then="Say: +his")
    ana.press(ENTER)
    ana.wait("Say:", absent=True)
    assert signed() == before


def test_confirm_waits_for_enter_and_is_remembered(terminal):
    for flags in (["--confirm"], []):
        ana = leading(terminal, *flags)
        ana.tap("f", then="Enter")
        ana.pause()
        assert "Add a disc" not in ana.wait("Enter").string
        ana.press(ENTER)
        ana.wait("Add a disc, or bid")


def test_hidden_the_skull_twice_gives_no_tell_and_hand_is_a_peek(terminal):
    ana = leading(terminal, "--hide")
    assert ana.buttons()[:2] == ["x", "c"]
    ana.tap("s", then="Add a disc, or bid")
    ana.press(":hand" + ENTER)
    ana.wait("mat, top first ✘")
    ana.wait("mat, top first ✘", absent=True)
    assert "v peek" in ana.text
    ana.tap("s", then="[4-9] discs down")
    assert b"can't do that" not in ana.output
    terminal(*PRACTICE).wait("v peek")


def test_typed_help_lists_the_commands(terminal):
    ana = leading(terminal)
    ana.press(":help" + ENTER)
    ana.wait("(?s)say TEXT.*mute SEAT")


@pytest.mark.slow
def test_the_question_is_asked_once_and_a_kick_asks_and_can_be_undone(terminal, room):
    ana = terminal(*HOST)
    room.port = int(ana.wait(r"127\.0\.0\.1:(\d+)")[1])
    ben = room.join("Ben")
    ana.wait("(?s)Ben.*Can others see your screen")
    ana.press("y")
    ana.wait("Can others see", absent=True)
    ana.tap("k", then="Remove whom")
    ana.tap("2", then="Remove Ben from the table")
    ana.pause()
    ana.press("y")
    assert ben.exit_code() != 0
    ana.tap("k", then="Undo a kick")
    ana.tap("u", then="Let whom back in")
    ana.press("1")
    ana.wait("Let whom back in|k  remove", absent=True)
    room.join("Ben").wait("lobby")
    assert "Can others see" not in terminal(*HOST).wait("add a bot").string


@pytest.mark.slow
def test_d_asks_before_it_agrees_to_a_drop(terminal, room):
    ana = terminal(*HOST, "--players", 3, "--no-hide")
    room.port = int(ana.wait(r"127\.0\.0\.1:(\d+)")[1])
    ben, chloe = room.join("Ben"), room.join("Chloé")
    seat = chloe.wait("started")["seat"]
    ben.wait("prompt")
    ben.type(f"drop {seat}")
    ana.wait("Press d to agree")
    ana.tap("d", then="Go on without Chloé")
    ana.pause()
    assert not ben.all("dropped")
    ana.press("y")
    ben.wait("dropped", seat=seat)


def test_a_plain_peek_is_wiped_from_the_terminal(terminal):
    # The bots never get to move, so none can end the round and hand the skull back.
    ana = terminal(*PRACTICE, "--bot-delay", 60, "--plain", "--hide")
    ana.wait("Type peek")
    ana.press("peek" + ENTER)
    letter = ana.wait(r"([xc]) is\s+your\s+skull")[1]
    ana.press("words" + ENTER)
    ana.wait("You hold|This time", absent=True)
    assert re.search(r"(?s)peek.*The table words", ana.text)
    ana.press(letter + ENTER + "show" + ENTER + "hand" + ENTER)
    ana.wait("Your mat has a skull")


def test_a_turn_time_shows_the_discs_that_are_down(terminal):
    ana = leading(terminal, "--turn-time", 60)
    ana.press("f" + ENTER)
    ana.wait(r"(?s)3 discs down.*\d+s left.*Add a disc")


def test_a_double_press_in_the_menu_does_not_begin_the_name_that_is_asked_for_next(terminal):
    ana = terminal()
    ana.wait("on this one computer")
    ana.press("55")
    ana.wait("Your name")
    ana.tap("Hal", then=r"Enter to stay [^:]*: +Hal")
