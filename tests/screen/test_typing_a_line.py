"""`--plain` at a terminal, and the line that the full screen shares with it."""

import os
import re
import select
import shutil

import pytest

from tests.processes import eventually
from tests.screen.terminal import ENTER, LEFT, RIGHT, Terminal


@pytest.fixture
def start(tmp_path):
    terminals = []

    def start(*args):
        terminals.append(Terminal(tmp_path / "Ana", *args, "--name", "Ana", columns=120, lines=50))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()


def test_a_plain_line_is_edited_and_news_goes_above_it(start, room):
    ana = start("host", "--plain", "--port", 0, "--no-announce")
    room.port = int(ana.wait(r"127\.0\.0\.1:(\d+)")[1])
    ben = room.join("Ben")
    ana.wait("Ben is in seat 2")
    quiet = len(ana.output)
    ben.type("say one")
    ana.wait("one")
    assert ana.output[quiet:] == b'Ben says: "one"\r\n'

    ana.press("say good lck" + LEFT * 2)
    ana.wait("good lck")
    ben.type("say two")
    ana.wait(r'(?m)^Ben says: "two" *\nsay good lck *$')
    ana.press("u" + RIGHT + ENTER)
    assert ben.wait("chat", name="Ana")["text"] == "good luck"
    assert eventually(lambda: ana._modes() != ana.modes)  # the next line is being read
    ana.press("\x03")
    assert ana.exit_code() == 0 and ana.modes == ana._modes()


def test_no_stray_key_takes_a_plain_line_or_gets_into_it(start):
    ana = start("practice", "--plain", "--lobby")
    ana.wait("seat a friend")
    for stray in ("\x13", "\x12", "\x18", "\x1b[I", "\x1b]11;rgb:1c1c/1c1c/1c1c\x07"):
        ana.press(f"{stray}say x{ord(stray[-1])}{ENTER}")
        ana.wait(f'"x{ord(stray[-1])}"')


@pytest.mark.skipif(not shutil.which("setsid"), reason="needs setsid, for job control")
def test_ctrl_z_suspends_a_plain_line(tmp_path):
    shell = ("bash", "--norc", "-i", "-c", 'set -m; "$@"; echo "suspended $?"; kill -9 %1', "-")
    flags = "--plain", "--lobby", "--name", "Ana"
    ana = Terminal(tmp_path, "practice", *flags, prefix=("setsid", "-wc", *shell), columns=120)
    try:
        ana.wait("seat a friend")
        assert eventually(lambda: ana._modes() != ana.modes)
        ana.press("\x1a")
        ana.wait("suspended 148")
    finally:
        ana.close()


@pytest.mark.slow
def test_plain_rings_on_your_turn_and_tells_the_time_left(start):
    ana = start("practice", "--plain", "--turn-time", 30, "--bot-delay", 60)
    ana.wait("Your move")
    ana.press("status" + ENTER)
    ana.wait(r"This turn has \d+ seconds left")
    ana.wait("You have 10 seconds left")
    assert ana.output.count(b"\a") == 1


@pytest.mark.parametrize("brackets", [("\x1b[200~", "\x1b[201~"), ("", "")])
def test_a_huge_paste_is_never_said(start, brackets):
    ana = start("host", "--no-announce")
    ana.wait("talk")
    ana.tap("t", "Say:")
    paste = memoryview(("x" * 5_000_000).join(brackets).encode())
    os.set_blocking(ana.fileno(), False)
    while paste and ana.process.poll() is None:
        ana.read(0)
        if select.select([], [ana], [], 1)[1]:
            paste = paste[os.write(ana.fileno(), paste[:65536]) :]
    ana.wait("too long")
    ana.pause()
    ana.press("\x1b")
    ana.wait("Say:", absent=True)
    assert not re.search("Ana: x", ana.text)


def test_ctrl_l_paints_over_what_another_program_wrote(start):
    ana = start("host", "--no-announce")
    ana.wait("talk")
    ana._stream.feed(b"\x1b[10;1HBroadcast message from root")
    ana.press("\x0c")
    ana.wait("Broadcast", absent=True)
    assert "press t" not in ana.wait("talk").string
