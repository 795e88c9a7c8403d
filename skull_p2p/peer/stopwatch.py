"""Most time-outs of a peer ask one question: for how long has this been so?"""


class Stopwatch:
    """Times a condition, and starts again whenever it stops holding."""

    def __init__(self) -> None:
        self._since: float | None = None

    def has_held(self, condition: bool, seconds: float, now: float) -> bool:
        if not condition:
            self._since = None
            return False
        if self._since is None:
            self._since = now
        return now >= self._since + seconds
