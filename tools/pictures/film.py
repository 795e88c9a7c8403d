"""Records what a terminal shows, and saves it as an animation."""

import re
import time
from collections import defaultdict
from types import SimpleNamespace

from PIL import Image

from tests.processes import PATIENCE
from tools.pictures.painter import paint

_QUIET = 0.02
_SHORTEST, _LONGEST, _LAST = 60, 2200, 3500  # how long a frame is shown, in milliseconds
_COLOURS = 96


class Film:
    """Every frame of one terminal, with the time at which it came."""

    def __init__(self, terminal):
        self._terminal = terminal
        self._screens = []  # they are painted later, so that no frame of an animation is missed
        self._times = []

    def until(self, pattern):
        deadline = time.monotonic() + PATIENCE
        while not re.search(pattern, self._look()):
            assert time.monotonic() < deadline, (
                f"waited in vain for {pattern!r} on:\n{self._look()}"
            )

    def pause(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self._look()

    def save(self, path):
        gaps = (
            1000 * (end - start) for start, end in zip(self._times, self._times[1:], strict=False)
        )
        durations = [*(min(max(round(gap), _SHORTEST), _LONGEST) for gap in gaps), _LAST]
        # With one palette for all, a frame holds only what has changed.
        frames = [paint(screen) for screen in self._screens]
        palette = _palette(frames)
        first, *rest = (
            frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames
        )
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)

    def _look(self):
        changed = not self._screens
        while self._terminal.read(_QUIET):
            changed = True
        if changed:
            self._times.append(time.monotonic())
            self._screens.append(_copy_of(self._terminal.screen))
        return self._terminal.text


def _copy_of(screen):
    rows = {row: screen.buffer[row].copy() for row in range(screen.lines)}
    buffer = {row: defaultdict(lambda: screen.default_char, cells) for row, cells in rows.items()}
    return SimpleNamespace(columns=screen.columns, lines=screen.lines, buffer=buffer)


def _palette(frames):
    samples = [*frames[:: max(1, len(frames) // 6)], frames[-1]]
    width, height = samples[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * height))
    return strip.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE)
