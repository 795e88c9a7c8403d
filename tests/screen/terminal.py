"""The real program in a pseudo-terminal, with pyte as the screen."""

import os
import re
import select
import signal
import struct
import subprocess
import time

import pyte
import pytest

from skull_p2p.console.screen.terminal.rhythm import GRACE
from tests.processes import COMMAND, PATIENCE, environment, eventually

fcntl = pytest.importorskip("fcntl", reason="needs a POSIX pseudo-terminal")
termios = pytest.importorskip("termios")

ENTER, ESCAPE, RIGHT, LEFT, END, PAGE_UP = "\r", "\x1b", "\x1b[C", "\x1b[D", "\x1b[F", "\x1b[5~"
# A redraw is one write, but a terminal hands a long one over in pieces. It ends by resetting the style.
_FRAME_ENDS = (b"\x1b[0m", b"\x07", b"\n")
_QUIET = 0.02


class Terminal:
    def __init__(self, home, *args, columns=80, lines=24, prefix=(), command=COMMAND, **env):
        self.screen = pyte.Screen(columns, lines)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self._master, self._slave = os.openpty()
        self._set_size(columns, lines)
        self.modes = self._modes()
        self.process = subprocess.Popen(
            [*prefix, *command, *map(str, args)],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=environment(home, **{"TERM": "xterm-256color", **env}),
            start_new_session=True,
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def is_as_it_was(self):
        """The modes are back, and so are the main screen, the cursor, the mouse and the title."""
        pairs = [
            (b"[?1049h", b"[?1049l"),
            (b"[?25l", b"[?25h"),
            (b"[?1000h", b"[?1000l"),
            (b"[22;0t", b"[23;0t"),
        ]
        undone = all(
            self.output.rfind(b"\x1b" + on) < self.output.rfind(b"\x1b" + off) for on, off in pairs
        )
        return undone and self._modes() == self.modes

    def fileno(self):
        return self._master

    def press(self, keys):
        os.write(self._master, keys.encode())

    def pause(self):
        """As long as a person leaves between two keys that are not one word. It outlasts a grace."""
        # The program times a key from when it reads it, which on a busy machine is late.
        assert eventually(self._has_read_every_key)
        time.sleep(GRACE + 0.1)

    def tap(self, key, then):
        """Press a key by itself, and wait until the screen shows `then`."""
        self.pause()
        self.press(key)
        return self.wait(then)

    def click(self, label):
        self.press(self.click_on(label))

    def click_on(self, label, button=0, dragged_by=0):
        """What the terminal sends for a click on the lowest `label` that is on the screen now."""
        lines = self.screen.display
        row = max(index for index, line in enumerate(lines) if label in line) + 1
        column = lines[row - 1].index(label) + 1
        return f"\x1b[<{button};{column - dragged_by};{row}M\x1b[<{button};{column};{row}m"

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self._set_size(columns, lines)
        self.process.send_signal(signal.SIGWINCH)

    def read(self, timeout):
        if not select.select([self._master], [], [], timeout)[0]:
            return False
        data = os.read(self._master, 65536)
        self.output += data
        # pyte takes the title stack's sequences for a resize.
        self._stream.feed(re.sub(rb"\x1b\[2[23];0t", b"", data))
        return True

    def wait(self, pattern, absent=False):
        """Until a whole frame has, or lacks, `pattern`."""
        deadline = time.monotonic() + PATIENCE
        while True:
            while self.read(_QUIET if self.output.endswith(_FRAME_ENDS) else 10 * _QUIET):
                pass
            if bool(match := re.search(pattern, self.text)) != absent:
                return match
            assert time.monotonic() < deadline, f"waited in vain for {pattern!r} on:\n{self.text}"

    def play(self, until, choose=None):
        """Play from what the screen offers, skipping the suspense, until it shows `until`."""
        while not re.search(until, self.wait(f"{until}|Your move\\.|skips ahead").string):
            before = self.text
            if "skips ahead" in before:
                self.press(END)
            else:
                if "can't do that now" in before:  # it came as the flips ended
                    self.pause()
                self.press((choose or cautious)(self.buttons(), before) + ENTER)
            self.wait(re.escape(before), absent=True)

    def buttons(self):
        """The keys on offer: each is one padded word in reverse video, below the header."""
        keys = []
        for y in range(1, self.screen.lines):
            cells = [self.screen.buffer[y][x] for x in range(self.screen.columns)]
            marked = "".join(cell.data if self.is_marked(cell) else "\n" for cell in cells)
            keys += re.findall(r"(?m)^ (\S+) $", marked)
        return keys

    def is_marked(self, cell):
        return cell.reverse

    def exit_code(self):
        while self.process.poll() is None:
            self.read(0.05)
        while self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        os.close(self._master)
        self._master = None

    def close(self):
        self.process.kill()
        self.process.wait()
        for descriptor in filter(None, (self._master, self._slave)):
            os.close(descriptor)
        assert b"Traceback" not in self.output and b"fault of its own" not in self.output

    def _modes(self):
        """macOS sets `PENDIN` by itself whenever a terminal leaves raw mode."""
        modes = termios.tcgetattr(self._slave)
        modes[3] &= ~termios.PENDIN
        return modes

    def _has_read_every_key(self):
        self.read(_QUIET)
        (unread,) = struct.unpack("i", fcntl.ioctl(self._slave, termios.FIONREAD, bytes(4)))
        return not unread or self.process.poll() is not None

    def _set_size(self, columns, lines):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))


def cautious(keys, _):
    """Pass, or else the lowest number, or else the first face."""
    number = next((key for key in keys if key.isdigit()), None)
    if "p" in keys or not number:
        return "p" if "p" in keys else keys[0]
    return number
