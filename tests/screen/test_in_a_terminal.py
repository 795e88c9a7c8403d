"""The real program, driven by keys and read from the screen."""

import re
import signal

import pytest

from skull_p2p.peer.lobby.application import BOT_NAMES
from tests.processes import SEEDED
from tests.screen.terminal import END, ENTER, ESCAPE, LEFT, RIGHT, cautious
from tests.scribe import VECTORS

PRACTICE = ("practice", "--name", "Ana", "--bot-delay", 0, "--bots", 2)


@pytest.mark.slow
@pytest.mark.parametrize(("columns", "lines", "bots"), [(80, 24, 0), (130, 44, 2), (56, 17, 1)])
def test_a_host_goes_through_lobby_game_proof_and_rematch(terminal, room, columns, lines, bots):
    ana = terminal(
        "host",
        "--name",
        "Ana",
        "--port",
        0,
        "--no-announce",
        "--bot-delay",
        0,
        columns=columns,
        lines=lines,
    )
    room.port = int(ana.wait(r"127\.0\.0\.1:(\d+)")[1])
    guests = [room.join("花子").autoplay(), room.join("Chloé").autoplay(seed=1)]
    ana.wait("(?s)(?=.*花)(?=.*Chloé)")
    for bot in BOT_NAMES[:bots]:
        ana.tap("b", then=bot)
    ana.press("t<b>hi</b>" + ENTER)
    assert guests[0].wait("chat")["text"] == "<b>hi</b>"
    assert len(guests[0].all("lobby")[-1]["players"]) == 3 + bots
    ana.pause()
    ana.press(ENTER)
    ana.wait("Put one disc face down")
    assert (ana.buttons(), ana.screen.title) == (["f", "s"], "Your move - Skull")
    assert b"\x07\x07" in ana.output
    assert guests[0].wait("started")["words"] in " ".join(ana.text.split())

    ana.play(until="rematch")
    ana.wait("wins? the game")
    ana.tap("l", then="History")
    ana.press(LEFT)
    ana.wait(r"Fair: \w+ ?\w? ? won")
    ana.press(ESCAPE)
    ana.wait("Games won")
    ana.press("r")
    for guest in guests:
        guest.type("rematch")
    ana.wait("Start the game")
    ana.wait("(?s)(?=.*花)(?=.*Chloé)(?=.*start)")
    ana.pause()
    ana.press(ENTER)
    ana.wait("Put one disc face down")
    ana.press("q")
    ana.wait("(?s)Step away, or leave.*Chloé")
    ana.pause()
    ana.press("2")
    assert ana.exit_code() == 0 and ana.is_as_it_was
    guests[0].wait("left", seat=1)


def test_the_tutorial_teaches_every_lesson_to_someone_who_does_as_the_coach_says(terminal):
    def obediently(keys, screen):
        above, _, below = screen.partition("Coach:")
        column = len(above.rpartition("\n")[2])
        first, *rest = below.splitlines() or [""]
        advice = " ".join(" ".join([first, *(line[column:] for line in rest)]).split())
        for words, key in (
            ("a flower.", "f"),
            ("Put down your skull", "s"),
            ("Bid 2.", "2"),
            ("Bid 1", "1"),
        ):
            if words in advice and key in keys:
                return key
        return cautious(keys, screen)

    ana = terminal("practice", "--tutorial", "--bot-delay", 0, command=SEEDED)
    ana.wait("(?s)two points win.*any key")
    ana.press(ENTER)
    ana.play("Lesson 2", obediently)
    assert "You win the challenge" in ana.text
    for words in ("Lesson 3", "Your trap worked", "Lesson 4", "choose your loss", "last lesson"):
        ana.play(words.replace(" ", r"(?: | *\n.*?)"), obediently)
    ana.play("That is all of Skull", obediently)
    assert "You win the game" in ana.text


def test_a_terminals_reply_and_a_second_press_choose_nothing_in_the_menu(terminal):
    ana = terminal()
    ana.wait("Learn to play")
    ana.press("\x1b]11;rgb:1c1c/1c1c/1c1c\x1b\\" + "33")
    ana.wait("How well")
    ana.pause()
    assert "How well" in ana.wait("Hard").string


def test_the_menu_changes_and_remembers_the_name_and_offers_a_kept_seat(terminal):
    ana = terminal()
    ana.wait("▶  4  Learn to play")
    ana.press("aZoë" + ENTER)
    ana.wait(r"\(Zoë\)")
    ana.click("Practise")
    for question in ("How well", "How many"):
        ana.wait(question)
        ana.pause()
        ana.press(ENTER)
    ana.wait("Put one disc")
    ana.tap("h", then="x and c stand for")
    ana.tap("q", then="Step away")
    ana.press("1" + ENTER)
    ana.wait("Resume Practice")
    ana.press("q")
    assert ana.exit_code() == 0 and b"skull-p2p resume" in ana.output

    again = terminal()
    again.wait(r"(?s)▶  8  Resume Practice, as Zoë.*\(Zoë\)")
    again.press(ENTER)
    again.wait("(?s)x and c stand for.*Put one disc face down")


def test_moves_by_mouse_and_by_arrows_through_a_resize_with_twelve_seats(terminal):
    ana = terminal(*PRACTICE[:-1], 11, command=SEEDED)
    ana.wait("(?s)12 Tibia.*Put one disc face down")
    ana.tap("o", then="You can't do that now")
    ana.pause()
    ana.click("skull  ")
    ana.wait("Put one disc face down|About to place", absent=True)
    ana.resize(160, 50)
    ana.wait("(?s)╭.*╰.*Your move")
    ana.resize(30, 8)
    ana.wait("╭", absent=True)
    ana.resize(80, 24)
    ana.wait("(?s)12 Tibia.*q quit")
    ana.play("Put one disc face down")
    ana.press(RIGHT + ENTER)
    ana.wait("Put one disc face down", absent=True)


def test_ascii_and_no_color_draw_nothing_else(terminal):
    ana = terminal(*PRACTICE, "--ascii", command=SEEDED, NO_COLOR="1")
    ana.play("Round 2 ")
    for key, title in (("l", "History"), ("?", "Keys")):
        ana.wait("Your move")
        ana.tap(key, then=title)
        ana.press(ESCAPE)
    assert ana.output.isascii() and not re.search(
        rb"\x1b\[[\d;]*\b(3\d|4\d|9\d)(;[\d;]*)?m", ana.output
    )


@pytest.mark.parametrize("way", ["Ctrl-C", "SIGTERM"])
def test_the_terminal_is_left_as_it_was_and_the_seat_is_kept(terminal, tmp_path, way):
    ana = terminal(*PRACTICE)
    ana.wait("Your move")
    ana.press("\x03") if way == "Ctrl-C" else ana.process.send_signal(signal.SIGTERM)
    assert ana.exit_code() == 0 and ana.is_as_it_was
    assert list(tmp_path.glob("home/games/*.secret"))


def test_a_closed_terminal_ends_the_program_and_keeps_the_seat(terminal, tmp_path):
    ana = terminal(*PRACTICE)
    ana.wait("Your move")
    ana.hang_up()
    assert ana.process.wait(60) == 0 and list(tmp_path.glob("home/games/*.secret"))


@pytest.mark.parametrize("env", [{"TERM": "dumb"}, {"SKULL_P2P_PLAIN": "1"}])
def test_plain_takes_over_and_only_appends(terminal, env):
    ana = terminal(**env)
    ana.wait("3. Practise")
    ana.press("3" + ENTER)
    for question in ("How well", "How many"):
        ana.wait(question)
        ana.press("2" + ENTER)
    ana.wait("Type place flower or place skull")
    ana.press("quit" + ENTER)
    ana.wait("Resume Practice")
    ana.press("quit" + ENTER)
    assert ana.exit_code() == 0
    # The line that is being typed is edited, and nothing goes back up to an earlier one.
    forbidden = rb"\x1b" if "TERM" in env else rb"\x1b\[(\d*[AH]|\d+;\d+H|2J|\?1049h)"
    assert not re.search(forbidden, ana.output)


def test_replay_catches_a_cheating_host_on_the_table(terminal):
    viewer = terminal("replay", VECTORS / "cheated/host-swaps-a-disc.skull")
    viewer.wait("Replay, 1 of")
    viewer.press(END)
    viewer.wait("(?s)CHEATED.*Ana.*sealed|Cheating! Ana.*CHEATED")


def test_replay_steps_forward_and_back(terminal):
    viewer = terminal("replay", VECTORS / "fair/three-people.skull")
    first = viewer.wait("Replay, 1 of").string
    viewer.press(RIGHT * 3)
    viewer.wait("Replay, 4 of")
    viewer.press(LEFT * 3)
    assert viewer.wait("Replay, 1 of").string == first
    viewer.press(" ")
    viewer.wait(r"Replay, ([3-9]|\d\d+) of .* Any key stops it")
    viewer.press(" ")
    viewer.wait("Only your own")
    viewer.press(END)
    viewer.wait("(?s)WINNER.*Fair:")
    assert "Your hand" not in viewer.text
    viewer.press("q")
    assert viewer.exit_code() == 0 and viewer.is_as_it_was
