"""Records what a terminal shows, and saves it as an animation."""

import re
import time

from PIL import Image

from tests.processes import PATIENCE
from tools.pictures.painter import paint

_QUIET = 0.04
_SHORTEST, _LONGEST, _LAST = 60, 2200, 3500  # how long a frame is shown, in milliseconds
_COLOURS = 96


class Film:
    """Every frame of one terminal, with the time at which it came."""

    def __init__(self, terminal):
        self._terminal = terminal
        self._frames = []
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
        palette = self._palette()
        first, *rest = (
            frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self._frames
        )
        first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)

    def _look(self):
        changed = not self._frames
        while self._terminal.read(_QUIET):
            changed = True
        if changed:
            self._times.append(time.monotonic())
            self._frames.append(paint(self._terminal.screen))
        return self._terminal.text

    def _palette(self):
        samples = [*self._frames[:: max(1, len(self._frames) // 6)], self._frames[-1]]
        width, height = samples[0].size
        strip = Image.new("RGB", (width, height * len(samples)))
        for index, frame in enumerate(samples):
            strip.paste(frame, (0, index * height))
        return strip.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE)
